"""A to-do as one person sees it, built from plain rows in a fixed number of queries."""

import builtins
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, NamedTuple

from django.db.models import QuerySet

from reminders.core.moments import Due, localised, spell
from reminders.core.repeating import course_of
from reminders.core.timing import AT_DUE_TIME, URGENT_ABOVE, RemindRule, priority_morning
from reminders.models import Dependency, Reminder, Tag, Todo, User, Workday
from reminders.services import clocks, peace
from reminders.services.access import Access, no_such_todo
from reminders.wording.repeats import in_words

COLUMNS = (
    "id",
    "title",
    "notes",
    "list_id",
    "priority",
    "position",
    "due_at",
    "due_date",
    "due_order",
    "repeat",
    "paused",
    "last_done_at",
    "parent_id",
    "assignee__username",
    "nag_minutes",
    "nag_times",
    "escalate_to__username",
    "escalate_minutes",
    "version",
    "created",
    "done_at",
    "deleted_at",
)


@dataclass(slots=True)
class EscalateView:
    user: str
    after_minutes: int


@dataclass(slots=True)
class TodoView:
    """Times are in the reader's zone. `remind`, `following` and `muted` are the reader's own."""

    id: str
    title: str
    notes: str
    list: str
    tags: builtins.list[str]
    priority: int
    due: Due | None
    repeat: str | None
    repeat_from: Literal["due", "completion"]
    remind: builtins.list[dict[str, int | str]]
    next_reminder: datetime | None
    nag_minutes: int | None
    done: bool
    parent: str | None
    blocked_by: builtins.list[str]
    assignee: str | None
    version: int
    blocked: bool
    following: bool
    muted: bool
    created: datetime
    done_at: datetime | None
    list_name: str
    repeat_text: str | None
    repeat_zone: str | None
    paused: bool
    nag_times: int | None
    escalate: EscalateView | None
    last_done: datetime | None
    # What a tick would finish now. Only an unticked series has one later than `due`.
    occurrence: Due | None


class _Mine(NamedTuple):
    rules: list[RemindRule] | None = None
    following: bool = False
    muted: bool = False
    snoozed_until: datetime | None = None
    active: bool = False
    fire_at: datetime | None = None


def get(user: User, ids: Sequence[int], now: datetime) -> list[TodoView]:
    access = Access(user)
    found = {row.id: row for row in rows_of(access.todos().filter(id__in=ids))}
    if found.keys() != set(ids):
        raise no_such_todo()
    return present([found[todo_id] for todo_id in ids], access, now)


def rows_of(todos: QuerySet[Todo]) -> list[Any]:
    return list(todos.values_list(*COLUMNS, named=True))


def present(rows: Sequence[Any], access: Access, now: datetime) -> list[TodoView]:
    if not rows:
        return []
    ids = [row.id for row in rows]
    user, zone = access.user, access.user.zone
    tags, reminders = _tags(ids), _my_reminders(ids, user)
    blocked_by, blocked = _blockers(ids, access)
    workdays = Workday.needed_by(row.repeat for row in rows)
    any_urgent = any(row.priority > URGENT_ABOVE for row in rows)
    morning = clocks.coming_morning(user) if any_urgent else None
    views = []
    for row in rows:
        mine = reminders.get(row.id) or _Mine()
        next_reminder = _next_reminder(row, mine, user, now, None if row.id in blocked else morning)
        due = row.due_at or row.due_date
        course = course_of(due, row.repeat, workdays)
        views.append(
            TodoView(
                id=str(row.id),
                title=row.title,
                notes=row.notes,
                list=str(row.list_id),
                tags=tags[row.id],
                priority=row.priority,
                due=localised(due, zone),
                repeat=course.repeat.rule if course else None,
                repeat_from="completion" if course and course.repeat.from_completion else "due",
                remind=spell_rules(_rules(row, mine), user),
                next_reminder=next_reminder and next_reminder.astimezone(zone),
                nag_minutes=row.nag_minutes,
                nag_times=row.nag_times,
                escalate=row.escalate_to__username
                and EscalateView(row.escalate_to__username, row.escalate_minutes),
                done=row.done_at is not None,
                parent=row.parent_id and str(row.parent_id),
                blocked_by=blocked_by[row.id],
                assignee=row.assignee__username,
                version=row.version,
                blocked=row.id in blocked,
                following=mine.following,
                muted=mine.muted,
                created=row.created.astimezone(zone),
                done_at=row.done_at and row.done_at.astimezone(zone),
                list_name=access.names[row.list_id],
                repeat_text=in_words(course.repeat, user.language) if course else None,
                repeat_zone=course.repeat.timezone if course and course.repeat.pinned else None,
                paused=row.paused,
                last_done=row.last_done_at and row.last_done_at.astimezone(zone),
                occurrence=localised(course.current(now, zone) if course else due, zone),
            )
        )
    peace.put_off(views, user, now)
    return views


def spell_rules(rules: list[RemindRule], user: User) -> list[dict[str, Any]]:
    return [
        {"at": spell(datetime.fromisoformat(rule["at"]), user.zone)} if "at" in rule else dict(rule)
        for rule in rules
    ]


def _tags(ids: Collection[int]) -> dict[int, list[str]]:
    tags = defaultdict(list)
    for todo_id, name in (
        Tag.objects.filter(todo__in=ids).order_by("id").values_list("todo", "name")
    ):
        tags[todo_id].append(name)
    return tags


def _my_reminders(ids: Collection[int], user: User) -> dict[int, _Mine]:
    # Picked out here: given the person, SQLite may walk all of their reminders instead.
    everyones = Reminder.objects.filter(todo__in=ids, kind=Reminder.Kind.DEADLINE)
    rows = everyones.values_list("user", "todo", *_Mine._fields)
    return {row[1]: _Mine(*row[2:]) for row in rows if row[0] == user.id}


def _blockers(ids: Collection[int], access: Access) -> tuple[dict[int, list[str]], set[int]]:
    """The blockers that the reader may see, and which to-dos have any open one at all."""
    visible, blocked = defaultdict(list), set()
    dependencies = Dependency.objects.filter(todo__in=ids, blocker__deleted_at__isnull=True)
    for todo_id, blocker_id, list_id, done_at in dependencies.order_by("blocker").values_list(
        "todo", "blocker", "blocker__list", "blocker__done_at"
    ):
        if list_id in access.roles:
            visible[todo_id].append(str(blocker_id))
        if done_at is None:
            blocked.add(todo_id)
    return visible, blocked


def _rules(row: Any, mine: _Mine) -> list[RemindRule]:
    """The default holds only for those who are to hear about the to-do."""
    if mine.rules is not None:
        return mine.rules
    silenced = mine.muted or row.paused or row.done_at or row.deleted_at
    return AT_DUE_TIME if mine.active or silenced else []


def _next_reminder(
    row: Any, mine: _Mine, user: User, now: datetime, coming_morning: datetime | None
) -> datetime | None:
    """The reminder's own time, or a morning that will name an urgent to-do before it."""
    snoozed = mine.snoozed_until is not None and mine.snoozed_until > now
    if not mine.active or row.priority <= URGENT_ABOVE or coming_morning is None or snoozed:
        return mine.fire_at
    morning = priority_morning(row.due_at or row.due_date, coming_morning, user.morning, user.zone)
    return min(morning, mine.fire_at or morning)

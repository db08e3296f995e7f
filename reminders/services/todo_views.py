"""A to-do as one person sees it, built from plain rows in a fixed number of queries."""

import builtins
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from reminders.core.moments import Due, localised, spell
from reminders.core.repeating import course_of
from reminders.core.timing import AT_DUE_TIME, URGENT_ABOVE, RemindRule, priority_morning
from reminders.models import User, Workday
from reminders.services import clocks, peace, todo_rows
from reminders.services.access import Access, no_such_todo
from reminders.services.todo_rows import Row
from reminders.wording.repeats import in_words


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


def get(user: User, ids: Sequence[int], now: datetime) -> list[TodoView]:
    access = Access(user)
    rows = [row for row in todo_rows.read(ids, access) if row.deleted_at is None]
    if len(rows) != len(ids):
        raise no_such_todo()
    return _present(rows, access, now)


def of_ids(ids: Sequence[int], access: Access, now: datetime) -> list[TodoView]:
    """In this order, those in the trash too. One that is no longer theirs to see is left out."""
    return _present(todo_rows.read(ids, access), access, now)


def _present(rows: Sequence[Row], access: Access, now: datetime) -> list[TodoView]:
    if not rows:
        return []
    ids = [row.id for row in rows]
    user, zone = access.user, access.user.zone
    tags = todo_rows.tags(ids)
    blocked_by, blocked = todo_rows.blockers(ids, access)
    workdays = Workday.needed_by(row.repeat for row in rows)
    any_urgent = any(row.priority > URGENT_ABOVE for row in rows)
    morning = clocks.coming_morning(user) if any_urgent else None
    views = []
    for row in rows:
        next_reminder = _next_reminder(row, user, now, None if row.id in blocked else morning)
        due = row.due_at.astimezone(zone) if row.due_at else row.due_date
        course = course_of(row.due_at or row.due_date, row.repeat, workdays)
        views.append(
            TodoView(
                id=str(row.id),
                title=row.title,
                notes=row.notes,
                list=str(row.list_id),
                tags=tags[row.id],
                priority=row.priority,
                due=due,
                repeat=course.repeat.rule if course else None,
                repeat_from="completion" if course and course.repeat.from_completion else "due",
                remind=spell_rules(_rules(row), user),
                next_reminder=next_reminder and next_reminder.astimezone(zone),
                nag_minutes=row.nag_minutes,
                nag_times=row.nag_times,
                escalate=EscalateView(row.escalate_to__username, row.escalate_minutes)
                if row.escalate_to__username
                else None,
                done=row.done_at is not None,
                parent=str(row.parent_id) if row.parent_id else None,
                blocked_by=blocked_by[row.id],
                assignee=row.assignee__username,
                version=row.version,
                blocked=row.id in blocked,
                following=bool(row.mine__following),
                muted=bool(row.mine__muted),
                created=row.created.astimezone(zone),
                done_at=row.done_at and row.done_at.astimezone(zone),
                list_name=access.names[row.list_id],
                repeat_text=in_words(course.repeat, user.language) if course else None,
                repeat_zone=course.repeat.timezone if course and course.repeat.pinned else None,
                paused=row.paused,
                last_done=row.last_done_at and row.last_done_at.astimezone(zone),
                occurrence=localised(course.current(now, zone), zone) if course else due,
            )
        )
    peace.put_off(views, user, now)
    return views


def spell_rules(rules: list[RemindRule], user: User) -> list[dict[str, Any]]:
    return [
        {"at": spell(datetime.fromisoformat(rule["at"]), user.zone)} if "at" in rule else dict(rule)
        for rule in rules
    ]


def _rules(row: Row) -> list[RemindRule]:
    """The default holds only for those who are to hear about the to-do."""
    if row.mine__rules is not None:
        return row.mine__rules
    silenced = row.mine__muted or row.paused or row.done_at or row.deleted_at
    return AT_DUE_TIME if row.mine__active or silenced else []


def _next_reminder(
    row: Row, user: User, now: datetime, coming_morning: datetime | None
) -> datetime | None:
    """The reminder's own time, or a morning that will name an urgent to-do before it."""
    own, snoozed = row.mine__fire_at, (row.mine__snoozed_until or now) > now
    if not row.mine__active or row.priority <= URGENT_ABOVE or coming_morning is None or snoozed:
        return own
    morning = priority_morning(row.due_at or row.due_date, coming_morning, user.morning, user.zone)
    return min(morning, own or morning)

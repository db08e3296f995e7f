"""Keeps reminder rows in step with to-dos, lists and people, inside the caller's transaction."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict
from datetime import datetime, time
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import QuerySet

from reminders.core.moments import GRACE, instant, instant_on, local_day
from reminders.core.repeating import Workdays
from reminders.core.timing import Plan, fixed_times, next_morning
from reminders.models import Membership, Reminder, Role, Todo, User, Workday
from reminders.models.bulk import insert_all, save_all
from reminders.models.todos import OPEN
from reminders.services import deliveries
from reminders.services.drafts import Choices

TODOS_AT_A_TIME = 2000

TodoAndUser = tuple[int, int]


class Timing(Enum):
    """What an edit does to a reminder's firing time."""

    KEEP = auto()
    SNOOZE = auto()
    REPLAN = auto()


class Member(NamedTuple):
    role: str
    following: bool
    timezone: str
    morning: time


def refresh(
    todos: Sequence[Todo],
    now: datetime,
    *,
    moved: Collection[int] = (),
    left_zones: Mapping[int, ZoneInfo] | None = None,
    chosen: Mapping[TodoAndUser, Choices] | None = None,
) -> None:
    """Decides who hears about each to-do, and when.

    `moved` to-dos have a new due value, those in `left_zones` followed their owner out of that
    zone, and `chosen` holds people's new choices. Any other reminder that was active keeps its
    time, so an edit never drops one that is waiting to fire.
    """
    chosen, left_zones = chosen or {}, left_zones or {}
    workdays = Workday.needed_by(todo.repeat for todo in todos)
    members = _members({todo.list_id for todo in todos})
    rows = _locked_rows([todo.id for todo in todos])
    for todo_id, user_id in chosen:
        rows[todo_id].setdefault(user_id, _new_row(todo_id, user_id, now))
    silenced = set()
    for todo in todos:
        on_list = members[todo.list_id]
        audience = _audience(todo, on_list)
        for user_id in audience if todo.is_open else ():
            rows[todo.id].setdefault(user_id, _new_row(todo.id, user_id, now))
        for user_id, row in rows[todo.id].items():
            was_active = row.active
            change = _take_choices(row, chosen.get((todo.id, user_id)), moved=todo.id in moved)
            wanted = user_id in audience or _opted_in(row, now)
            silent = row.muted or todo.paused or not todo.is_open
            row.active = user_id in on_list and wanted and not silent
            if row.active:
                change = change if was_active else Timing.REPLAN
                _plan(row, todo, on_list[user_id], workdays, now, change)
                _keep_wall_time(row, todo, left_zones.get(todo.id))
            else:
                row.fire_at = None
            if was_active and (not row.active or (todo.repeat and todo.id in moved)):
                silenced.add(user_id)
    _store([row for of_todo in rows.values() for row in of_todo.values()])
    deliveries.cancel_stale(silenced)


def refresh_list(list_id: int, now: datetime) -> None:
    """After its members, or what they follow, changed."""
    todos = iter(list(Todo.objects.filter(OPEN, list=list_id).defer("notes", "search_text")))
    while some := list(islice(todos, TODOS_AT_A_TIME)):
        refresh(some, now)


def tell_unblocked(todo_ids: Collection[int], finisher: User, now: datetime) -> None:
    listening = _deadline_rows().filter(todo__in=todo_ids, active=True).exclude(user=finisher)
    Reminder.objects.bulk_create(
        [
            Reminder(
                todo_id=todo_id,
                user_id=user_id,
                kind=Reminder.Kind.UNBLOCKED,
                planned_at=now,
                fire_at=now,
            )
            for todo_id, user_id in listening.values_list("todo", "user")
        ],
        update_conflicts=True,
        unique_fields=["todo", "user", "kind"],
        update_fields=["planned_at", "fire_at", "set_aside"],
    )


def start_mornings(user: User, now: datetime) -> None:
    first = next_morning(now, user.morning, user.zone)
    Reminder.objects.create(user=user, kind=Reminder.Kind.MORNING, planned_at=now, fire_at=first)


def follow_new_clock(user: User, now: datetime) -> None:
    """Moves what depends on the person's zone or morning, except what is already waiting."""
    coming = Reminder.objects.filter(user=user, fire_at__gt=now)
    morning = next_morning(now - GRACE, user.morning, user.zone)
    coming.filter(kind=Reminder.Kind.MORNING).update(fire_at=morning)
    by_date = coming.filter(todo__due_date__isnull=False, todo__due_at__isnull=True)
    rows = list(_locked(by_date.filter(kind=Reminder.Kind.DEADLINE).select_related("todo")))
    workdays = Workday.needed_by(row.todo.repeat for row in rows if row.todo)
    tonight = instant_on(local_day(now, user.zone), time.max, user.zone)
    for row in rows:
        assert row.todo
        assert row.fire_at
        row.planned_at = now
        plan = _plan_of(row, row.todo, user.zone, user.morning, workdays)
        # A series that has rung today waits for its next day.
        rung_today = row.todo.repeat and row.fire_at > tonight
        moved = plan.firing_after(tonight) if rung_today else plan.first_firing(now)
        row.fire_at = moved or row.fire_at
    _store(rows)


def follow_new_workdays(todos: Sequence[Todo], now: datetime) -> None:
    """Works out coming firings again, keeping snoozes and what is already waiting."""
    by_id, workdays = {todo.id: todo for todo in todos}, Workday.overrides()
    coming = _deadline_rows().filter(todo__in=by_id, fire_at__gt=now)
    rows = list(_locked(coming.select_related("user")))
    for row in rows:
        assert row.todo_id
        plan = _plan_of(row, by_id[row.todo_id], row.user.zone, row.user.morning, workdays)
        row.fire_at = plan.firing_after(now)
    _store(rows)


def _members(list_ids: Collection[int]) -> dict[int, dict[int, Member]]:
    members: dict[int, dict[int, Member]] = defaultdict(dict)
    rows = Membership.objects.filter(list__in=list_ids).values_list(
        "list", "user", "role", "following", "user__timezone", "user__morning"
    )
    for row in rows:
        members[row[0]][row[1]] = Member(*row[2:])
    return members


def _deadline_rows() -> QuerySet[Reminder]:
    return Reminder.objects.filter(kind=Reminder.Kind.DEADLINE)


def _locked(rows: QuerySet[Reminder]) -> QuerySet[Reminder]:
    return rows.order_by("id").select_for_update(no_key=True, of=["self"])


def _locked_rows(todo_ids: Collection[int]) -> dict[int, dict[int, Reminder]]:
    rows: dict[int, dict[int, Reminder]] = defaultdict(dict)
    for row in _locked(_deadline_rows().filter(todo__in=todo_ids)):
        assert row.todo_id
        rows[row.todo_id][row.user_id] = row
    return rows


def _new_row(todo_id: int, user_id: int, now: datetime) -> Reminder:
    return Reminder(todo_id=todo_id, user_id=user_id, kind=Reminder.Kind.DEADLINE, planned_at=now)


def _audience(todo: Todo, members: Mapping[int, Member]) -> set[int]:
    """The list's followers, and the assignee, else the creator, else the list's owners."""
    followers = {user_id for user_id, member in members.items() if member.following}
    for user_id in (todo.assignee_id, todo.creator_id):
        if user_id and user_id in members:
            return followers | {user_id}
    return followers | {user_id for user_id, member in members.items() if member.role == Role.OWNER}


def _take_choices(row: Reminder, choices: Choices | None, *, moved: bool) -> Timing:
    """Copies in the person's new choices, and says what that does to the firing time."""
    rules, snoozed_until = row.rules, row.snoozed_until
    for name, value in asdict(choices).items() if choices else ():
        setattr(row, name, value)
    if moved:
        row.snoozed_until = None
    if moved or row.rules != rules:
        return Timing.REPLAN
    return Timing.KEEP if row.snoozed_until == snoozed_until else Timing.SNOOZE


def _opted_in(row: Reminder, now: datetime) -> bool:
    snoozing = row.snoozed_until is not None and row.snoozed_until >= now - GRACE
    return row.following or bool(row.rules) or snoozing


def _plan(
    row: Reminder, todo: Todo, member: Member, workdays: Workdays, now: datetime, change: Timing
) -> None:
    row.set_aside, row.error = None, ""
    if change == Timing.KEEP:
        return
    if change == Timing.REPLAN:
        row.planned_at = now
    plan = _plan_of(row, todo, ZoneInfo(member.timezone), member.morning, workdays)
    row.fire_at = plan.first_firing(now)
    just_past = row.fire_at if row.id and row.fire_at and row.fire_at <= now else None
    if just_past and row.firings.filter(instant=just_past).exists():
        row.fire_at = plan.firing_after(now)


def _plan_of(row: Reminder, todo: Todo, zone: ZoneInfo, morning: time, workdays: Workdays) -> Plan:
    course = todo.course(workdays)
    return Plan(todo.due, row.rules, zone, morning, row.planned_at, row.snoozed_until, course)


def _keep_wall_time(row: Reminder, todo: Todo, left_zone: ZoneInfo | None) -> None:
    """Planning afresh could ring today's occurrence twice going west, or never going east."""
    by_the_clock = row.fire_at not in (row.snoozed_until, *fixed_times(row.rules))
    if left_zone and row.fire_at and todo.due_at and by_the_clock:
        wall = row.fire_at.astimezone(left_zone).replace(tzinfo=None)
        row.fire_at = instant(wall, ZoneInfo(todo.timezone))


def _store(rows: Sequence[Reminder]) -> None:
    save_all(Reminder, (row for row in rows if row.id))
    insert_all(Reminder, (row for row in rows if not row.id))

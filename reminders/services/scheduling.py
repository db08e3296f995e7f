"""Keeps reminder rows in step with to-dos, lists and people, inside the caller's transaction."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict
from datetime import datetime, time
from enum import Enum, auto
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import QuerySet

from reminders import tracing
from reminders.core.moments import instant
from reminders.core.repeating import Workdays
from reminders.core.timing import Plan, fixed_times
from reminders.models import Membership, Reminder, Role, Todo, User, Workday
from reminders.models.bulk import insert_all, save_all
from reminders.services import deliveries
from reminders.services.drafts import Choices

TodoAndUser = tuple[int, int]


class Timing(Enum):
    """What an edit does to a reminder's firing time."""

    KEEP = auto()
    SNOOZE = auto()
    TICK = auto()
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
    ticked: Collection[int] = (),
    left_zones: Mapping[int, ZoneInfo] | None = None,
    chosen: Mapping[TodoAndUser, Choices] | None = None,
) -> None:
    """Decides who hears about each to-do, and when.

    `moved` to-dos have a new due value, `ticked` ones went on along a fixed series, and those in
    `left_zones` followed their owner out of that zone. `chosen` holds people's new choices. Any
    other reminder that was active keeps its time, so an edit never drops one waiting to fire.
    """
    chosen, left_zones = chosen or {}, left_zones or {}
    workdays = Workday.needed_by(todo.repeat for todo in todos)
    members = _members({todo.list_id for todo in todos})
    rows = _locked_rows([todo.id for todo in todos])
    for todo_id, user_id in chosen:
        rows[todo_id].setdefault(user_id, _new_row(todo_id, user_id))
    changed, silenced, overtaken = [], set(), set()
    for todo in todos:
        on_list, audience = members[todo.list_id], _audience(todo, members[todo.list_id])
        for user_id in audience - rows[todo.id].keys() if todo.is_open else ():
            rows[todo.id][user_id] = _new_row(todo.id, user_id)
        for user_id, row in rows[todo.id].items():
            before = dict(vars(row))
            timing = _take_choices(row, chosen.get((todo.id, user_id)), moved=todo.id in moved)
            if timing == Timing.KEEP and todo.id in ticked:
                timing = Timing.TICK
            wanted = user_id in audience or row.following or row.rules or row.snoozed_until
            silent = row.muted or todo.paused or not todo.is_open
            if user_id in on_list and wanted and not silent:
                _plan(row, todo, on_list[user_id], workdays, now, timing)
                _keep_wall_time(row, todo, left_zones.get(todo.id))
            else:
                _silence(row, timing)
            if vars(row) != before or not row.id:
                changed.append(row)
            if before["active"] and (timing != Timing.KEEP or not row.active):
                silenced.add(user_id)
                # A series' messages each name their occurrence, and stand or fall with it.
                if timing in (Timing.SNOOZE, Timing.REPLAN) and not (
                    todo.repeat and todo.id in moved
                ):
                    overtaken.add((user_id, todo.id))
    _store(changed)
    deliveries.withdraw(overtaken, now)
    deliveries.cancel_stale(silenced)


def tell_unblocked(todo_ids: Collection[int], finisher: User, now: datetime) -> None:
    """The finisher knows already, so their row does not fire. A snooze holds the others'."""
    listening = _deadline_rows().filter(todo__in=todo_ids, active=True)
    Reminder.objects.bulk_create(
        [
            Reminder(
                todo_id=todo_id,
                user_id=user_id,
                kind=Reminder.Kind.UNBLOCKED,
                planned_at=now,
                fire_at=None if user_id == finisher.id else max(now, snoozed_until or now),
            )
            for todo_id, user_id, snoozed_until in listening.values_list(
                "todo", "user", "snoozed_until"
            )
        ],
        update_conflicts=True,
        unique_fields=["todo", "user", "kind"],
        update_fields=["planned_at", "fire_at", "set_aside"],
    )


def tell_assigned(todos: Sequence[Todo], assigner: User, now: datetime) -> None:
    """Whoever takes a to-do themselves knows already."""


def follow_new_workdays(todos: Sequence[Todo], now: datetime) -> None:
    """Works out coming firings again, keeping snoozes and what is already waiting."""
    by_id, workdays = {todo.id: todo for todo in todos}, Workday.overrides()
    coming = _deadline_rows().filter(todo__in=by_id, fire_at__gt=now)
    rows = list(locked(coming.select_related("user")))
    for row in rows:
        assert row.todo_id
        plan = plan_of(row, by_id[row.todo_id], row.user.zone, row.user.morning, workdays)
        row.fire_at = plan.firing_after(now)
    _store(rows)


def plan_of(row: Reminder, todo: Todo, zone: ZoneInfo, morning: time, workdays: Workdays) -> Plan:
    assert row.planned_at
    course = todo.course(workdays)
    return Plan(todo.due, row.rules, zone, morning, row.planned_at, row.snoozed_until, course)


def locked(rows: QuerySet[Reminder]) -> QuerySet[Reminder]:
    return rows.order_by("id").select_for_update(no_key=True, of=["self"])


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


def _locked_rows(todo_ids: Collection[int]) -> dict[int, dict[int, Reminder]]:
    rows: dict[int, dict[int, Reminder]] = defaultdict(dict)
    for row in locked(_deadline_rows().filter(todo__in=todo_ids)):
        assert row.todo_id
        rows[row.todo_id][row.user_id] = row
    return rows


def _new_row(todo_id: int, user_id: int) -> Reminder:
    return Reminder(todo_id=todo_id, user_id=user_id, kind=Reminder.Kind.DEADLINE)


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


def _silence(row: Reminder, timing: Timing) -> None:
    """One that had rung out keeps its plan, so that undoing a tick does not make it ring again."""
    if row.fire_at or timing == Timing.REPLAN:
        row.planned_at = None
    row.active, row.fire_at = False, None


def _plan(
    row: Reminder, todo: Todo, member: Member, workdays: Workdays, now: datetime, timing: Timing
) -> None:
    was_active = row.active
    row.active, row.set_aside, row.error = True, None, ""
    row.due_order, row.priority = todo.due_order, todo.priority
    if was_active and timing == Timing.KEEP:
        return
    if timing == Timing.REPLAN or row.planned_at is None:
        row.planned_at = now
    row.trace_id = tracing.current()
    plan = plan_of(row, todo, ZoneInfo(member.timezone), member.morning, workdays)
    if timing == Timing.TICK and not plan.has_rung_for_due(now):
        # The snooze was of the occurrence that has just been settled.
        row.snoozed_until, plan = None, plan._replace(snoozed_until=None)
    row.fire_at = plan.first_firing(now)
    just_past = row.fire_at if row.id and row.fire_at and row.fire_at <= now else None
    if just_past and row.firings.filter(instant=just_past).exists():
        row.fire_at = plan.firing_after(now)


def _keep_wall_time(row: Reminder, todo: Todo, left_zone: ZoneInfo | None) -> None:
    """Planning afresh could ring today's occurrence twice going west, or never going east."""
    by_the_clock = row.fire_at not in (row.snoozed_until, *fixed_times(row.rules))
    if left_zone and row.fire_at and todo.due_at and by_the_clock:
        wall = row.fire_at.astimezone(left_zone).replace(tzinfo=None)
        row.fire_at = instant(wall, ZoneInfo(todo.timezone))


def _store(rows: Sequence[Reminder]) -> None:
    save_all(Reminder, (row for row in rows if row.id))
    insert_all(Reminder, (row for row in rows if not row.id))

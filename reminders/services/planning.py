"""What an edit does to one person's reminder for one to-do: its time, and its nags."""

from datetime import datetime, time
from enum import Enum, auto
from typing import NamedTuple
from zoneinfo import ZoneInfo

from reminders import tracing
from reminders.core.moments import instant
from reminders.core.repeating import Workdays
from reminders.core.timing import Plan, fixed_times, next_nag
from reminders.models import Reminder, Todo
from reminders.services.drafts import Choices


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


def plan_of(row: Reminder, todo: Todo, zone: ZoneInfo, morning: time, workdays: Workdays) -> Plan:
    assert row.planned_at
    course = todo.course(workdays)
    return Plan(todo.due, row.rules, zone, morning, row.planned_at, row.snoozed_until, course)


def take_choices(row: Reminder, choices: Choices | None, *, moved: bool) -> Timing:
    """Copies in the person's new choices, and says what that does to the firing time."""
    rules, snoozed_until = row.rules, row.snoozed_until
    for name, value in vars(choices).items() if choices else ():
        setattr(row, name, value)
    if moved:
        row.snoozed_until = None
    if moved or row.rules != rules:
        return Timing.REPLAN
    return Timing.KEEP if row.snoozed_until == snoozed_until else Timing.SNOOZE


def silence(row: Reminder, timing: Timing) -> None:
    """One that had rung out keeps its plan, so that undoing a tick does not make it ring again."""
    if row.next_ring or timing == Timing.REPLAN:
        row.planned_at = None
    row.active = False
    row.clear()


def activate(
    row: Reminder, todo: Todo, member: Member, workdays: Workdays, now: datetime, timing: Timing
) -> None:
    was_active, nagged_every = row.active, row.nag_minutes
    row.active, row.set_aside, row.error = True, None, ""
    row.due_order, row.priority = todo.due_order, todo.priority
    # Someone who only follows it is not nagged.
    row.nag_minutes = todo.nag_minutes if row.responsible or row.rules else 0
    keeps_its_time = was_active and timing == Timing.KEEP
    if keeps_its_time and row.nag_minutes == nagged_every:
        return
    if timing == Timing.REPLAN or row.planned_at is None:
        row.planned_at = now
    plan = plan_of(row, todo, ZoneInfo(member.timezone), member.morning, workdays)
    if not keeps_its_time:
        _set_time(row, plan, now, timing)
    if row.nag_minutes != nagged_every:
        _restart_nags(row, todo, plan, now)


def _set_time(row: Reminder, plan: Plan, now: datetime, timing: Timing) -> None:
    row.trace_id = tracing.current()
    later_one_has_rung = timing == Timing.TICK and plan.has_rung_for_due(now)
    if timing == Timing.TICK and not later_one_has_rung:
        # The snooze was of the occurrence that has just been settled.
        row.snoozed_until, plan = None, plan._replace(snoozed_until=None)
    if not later_one_has_rung:
        row.clear()
    first = plan.first_firing(now)
    if row.id and first and first <= now and row.firings.filter(instant=first).exists():
        first = plan.firing_after(now)
    row.ring_next_at(first)


def _restart_nags(row: Reminder, todo: Todo, plan: Plan, now: datetime) -> None:
    """With no reminder still to wait for, nagging that is asked for starts from now."""
    row.stop_nagging()
    coming = row.next_ring
    if not row.nag_minutes or row.held_from or row.rules == []:
        return
    if coming and (coming <= now or coming == row.snoozed_until):
        return
    # What is saved with a time in the past, as by an import, sends nothing.
    undated = todo.due is None and coming is None and (row.id or todo.created == now)
    if undated or (row.id and plan.has_rung_for_due(now) and (coming is None or plan.course)):
        row.nag_at = next_nag(now.replace(microsecond=0), row.nag_minutes, now)
        row.ring_next_at(coming)


def keep_wall_time(row: Reminder, todo: Todo, left_zone: ZoneInfo | None) -> None:
    """Planning afresh could ring today's occurrence twice going west, or never going east."""
    coming = row.next_ring
    set_instants = (row.snoozed_until, *fixed_times(row.rules))
    if left_zone and coming and todo.due_at and coming not in set_instants:
        wall = coming.astimezone(left_zone).replace(tzinfo=None)
        row.ring_next_at(instant(wall, ZoneInfo(todo.timezone)))

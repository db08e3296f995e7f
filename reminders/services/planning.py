"""What an edit does to one person's reminder for one to-do: its time, and its nags."""

from datetime import datetime, time
from enum import Enum, auto
from typing import NamedTuple
from zoneinfo import ZoneInfo

from reminders import tracing
from reminders.core.moments import GRACE, instant
from reminders.core.repeating import Workdays
from reminders.core.timing import Plan, escalation_time, fixed_times, next_nag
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
    nag_minutes: int | None = None
    username: str = ""


def plan_of(row: Reminder, todo: Todo, zone: ZoneInfo, morning: time, workdays: Workdays) -> Plan:
    assert row.planned_at
    course = todo.course(workdays)
    return Plan(todo.due, row.rules, zone, morning, row.planned_at, row.snoozed_until, course)


def take_choices(
    row: Reminder, choices: Choices | None, *, moved: bool, keeps_snooze: bool
) -> Timing:
    """Copies in the person's new choices, and says what that does to the firing time."""
    rules, snoozed_until = row.rules, row.snoozed_until
    for name, value in vars(choices).items() if choices else ():
        setattr(row, name, value)
    if moved and not keeps_snooze:
        row.snoozed_until = None
    if moved or row.rules != rules:
        return Timing.REPLAN
    return Timing.KEEP if row.snoozed_until == snoozed_until else Timing.SNOOZE


def note_who_set_it(
    row: Reminder, todo: Todo, timing: Timing, by: int | None, now: datetime
) -> None:
    """A tick moves a series that counts from completion, but sets no time."""
    if timing == Timing.REPLAN and todo.last_done_at != now:
        row.own_time = row.user_id == by
    elif not row.id:
        row.own_time = row.user_id == todo.creator_id


def set_responsible(row: Reminder, now: datetime, *, responsible: bool) -> None:
    """A snooze that is over is no reason to go on hearing of a to-do that was handed on."""
    if row.responsible and not responsible and row.snoozed_until and row.snoozed_until <= now:
        row.snoozed_until = None
    row.responsible = responsible


def is_wanted(row: Reminder, member: Member) -> bool:
    return any([row.responsible, member.following, row.following, row.rules, row.snoozed_until])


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
    if not is_wanted(row, member):
        silence(row, timing)  # They had only snoozed the occurrence that is now settled.
        return
    if row.nag_minutes != nagged_every:
        row.stop_nagging()
        row.nags_sent = 0
    minutes = member.nag_minutes if row.nag_minutes is None else row.nag_minutes
    if not minutes or not _is_free_to_nag(row, now):
        return
    asked_for = row.nag_minutes and row.nag_minutes != nagged_every
    if not _was_cut_short(row, todo, plan, timing):
        if not (asked_for and _has_nothing_to_wait_for(row, todo, plan, now)):
            return
        row.rang_for, row.nags_sent = now, 0
    coming = row.next_ring
    row.nag_at = next_nag(now.replace(microsecond=0), minutes, now)
    row.ring_next_at(coming)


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


def _is_free_to_nag(row: Reminder, now: datetime) -> bool:
    coming = row.next_ring
    taken_care_of = coming and (coming <= now or coming == row.snoozed_until)
    return not (taken_care_of or row.nag_at or row.held_from or row.rules == [])


def _was_cut_short(row: Reminder, todo: Todo, plan: Plan, timing: Timing) -> bool:
    """Whether it has nags left for a time that stands again, as after an undo."""
    if row.rang_for is None or timing == Timing.TICK:
        return False
    if timing == Timing.REPLAN:
        # A fixed time outlasts a move, and its nags must not.
        return plan.had_time(row.rang_for) and row.rang_for not in fixed_times(row.rules)
    return todo.due is None or plan.has_rung_for_due(row.rang_for) or plan.had_time(row.rang_for)


def _has_nothing_to_wait_for(row: Reminder, todo: Todo, plan: Plan, now: datetime) -> bool:
    """What is first saved with a time in the past, as by an import, sends nothing."""
    coming, is_an_edit = row.next_ring, bool(row.id) or todo.version > 1
    if todo.due is None:
        return coming is None and (is_an_edit or todo.created == now)
    return is_an_edit and plan.has_rung_for_due(now) and (coming is None or bool(plan.course))


def wait_for_answer(
    escalation: Reminder,
    row: Reminder,
    todo: Todo,
    member: Member,
    workdays: Workdays,
    now: datetime,
) -> None:
    """Starts the wait from now, if `row` has rung for the to-do as it stands and is not snoozed."""
    if not (row.id and row.active) or row.held_from or (row.snoozed_until or now) > now:
        return
    plan = plan_of(row, todo, ZoneInfo(member.timezone), member.morning, workdays)
    since = row.firings.filter(instant__gte=plan.planned_at - GRACE).order_by("-instant")
    last = plan.planned_at < now and since.values_list("instant", flat=True).first()
    if row.nag_at or (last and (todo.due is None or plan.has_rung_for_due(last))):
        escalation.planned_at, escalation.sender = now, member.username
        escalation.fire_at = escalation_time(todo.escalate_minutes, now)


def keep_wall_time(row: Reminder, todo: Todo, left_zone: ZoneInfo | None) -> None:
    """Planning afresh could ring today's occurrence twice going west, or never going east."""
    coming = row.next_ring
    set_instants = (row.snoozed_until, *fixed_times(row.rules))
    if left_zone and coming and todo.due_at and coming not in set_instants:
        wall = coming.astimezone(left_zone).replace(tzinfo=None)
        row.ring_next_at(instant(wall, ZoneInfo(todo.timezone)))

"""What a reminder does after its turn: wait out quiet hours, nag, or go on to its next time."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from reminders.core.timing import Plan, earliest, next_morning, next_nag
from reminders.engine.claims import DueReminder, Person
from reminders.models import Reminder
from reminders.models.bulk import clear_column, update_rows


class Next(NamedTuple):
    """The columns of a reminder that firing moves on."""

    fire_at: datetime | None
    nag_at: datetime | None = None
    ring_at: datetime | None = None
    rang_for: datetime | None = None
    nags_sent: int = 0
    held_from: datetime | None = None


def held(reminder: DueReminder, person: Person, plan: Plan, now: datetime) -> Next | None:
    """If the person is not to be disturbed now."""
    if person.quiet_start is None and person.paused_until is None:
        return None
    peace, own_time, has_rules = person.peace, reminder.own_time, reminder.kind == "deadline"
    instant = reminder.own_instant(now) if has_rules else None
    until = peace.release(now, instant and plan.as_set(instant, own_time=own_time))
    if until <= now:
        return None
    # A later time of its own that rings in quiet hours says all that this one would.
    if has_rules and (rings := peace.rings_sooner(plan, now, until, own_time=own_time)):
        return Next(rings)
    meant_for = reminder.nag_at if reminder.is_nag(now) else reminder.own_instant(now)
    return Next(
        until, reminder.nag_at, reminder.ring_at, reminder.rang_for, reminder.nags_sent, meant_for
    )


def nag_count(reminder: DueReminder, person: Person, now: datetime) -> tuple[int, int]:
    """Which nag this firing is, and of how many."""
    if not reminder.is_nag(now):
        return 0, 0
    number = reminder.nags_sent + 1
    most = _most_nags(reminder, person) if _nag_minutes(reminder, person) else 0
    return number, max(most, number)


def after(reminder: DueReminder, person: Person, plan: Plan, now: datetime) -> Next:
    """After now, not after this firing: all that downtime missed is told in one message."""
    if reminder.kind == "morning":
        return Next(next_morning(now, plan.morning, plan.zone))
    if reminder.kind != "deadline" or not reminder.still_holds:
        return Next(None)
    is_nag = reminder.is_nag(now)
    ring_at = reminder.ring_at if is_nag else plan.firing_after(now)
    minutes, sent = _nag_minutes(reminder, person), reminder.nags_sent + 1 if is_nag else 0
    if not minutes or sent >= _most_nags(reminder, person):
        return Next(ring_at)
    nag_at = next_nag(reminder.fire_at, minutes, now)
    return Next(earliest(ring_at, nag_at), nag_at, ring_at, reminder.own_instant(now), sent)


def store(steps: Mapping[int, Next], before: Mapping[int, DueReminder]) -> None:
    """Most rows change in one column, and most of those only end; each of those is quicker."""
    ended, moved, whole = [], [], []
    for row_id, step in steps.items():
        was = before[row_id]
        if step.nag_at or step.held_from or was.nag_at or was.held_from or was.rang_for:
            whole.append({"id": row_id, **step._asdict()})
        elif step.fire_at:
            moved.append({"id": row_id, "fire_at": step.fire_at})
        else:
            ended.append(row_id)
    update_rows(Reminder, whole)
    update_rows(Reminder, moved)
    clear_column(Reminder, "fire_at", ended)


def _nag_minutes(reminder: DueReminder, person: Person) -> int | None:
    return person.nag_minutes if reminder.nag_minutes is None else reminder.nag_minutes


def _most_nags(reminder: DueReminder, person: Person) -> int:
    return reminder.todo__nag_times or person.nag_times

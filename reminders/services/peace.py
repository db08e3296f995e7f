"""What a person's quiet hours, pause and nag setting do to reminders that are already planned."""

from collections.abc import Sequence
from datetime import datetime
from typing import Protocol

from django.db import transaction
from django.db.models import Q

from reminders.core.peace import Peace
from reminders.core.timing import Plan, earliest
from reminders.models import Reminder, User, Workday
from reminders.models.bulk import save_all
from reminders.services import deliveries
from reminders.services.planning import plan_of
from reminders.services.scheduling import locked
from reminders.services.turns import in_turns


class Promised(Protocol):
    id: str
    next_reminder: datetime | None


def of(user: User) -> Peace:
    return Peace(user.zone, user.quiet_start, user.quiet_end, user.paused_until)


def put_off(todos: Sequence[Promised], user: User, now: datetime) -> None:
    """Moves each `next_reminder` to when the person will really hear it."""
    peace = of(user)
    held = {
        int(todo.id): todo
        for todo in todos
        if todo.next_reminder and peace.release(todo.next_reminder) > todo.next_reminder
    }
    if not held:
        return
    mine = Reminder.objects.filter(todo__in=held, user=user, kind=Reminder.Kind.DEADLINE)
    rows = list(mine.filter(active=True).select_related("todo"))
    workdays = Workday.needed_by(row.todo.repeat for row in rows if row.todo)
    for row in rows:
        assert row.todo
        shown = held[row.todo.id]
        assert shown.next_reminder
        plan = plan_of(row, row.todo, user.zone, user.morning, workdays)
        # What is shown may be a morning message that comes before its own reminder.
        heard = earliest(peace.release(shown.next_reminder), _heard_at(row, plan, peace))
        shown.next_reminder = heard and heard.astimezone(user.zone)


def _heard_at(row: Reminder, plan: Plan, peace: Peace) -> datetime | None:
    if row.fire_at is None:
        return None
    is_nag = row.nag_at and (row.ring_at is None or row.ring_at > row.fire_at)
    instant = row.rang_for if is_nag else row.ring_at or row.held_from or row.fire_at
    until = peace.release(row.fire_at, instant and plan.as_set(instant, own_time=row.own_time))
    return peace.rings_sooner(plan, row.fire_at, until, own_time=row.own_time) or until


def reconsider(user: User, now: datetime) -> None:
    """After a change of settings. Firing lets each held one go, or holds it again."""
    deliveries.fit_retries(user.id, of(user), now)
    affected = Q(held_from__isnull=False)
    if not user.nag_minutes:
        affected |= Q(nag_at__isnull=False, nag_minutes=None)
    rows = Reminder.objects.filter(affected, user=user, fire_at__isnull=False)
    for ids in in_turns(list(rows.values_list("id", flat=True))):
        with transaction.atomic():
            these = list(locked(rows.filter(id__in=ids)))
            for row in these:
                if row.nag_minutes is None and not user.nag_minutes:
                    row.stop_nagging()
                if row.held_from:
                    row.fire_at = now
            save_all(Reminder, these)

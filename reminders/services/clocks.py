"""Reminders that hang on a person's morning time and zone."""

from collections.abc import Collection
from datetime import datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import QuerySet

from reminders.core.moments import GRACE, instant_on, local_day
from reminders.core.timing import next_morning
from reminders.models import Reminder, User, Workday
from reminders.models.bulk import save_all
from reminders.models.prepared import Prepared, given
from reminders.services.planning import plan_of
from reminders.services.scheduling import locked
from reminders.services.turns import in_turns


def start_mornings(user: User, now: datetime) -> None:
    first = next_morning(now, user.morning, user.zone)
    Reminder.objects.create(user=user, kind=Reminder.Kind.MORNING, planned_at=now, fire_at=first)


def coming_morning(user: User) -> datetime | None:
    return next((fire_at for (fire_at,) in _morning_time(user=user.id)), None)


@Prepared
def _morning_time() -> QuerySet[Any, Any]:
    return Reminder.objects.filter(user=given("user"), todo=None).values_list("fire_at")


def move_morning(user: User, old_zone: ZoneInfo, now: datetime) -> None:
    """A day gets one morning message: never a second, and not none because its time has passed."""
    row = locked(Reminder.objects.filter(user=user, todo=None)).get()
    if row.fire_at is None or row.fire_at <= now or row.held_from:
        return
    midnight, tonight = _today(user, now)
    told_today = row.firings.filter(instant__gte=midnight).exists()
    moved = next_morning(tonight if told_today else now - GRACE, user.morning, user.zone)
    promised_today = old_zone == user.zone and row.fire_at <= tonight < moved
    if not promised_today:
        row.fire_at = moved
        row.save(update_fields=["fire_at"])


def move_dated_reminders(user: User, old_zone: ZoneInfo, now: datetime) -> None:
    """Those of to-dos with a date alone. One that the move would lose keeps its time."""
    dated = Reminder.objects.filter(
        user=user,
        kind=Reminder.Kind.DEADLINE,
        fire_at__gt=now,
        todo__due_date__isnull=False,
        todo__due_at__isnull=True,
    )
    for ids in in_turns(list(dated.values_list("id", flat=True))):
        _plan_again(ids, user, old_zone, now)


@transaction.atomic
def _plan_again(ids: Collection[int], user: User, old_zone: ZoneInfo, now: datetime) -> None:
    rows = list(locked(Reminder.objects.filter(id__in=ids, fire_at__gt=now)).select_related("todo"))
    workdays = Workday.needed_by(row.todo.repeat for row in rows if row.todo)
    for row in rows:
        assert row.todo
        coming = row.next_ring
        if coming is None or coming == row.snoozed_until or row.held_from:
            continue
        row.planned_at = now
        plan = plan_of(row, row.todo, user.zone, user.morning, workdays)
        # A series that has rung today waits for the day that it was waiting for.
        day = local_day(coming, old_zone)
        if row.todo.repeat and day > local_day(now, user.zone):
            moved = plan.firing_after(instant_on(day - timedelta(days=1), time.max, user.zone))
        else:
            moved = plan.first_firing(now)
        row.ring_next_at(moved or coming)
    save_all(Reminder, rows)


def _today(user: User, now: datetime) -> tuple[datetime, datetime]:
    day = local_day(now, user.zone)
    return instant_on(day, time.min, user.zone), instant_on(day, time.max, user.zone)

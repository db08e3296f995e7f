"""How the engine is keeping up, for the metrics and the admin's health page."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Avg, Count, FloatField, Func, Max, Min, QuerySet

from reminders.engine.claims import earliest_firing
from reminders.models import Notification, Reminder
from reminders.models.schedule import PENDING
from reminders.services import deliveries, ledger

HOUR = timedelta(hours=1)


@dataclass
class Backlog:
    reminders: int
    # Seconds, by the oldest of them.
    waited: float
    set_aside: int
    deliveries: int
    delivery_waited: float
    # Also those that wait for a retry, or are being sent.
    unsent: int
    unknown_calls: int


@dataclass
class Hour:
    """Its messages, and the seconds from their reminders' times until they were made."""

    start: datetime
    count: int
    mean: float
    worst: float


def backlog(now: datetime) -> Backlog:
    sendable = deliveries.pending().filter(next_at__lte=now)
    waiting = sendable.aggregate(count=Count("*"), since=Min("next_at"))
    return Backlog(
        reminders=Reminder.objects.filter(PENDING, fire_at__lte=now).count(),
        waited=(now - min(earliest_firing() or now, now)).total_seconds(),
        set_aside=Reminder.objects.filter(set_aside__isnull=False).count(),
        deliveries=waiting["count"],
        delivery_waited=(now - (waiting["since"] or now)).total_seconds(),
        unsent=deliveries.pending().count(),
        unknown_calls=ledger.unsettled(now).count(),
    )


def fired_between(start: datetime, end: datetime) -> QuerySet[Notification]:
    """Without the messages that no reminder fired, which cannot be late."""
    kinds = Notification.Kind
    return Notification.objects.filter(
        id__gte=Notification.first_id_at(start), id__lt=Notification.first_id_at(end)
    ).exclude(kind__in=[kinds.TEST, kinds.CONFIRM, kinds.NOTICE])


def lateness(since: datetime, hours: int) -> list[Hour]:
    figures = {
        "count": Count("*"),
        "mean": Avg(_SecondsLate(), default=0),
        "worst": Max(_SecondsLate(), default=0),
    }
    starts = [since + index * HOUR for index in range(hours)]
    return [Hour(each, **fired_between(each, each + HOUR).aggregate(**figures)) for each in starts]


class _SecondsLate(Func):
    """On SQLite, Django would subtract the times in Python, a call for each row."""

    template = "EXTRACT(EPOCH FROM created - meant_for)::float"
    output_field = FloatField()

    def as_sqlite(self, compiler: Any, connection: Any, **options: Any) -> Any:
        return "(julianday(created) - julianday(meant_for)) * 86400", ()

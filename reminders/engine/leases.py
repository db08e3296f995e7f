"""A sender's side of the delivery queue: take some, keep them, and record how they went."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import F

from reminders import events
from reminders.core.backoff import next_attempt
from reminders.destinations.contract import SendError
from reminders.engine.claims import short_transaction
from reminders.models import Delivery, Destination, Notification
from reminders.models.bulk import update_rows
from reminders.services import deliveries
from reminders.services.deliveries import Told
from reminders.wording import Subject

LEASE = timedelta(seconds=5)
# The attempt number fences off the result of a sender that lost its lease.
SAME_ATTEMPT = ("id", "attempts")
STILL_PENDING = "stored.next_at IS NOT NULL"


class Parcel(NamedTuple):
    """A leased delivery, with all that sending it needs."""

    todos: list[Subject]
    id: int
    attempt: int
    first_failure: datetime | None
    notification_id: UUID
    kind: str
    todo_ids: list[int]
    occurrences: dict[str, str] | None
    withdrawn: list[int] | None
    unlisted: int
    sender: str
    meant_for: datetime
    destination_id: int
    transport: str
    channel: str
    sealed_config: str
    destination_state: str
    user_id: int
    language: str
    timezone: str


PARCEL_COLUMNS = (
    "id",
    F("attempts") + 1,
    "first_failure",
    "notification",
    "notification__kind",
    "notification__todo_ids",
    "notification__occurrences",
    "notification__withdrawn",
    "notification__unlisted",
    "notification__sender",
    "notification__meant_for",
    "destination",
    "destination__kind",
    "destination__channel",
    "destination__sealed_config",
    "destination__state",
    "destination__user",
    "destination__user__language",
    "destination__user__timezone",
)


class Result(NamedTuple):
    parcel: Parcel
    error: SendError | None


def any_due(by: datetime) -> bool:
    """A read, so that an idle sender takes no write lock."""
    return deliveries.pending().filter(next_at__lte=by).exists()


def take(most: int, due_by: datetime, now: datetime) -> list[Parcel]:
    """Leases due deliveries, and cancels those with nothing left to say or nowhere to go."""
    with short_transaction():
        due = deliveries.pending().filter(next_at__lte=due_by).order_by("next_at")
        unclaimed = due.select_for_update(skip_locked=True, no_key=True, of=["self"])
        taken = [Parcel([], *row) for row in unclaimed.values_list(*PARCEL_COLUMNS)[:most]]
        live = deliveries.still_to_tell(
            [Told(p.user_id, p.todo_ids, p.occurrences, p.withdrawn) for p in taken]
        )
        parcels, stale = [], []
        for parcel, todos in zip(taken, live, strict=True):
            parcel.todos.extend(todos)
            worth_sending = parcel.todos or not parcel.todo_ids
            if worth_sending and parcel.destination_state == Destination.State.ACTIVE:
                parcels.append(parcel)
            else:
                stale.append(parcel.id)
        if stale:
            deliveries.cancel(Delivery.objects.filter(id__in=stale))
        until = now + LEASE
        update_rows(
            Delivery, [{"id": p.id, "attempts": p.attempt, "next_at": until} for p in parcels]
        )
    return parcels


def renew(attempts: Mapping[int, int], now: datetime) -> None:
    until = now + LEASE
    rows = [
        {"id": each, "attempts": attempt, "next_at": until} for each, attempt in attempts.items()
    ]
    with short_transaction():
        update_rows(Delivery, rows, SAME_ATTEMPT, STILL_PENDING)


def record(results: Sequence[Result], now: datetime) -> None:
    sent = [_sent(parcel) for parcel, error in results if not error]
    failed = [_failed(parcel, error, now) for parcel, error in results if error]
    with short_transaction():
        # Destinations first, as the services lock them.
        for parcel, error in results:
            if error and error.gone:
                active = Destination.objects.filter(
                    id=parcel.destination_id, state=Destination.State.ACTIVE
                )
                active.update(state=Destination.State.DISABLED, error=str(error))
        # One that was cancelled on its way still arrived, and says so.
        update_rows(Delivery, sent, SAME_ATTEMPT)
        update_rows(Delivery, failed, SAME_ATTEMPT, STILL_PENDING)
        events.publish(result.parcel.user_id for result in results)


def _sent(parcel: Parcel) -> dict[str, Any]:
    return {
        "id": parcel.id,
        "attempts": parcel.attempt,
        "state": "sent",
        "next_at": None,
        "error": "",
    }


def _failed(parcel: Parcel, error: SendError, now: datetime) -> dict[str, Any]:
    first_failure = parcel.first_failure or now
    # A test is tried once, since the person is waiting for its answer.
    final = error.gone or parcel.kind == Notification.Kind.TEST
    retry = None if final else next_attempt(parcel.attempt, first_failure, now, error.wait)
    return {
        "id": parcel.id,
        "attempts": parcel.attempt,
        "state": "pending" if retry else "failed",
        "next_at": retry,
        "first_failure": first_failure,
        "error": str(error),
    }

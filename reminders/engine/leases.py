"""A sender's side of the delivery queue: take some, and keep them until they are recorded."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from reminders.core.timing import URGENT_ABOVE
from reminders.engine import pacing
from reminders.engine.claims import short_transaction
from reminders.engine.parcels import COLUMNS, Parcel
from reminders.models import Delivery, Lane, Todo
from reminders.models.bulk import update_rows
from reminders.services import deliveries
from reminders.services.deliveries import LEASE
from reminders.wording import LISTED, overrides

# The attempt number fences off the result of a sender that lost its lease.
SAME_ATTEMPT = ("id", "attempts")
STILL_PENDING = "stored.next_at IS NOT NULL"


def any_due(by: datetime, lane: int | None = None) -> bool:
    """A read, so that an idle sender takes no write lock."""
    due = deliveries.pending().filter(next_at__lte=by)
    return (due if lane is None else due.filter(lane=lane)).exists()


def take(most: int, due_by: datetime, now: datetime, lane: int = Lane.HTTP) -> list[Parcel]:
    """Leases due deliveries, and cancels those with nothing left to say or nowhere to go."""
    with short_transaction():
        due = Delivery.objects.filter(lane=lane, next_at__lte=due_by).order_by("next_at")
        unclaimed = due.select_for_update(skip_locked=True, no_key=True, of=["self"])
        own_words = overrides.stored()
        taken = [Parcel([], own_words, *row) for row in unclaimed.values_list(*COLUMNS)[:most]]
        _fill(taken)
        if stale := [each.id for each in taken if not each.can_go]:
            deliveries.cancel(Delivery.objects.filter(id__in=stale))
        ready = [each for each in taken if each.can_go]
        waiting = pacing.too_soon(ready, now)
        parcels = [each for each in ready if each.id not in waiting]
        until = now + LEASE
        update_rows(Delivery, [{"id": each, "next_at": turn} for each, turn in waiting.items()])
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


def is_pending(delivery_id: int) -> bool:
    return deliveries.pending().filter(id=delivery_id).exists()


def _fill(parcels: Sequence[Parcel]) -> None:
    """With the to-dos that each is still about, as they are now."""
    live = deliveries.still_to_tell([each.told for each in parcels])
    for parcel, todos in zip(parcels, live, strict=True):
        least = URGENT_ABOVE + 1 if parcel.priority_only else 0
        parcel.todos.extend(todo for todo in todos if todo.priority >= least)
    if to_groups := [each for each in parcels if each.chat_of]:
        named = Todo.objects.filter(
            id__in={t.id for each in to_groups for t in each.todos[:LISTED]}
        )
        assignees = dict(named.values_list("id", "assignee__username"))
        for parcel in to_groups:
            parcel.todos[:] = [t._replace(assignee=assignees.get(t.id) or "") for t in parcel.todos]

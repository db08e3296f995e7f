"""A sender's side of the delivery queue: take some, and keep them until they are recorded."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from django.db.models import QuerySet, Subquery

from reminders.core.timing import URGENT_ABOVE
from reminders.engine import pacing
from reminders.engine.claims import short_transaction
from reminders.engine.parcels import COLUMNS, Parcel
from reminders.models import Delivery, Lane, Todo, User
from reminders.models.bulk import among, update_rows
from reminders.models.prepared import Prepared
from reminders.services import deliveries
from reminders.services.deliveries import LEASE
from reminders.wording import LISTED, overrides

# The attempt number fences off the result of a sender that lost its lease.
SAME_ATTEMPT = ("id", "attempts")
STILL_PENDING = "stored.next_at IS NOT NULL"


def due_lanes(by: datetime) -> list[int]:
    """A read, so that an idle sender takes no write lock."""
    return [
        lane
        for turns in _next_turns()
        for lane, turn in zip(Lane, turns, strict=True)
        if turn and turn <= by
    ]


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


@Prepared
def _next_turns() -> QuerySet[Any, Any]:
    """One row, with a column for each lane. Any person's row will do to carry them."""
    queue = Delivery.objects.filter(next_at__isnull=False).order_by("next_at").values("next_at")
    return User.with_chats.values_list(*(Subquery(queue.filter(lane=n)[:1]) for n in Lane.values))[
        :1
    ]


def _fill(parcels: Sequence[Parcel]) -> None:
    """With the to-dos that each is still about, as they are now."""
    live = deliveries.still_to_tell([each.told for each in parcels])
    # Read second: a to-do that is being moved must not go out under its new time.
    these = Delivery.objects.filter(id__in=among(each.id for each in parcels))
    struck = these.filter(notification__withdrawn__isnull=False)
    withdrawn = dict(struck.values_list("id", "notification__withdrawn"))
    for parcel, todos in zip(parcels, live, strict=True):
        least = URGENT_ABOVE + 1 if parcel.priority_only else 0
        gone = set(withdrawn.get(parcel.id) or ())
        parcel.todos.extend(t for t in todos if t.priority >= least and t.id not in gone)
    if to_groups := [each for each in parcels if each.chat_of]:
        named = Todo.objects.filter(
            id__in={t.id for each in to_groups for t in each.todos[:LISTED]}
        )
        assignees = dict(named.values_list("id", "assignee__username"))
        for parcel in to_groups:
            parcel.todos[:] = [t._replace(assignee=assignees.get(t.id) or "") for t in parcel.todos]

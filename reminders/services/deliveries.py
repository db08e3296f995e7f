"""Queues notifications for people's destinations, and withdraws those that no longer hold."""

from collections.abc import Collection
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from reminders.models import Delivery, Reminder
from reminders.wording import Subject


def queued(notification_id: UUID, destination_id: int, now: datetime) -> dict[str, Any]:
    """A new delivery's row."""
    return {
        "notification_id": notification_id,
        "destination_id": destination_id,
        "state": "pending",
        "next_at": now,
    }


def pending() -> QuerySet[Delivery]:
    return Delivery.objects.filter(next_at__isnull=False)


def still_to_tell(todo_ids: Collection[int]) -> dict[tuple[int, int], Subject]:
    """By person and to-do: those of these to-dos that are open and that they still hear about."""
    rows = Reminder.objects.filter(todo__in=todo_ids, active=True).values_list(
        "user", "todo", "todo__title", "todo__priority", "todo__due_at", "todo__due_date"
    )
    return {
        (user_id, todo_id): Subject(todo_id, title, priority, due_at or due_date)
        for user_id, todo_id, title, priority, due_at, due_date in rows
    }


def cancel_stale(user_ids: Collection[int]) -> None:
    """Cancels these people's pending deliveries that have no to-do left to tell of."""
    theirs = pending().filter(destination__user__in=user_ids)
    # One that a sender has locked is checked by that sender.
    unlocked = theirs.select_for_update(skip_locked=True, no_key=True, of=["self"])
    waiting = list(unlocked.values_list("id", "destination__user", "notification__todo_ids"))
    live = still_to_tell({todo_id for _, _, todo_ids in waiting for todo_id in todo_ids})
    stale = [
        delivery_id
        for delivery_id, user_id, todo_ids in waiting
        if todo_ids and not any((user_id, todo_id) in live for todo_id in todo_ids)
    ]
    cancel(pending().filter(id__in=stale))


def cancel(deliveries: QuerySet[Delivery]) -> None:
    deliveries.update(state=Delivery.State.CANCELLED, next_at=None)

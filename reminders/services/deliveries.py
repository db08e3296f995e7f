"""Queues notifications for people's destinations, and withdraws those that no longer hold."""

from collections.abc import Collection, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from reminders.core.moments import from_iso, spell
from reminders.core.peace import Peace
from reminders.core.repeating import course_of
from reminders.destinations import TRANSPORTS
from reminders.models import (
    Delivery,
    Destination,
    Lane,
    Membership,
    Notification,
    Reminder,
    Role,
    Workday,
)
from reminders.models.bulk import update_rows
from reminders.models.prepared import Prepared, given_ids
from reminders.wording import Subject

ON_SCREEN_FOR = timedelta(days=2)
LEASE = timedelta(seconds=5)
# Of a reminder's person and to-do.
MAY_FINISH = ~Exists(
    Membership.objects.filter(user=OuterRef("user"), list=OuterRef("todo__list"), role=Role.VIEWER)
)


class Told(NamedTuple):
    """What a notification was about, as it is stored."""

    user_id: int
    todo_ids: list[int]
    occurrences: dict[str, str] | None = None
    withdrawn: list[int] | None = None
    replaced: list[int] | None = None
    nags: dict[str, list[int]] | None = None
    news: dict[str, list[str]] | None = None


def queued(notification_id: UUID, destination_id: int, kind: str, now: datetime) -> dict[str, Any]:
    """A new delivery's row."""
    return {
        "notification_id": notification_id,
        "destination_id": destination_id,
        "lane": TRANSPORTS[kind].lane,
        "state": "pending",
        "next_at": now,
    }


def occurrences_of(todos: Sequence[Subject]) -> dict[str, str | None] | None:
    """A notification's `occurrences`."""
    return {str(todo.id): spell(todo.due, UTC) for todo in todos if todo.repeats} or None


def nags_of(todos: Sequence[Subject]) -> dict[str, list[int]] | None:
    """A notification's `nags`."""
    return {str(todo.id): [todo.nag, todo.nags] for todo in todos if todo.nag} or None


def news_of(todos: Sequence[Subject]) -> dict[str, list[str]] | None:
    """A notification's `news`."""
    return {str(todo.id): [todo.news, todo.sender] for todo in todos if todo.news} or None


def told_by(notification: Notification) -> Told:
    return Told(*(getattr(notification, name) for name in Told._fields))


def pending() -> QuerySet[Delivery]:
    # Naming the lanes lets a filter on `next_at` use the index.
    return Delivery.objects.filter(next_at__isnull=False, lane__in=Lane.values)


def still_to_tell(messages: Sequence[Told]) -> list[list[Subject]]:
    """For each message, its to-dos that are open and that its person still hears about.

    Of a repeating to-do, the occurrence that the message was about must still be unsettled.
    """
    todo_ids = {todo_id for message in messages for todo_id in message.todo_ids}
    if not todo_ids:
        return [[] for _ in messages]
    live = {
        (user_id, todo_id): (
            Subject(
                todo_id, title, priority, due_at or due_date, bool(repeat), may_finish=may_finish
            ),
            repeat,
        )
        for user_id, todo_id, title, priority, due_at, due_date, repeat, may_finish in _heard_of(
            todos=todo_ids
        )
    }
    workdays = Workday.needed_by(repeat for _, repeat in live.values())

    def subjects(message: Told) -> Iterator[Subject]:
        withdrawn = {*(message.withdrawn or ()), *(message.replaced or ())}
        for todo_id in message.todo_ids:
            if todo_id not in withdrawn and (found := live.get((message.user_id, todo_id))):
                todo, repeat = found
                if message.nags and (nag := message.nags.get(str(todo_id))):
                    todo = todo._replace(nag=nag[0], nags=nag[1])
                if message.news and (news := message.news.get(str(todo_id))):
                    todo = todo._replace(news=news[0], sender=news[1])
                told = (message.occurrences or {}).get(str(todo_id))
                course = course_of(todo.due, repeat, workdays)
                if not told:
                    yield todo
                elif course.includes(from_iso(told)) if course else from_iso(told) == todo.due:
                    yield todo._replace(due=from_iso(told))

    return [list(subjects(message)) for message in messages]


@Prepared
def _heard_of() -> QuerySet[Any, Any]:
    heard = Q(active=True) | Q(kind=Reminder.Kind.ESCALATION, planned_at__isnull=False)
    return Reminder.objects.filter(heard, todo__in=given_ids("todos")).values_list(
        "user",
        "todo",
        "todo__title",
        "todo__priority",
        "todo__due_at",
        "todo__due_date",
        "todo__repeat",
        MAY_FINISH,
    )


def withdraw(overtaken: Collection[tuple[int, int]], now: datetime) -> None:
    """Takes to-dos, by person, out of what is still on its way or on the screen."""
    _strike("withdrawn", overtaken, now, wait=True)


def replace_by_nags(nagged: Collection[tuple[int, int]], now: datetime) -> None:
    """Passes over a notification that an edit holds: firing could deadlock by waiting for it."""
    _strike("replaced", nagged, now, wait=False)


def _strike(
    column: str, overtaken: Collection[tuple[int, int]], now: datetime, *, wait: bool
) -> None:
    if not overtaken:
        return
    user_ids = {user_id for user_id, _ in overtaken}
    on_its_way = (
        pending().filter(destination__user__in=user_ids).values_list("notification", flat=True)
    )
    lately = Q(user__in=user_ids, id__gt=Notification.first_id_at(now - ON_SCREEN_FOR), seen=False)
    recent = Notification.objects.filter(lately | Q(id__in=list(on_its_way))).order_by("id")
    changed = []
    locked = recent.select_for_update(no_key=True, skip_locked=not wait)
    for row_id, user_id, todo_ids, struck in locked.values_list("id", "user", "todo_ids", column):
        gone = {todo_id for todo_id in todo_ids if (user_id, todo_id) in overtaken}
        if gone.difference(struck or ()):
            changed.append({"id": row_id, column: list(gone.union(struck or ()))})
    update_rows(Notification, changed)


def cancel_stale(user_ids: Collection[int]) -> None:
    """Cancels these people's pending deliveries that have no to-do left to tell of."""
    if not user_ids:
        return
    waiting = {row[0]: Told(*row[1:]) for row in _lock_pending(users=user_ids) if row[2]}
    left = still_to_tell(list(waiting.values()))
    stale = [delivery_id for delivery_id, todos in zip(waiting, left, strict=True) if not todos]
    if stale:
        cancel(pending().filter(id__in=stale))


@Prepared
def _lock_pending() -> QuerySet[Any, Any]:
    theirs = pending().filter(destination__user__in=given_ids("users"))
    # One that a sender has locked is checked by that sender.
    unlocked = theirs.select_for_update(skip_locked=True, no_key=True, of=["self"])
    return unlocked.values_list(
        "id",
        "destination__user",
        "notification__todo_ids",
        "notification__occurrences",
        "notification__withdrawn",
        "notification__replaced",
    )


@transaction.atomic
def fit_retries(user_id: int, peace: Peace, now: datetime) -> None:
    """Those that wait go as soon as this peace allows. A leased one is on its way already."""
    waiting = pending().filter(destination__user=user_id, next_at__gt=now + LEASE)
    free = waiting.select_for_update(skip_locked=True, no_key=True, of=["self"])
    rows = free.values_list("id", "notification__meant_for")
    update_rows(Delivery, [{"id": row[0], "next_at": peace.release(now, row[1])} for row in rows])


def cancel(deliveries: QuerySet[Delivery]) -> None:
    deliveries.update(state=Delivery.State.CANCELLED, next_at=None)


def retry(ids: Collection[int], now: datetime) -> int:
    """Gives failed deliveries another day of tries, and says how many.

    One whose to-do was finished since is cancelled when its turn comes.
    """
    reachable = Destination.objects.filter(state=Destination.State.ACTIVE)
    failed = Delivery.objects.filter(id__in=ids, destination__in=reachable).exclude(error="")
    # One that is leased is on its way already; a lease is never this long.
    waiting = Q(state=Delivery.State.FAILED) | Q(next_at__gt=now + LEASE)
    return failed.filter(waiting).update(
        state=Delivery.State.PENDING, next_at=now, first_failure=None
    )

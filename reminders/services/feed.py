"""A person's notifications, newest first, with how each delivery went."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from reminders import events
from reminders.core.moments import Due, localised
from reminders.errors import NotFoundError
from reminders.models import Channel, Delivery, Destination, Notification, User
from reminders.models.bulk import insert_rows
from reminders.models.prepared import Prepared, columns_of, given
from reminders.services.deliveries import ON_SCREEN_FOR, queued, still_to_tell, told_by
from reminders.services.group_chats import owned_lists
from reminders.services.paging import Page, PageQuery, page_of
from reminders.wording import LISTED, Subject, Wording

UUID_DIGITS = 38
LATEST = 20


@dataclass
class DeliveryView:
    destination: str
    destination_name: str
    state: str
    attempts: int
    error: str | None


@dataclass
class OpenTodo:
    """`due` is the occurrence that the message was about, as `complete` takes it.

    A viewer of its list may snooze it, but not finish it.
    """

    id: str
    title: str
    due: Due | None
    may_finish: bool


@dataclass
class NotificationView:
    """`open` are those of its first to-dos that can still be acted on; `spoken` is for a voice."""

    id: str
    kind: str
    text: str
    todos: list[str]
    late: bool
    created: datetime
    deliveries: list[DeliveryView]
    open: list[OpenTodo]
    spoken: str


@dataclass
class Alert:
    id: str
    text: str
    todos: list[Subject]
    spoken: str


def page(user: User, query: PageQuery, now: datetime) -> Page[NotificationView]:
    notifications = Notification.objects.filter(user=user)
    if position := query.position(digits=UUID_DIGITS):
        notifications = notifications.filter(id__lt=UUID(int=abs(position[0])))
    rows = list(notifications.order_by("-id")[: query.limit + 1])
    return page_of(rows, query, lambda row: (row.id.int,), partial(_present, user, now=now))


def get(user: User, notification_id: str, now: datetime) -> NotificationView:
    return _present(user, [_one(user, notification_id)], now)[0]


def needing_attention(user: User, now: datetime) -> list[Alert]:
    """Of the latest few, those not dismissed that still name something to do or to mend."""
    since = Notification.first_id_at(now - ON_SCREEN_FOR)
    columns, rows = columns_of(Notification), _latest(user=user.id, since=since.hex)
    latest = (Notification.from_db("default", columns, row) for row in rows)
    unseen = [each for each in latest if not each.seen]
    left = zip(unseen, still_to_tell([told_by(each) for each in unseen]), strict=True)
    shown = [
        (each, todos) for each, todos in left if todos or each.kind == Notification.Kind.NOTICE
    ]
    if not shown:
        return []
    voice = Wording.to(user, Channel.VOICE, now)
    return [Alert(n.id.hex, n.text, todos, _spoken(n, todos, voice)) for n, todos in shown]


def announce(
    user: User,
    kind: str,
    destinations: Iterable[Destination],
    now: datetime,
    *,
    about: str = "",
    at: datetime | None = None,
) -> UUID:
    """A message that no reminder or to-do stands behind. It goes out now, or `at`."""
    notification = Notification.objects.create(
        id=Notification.new_id(now),
        user=user,
        kind=kind,
        text=Wording.to(user, Channel.STANDARD, now).notification(kind, [], sender=about),
        sender=about,
        todo_ids=[],
        unlisted=0,
        meant_for=at or now,
        created=now,
    )
    insert_rows(
        Delivery, [queued(notification.id, each.id, each.kind, at or now) for each in destinations]
    )
    events.publish([user.id])
    return notification.id


def dismiss(user: User, notification_id: str) -> None:
    Notification.objects.filter(id=_one(user, notification_id).id).update(seen=True)
    events.publish([user.id])


@Prepared
def _latest() -> QuerySet[Any, Any]:
    recent = Notification.objects.filter(user=given("user"), id__gt=given("since"))
    return recent.order_by("-id").values_list(*columns_of(Notification))[:LATEST]


def _one(user: User, notification_id: str) -> Notification:
    try:
        # An owner may read how a test of their list's group chat went.
        chats = Q(user__chat_of__in=owned_lists(user), kind=Notification.Kind.TEST)
        return Notification.objects.get(Q(user=user) | chats, id=UUID(notification_id))
    except (ValueError, Notification.DoesNotExist):
        raise NotFoundError("id", _("There is no such notification.")) from None


def _present(
    user: User, notifications: Sequence[Notification], now: datetime
) -> list[NotificationView]:
    deliveries = defaultdict(list)
    rows = Delivery.objects.filter(notification__in=notifications).order_by("id")
    for notification_id, destination_id, name, state, attempts, error in rows.values_list(
        "notification", "destination", "destination__name", "state", "attempts", "error"
    ):
        view = DeliveryView(str(destination_id), name, state, attempts, error or None)
        deliveries[notification_id].append(view)
    left = still_to_tell([told_by(each) for each in notifications])
    voice = Wording.to(user, Channel.VOICE, now)
    return [
        NotificationView(
            id=each.id.hex,
            kind=each.kind,
            text=each.text,
            todos=[str(todo_id) for todo_id in each.todo_ids],
            late=each.late,
            created=each.created.astimezone(user.zone),
            deliveries=deliveries[each.id],
            open=[
                OpenTodo(str(todo.id), todo.title, localised(todo.due, user.zone), todo.may_finish)
                for todo in todos[:LISTED]
            ],
            spoken=_spoken(each, todos, voice),
        )
        for each, todos in zip(notifications, left, strict=True)
    ]


def _spoken(notification: Notification, todos: Sequence[Subject], voice: Wording) -> str:
    if notification.todo_ids and not todos:
        return voice.prose(notification.text)
    return voice.notification(
        notification.kind, todos, unlisted=notification.unlisted, sender=notification.sender
    )

"""A person's notifications, newest first, with how each delivery went."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from uuid import UUID

from django.utils.translation import gettext as _

from reminders import events
from reminders.errors import NotFoundError
from reminders.models import Channel, Delivery, Notification, User
from reminders.models.bulk import insert_rows
from reminders.services.deliveries import ON_SCREEN_FOR, Told, occurrences_of, queued, still_to_tell
from reminders.services.paging import Page, PageQuery, page_of
from reminders.wording import Subject, Wording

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
class NotificationView:
    id: str
    kind: str
    text: str
    todos: list[str]
    late: bool
    created: datetime
    deliveries: list[DeliveryView]


@dataclass
class Alert:
    id: str
    text: str
    todos: list[Subject]


def page(user: User, query: PageQuery) -> Page[NotificationView]:
    notifications = Notification.objects.filter(user=user)
    if position := query.position(digits=UUID_DIGITS):
        notifications = notifications.filter(id__lt=UUID(int=abs(position[0])))
    rows = list(notifications.order_by("-id")[: query.limit + 1])
    return page_of(rows, query, lambda row: (row.id.int,), partial(_present, user))


def get(user: User, notification_id: str) -> NotificationView:
    return _present(user, [_one(user, notification_id)])[0]


def needing_attention(user: User, now: datetime) -> list[Alert]:
    """Of the latest few, those not dismissed that still name something to do."""
    since = Notification.first_id_at(now - ON_SCREEN_FOR)
    latest = Notification.objects.filter(user=user, id__gt=since).order_by("-id")[:LATEST]
    unseen = [each for each in latest if not each.seen]
    left = still_to_tell(
        [Told(user.id, each.todo_ids, each.occurrences, each.withdrawn) for each in unseen]
    )
    return [Alert(n.id.hex, n.text, todos) for n, todos in zip(unseen, left, strict=True) if todos]


def send_now(
    user: User,
    kind: str,
    todos: Sequence[Subject],
    destination_ids: Iterable[int],
    now: datetime,
    sender: str = "",
) -> UUID:
    """A message that no reminder stands behind."""
    wording = Wording(Channel.STANDARD, user.language, user.zone, now)
    notification = Notification.objects.create(
        id=Notification.new_id(now),
        user=user,
        kind=kind,
        text=wording.notification(kind, todos, sender=sender),
        sender=sender,
        todo_ids=[todo.id for todo in todos],
        occurrences=occurrences_of(todos),
        unlisted=0,
        meant_for=now,
        created=now,
    )
    insert_rows(Delivery, [queued(notification.id, each, now) for each in destination_ids])
    events.publish([user.id])
    return notification.id


def dismiss(user: User, notification_id: str) -> None:
    Notification.objects.filter(id=_one(user, notification_id).id).update(seen=True)
    events.publish([user.id])


def _one(user: User, notification_id: str) -> Notification:
    try:
        return Notification.objects.get(user=user, id=UUID(notification_id))
    except (ValueError, Notification.DoesNotExist):
        raise NotFoundError("id", _("There is no such notification.")) from None


def _present(user: User, notifications: Sequence[Notification]) -> list[NotificationView]:
    deliveries = defaultdict(list)
    rows = Delivery.objects.filter(notification__in=notifications).order_by("id")
    for notification_id, destination_id, name, state, attempts, error in rows.values_list(
        "notification", "destination", "destination__name", "state", "attempts", "error"
    ):
        view = DeliveryView(str(destination_id), name, state, attempts, error or None)
        deliveries[notification_id].append(view)
    return [
        NotificationView(
            id=each.id.hex,
            kind=each.kind,
            text=each.text,
            todos=[str(todo_id) for todo_id in each.todo_ids],
            late=each.late,
            created=each.created.astimezone(user.zone),
            deliveries=deliveries[each.id],
        )
        for each in notifications
    ]

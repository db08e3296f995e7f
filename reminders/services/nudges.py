"""Reminds a to-do's assignee now, on a teammate's word."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from reminders import events
from reminders.errors import InvalidError, ThrottledError
from reminders.models import Firing, Notification, Reminder, Role, User
from reminders.services import deliveries, scheduling
from reminders.services.deliveries import Told
from reminders.services.editing import editing

WINDOW = timedelta(hours=1)
MOST_FROM_ONE_PERSON = 5


def send(user: User, ids: Collection[int], now: datetime) -> None:
    """One message to each assignee. A to-do is nudged once an hour at most, by anyone."""
    with editing(user, now) as edit:
        by_assignee: dict[int, list[int]] = defaultdict(list)
        for draft in edit.open(ids, Role.EDITOR):
            todo = draft.todo
            if todo.assignee_id is None:
                raise InvalidError("ids", _("“%s” is not assigned to anyone.") % todo.title)
            by_assignee[todo.assignee_id].append(todo.id)
        for person in User.objects.filter(id__in=by_assignee).order_by("id"):
            _check(user, person, by_assignee[person.id], now)
            times = {(todo_id, person.id): now for todo_id in by_assignee[person.id]}
            scheduling.ring_once(Reminder.Kind.NUDGE, times, now, user.username)


@transaction.atomic
def withdraw(user: User, ids: Collection[int]) -> None:
    """Takes nudges off the screen and out of the queue. What was delivered stays delivered."""
    rows = Reminder.objects.filter(todo__in=ids, kind=Reminder.Kind.NUDGE, sender=user.username)
    rows.update(fire_at=None, held_from=None)
    fired = Firing.objects.filter(reminder__in=rows).values("notification")
    theirs = Notification.objects.filter(id__in=fired, kind="nudge", sender=user.username)
    theirs.update(seen=True)
    deliveries.cancel(deliveries.pending().filter(notification__in=theirs))
    _leave_out_of_bundles(Notification.objects.filter(id__in=fired), user, ids)
    events.publish(theirs.values_list("user", flat=True))


def _leave_out_of_bundles(
    messages: QuerySet[Notification], user: User, ids: Collection[int]
) -> None:
    """The rest of such a message still has to go out."""
    for message in messages.filter(news__isnull=False):
        message.news = {
            todo_id: news
            for todo_id, news in (message.news or {}).items()
            if int(todo_id) not in ids or news != [Reminder.Kind.NUDGE, user.username]
        }
        message.save(update_fields=["news"])


def _check(user: User, person: User, todo_ids: list[int], now: datetime) -> None:
    [heard] = deliveries.still_to_tell([Told(person.id, todo_ids)])
    if len(heard) < len(todo_ids) or not person.is_active:
        raise InvalidError("ids", _("A to-do that is done, paused or muted cannot be nudged."))
    recent = person.reminders.filter(kind=Reminder.Kind.NUDGE, planned_at__gt=now - WINDOW)
    senders = dict(recent.values_list("todo", "sender"))
    from_them = sum(sender == user.username for sender in senders.values())
    if from_them >= MOST_FROM_ONE_PERSON or senders.keys() & set(todo_ids):
        raise ThrottledError("ids", _("%s was nudged within the last hour.") % person.username)

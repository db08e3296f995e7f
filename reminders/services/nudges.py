"""Reminds a to-do's assignee now, on a teammate's word."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.utils.translation import gettext as _

from reminders import events
from reminders.errors import InvalidError, ThrottledError
from reminders.models import Destination, Notification, Role, User
from reminders.services import deliveries, feed
from reminders.services.deliveries import Told
from reminders.services.editing import editing
from reminders.wording import Subject

WINDOW = timedelta(hours=1)
MOST_FROM_ONE_PERSON = 5


def send(user: User, ids: Collection[int], now: datetime) -> list[UUID]:
    """One message to each assignee. A to-do is nudged once an hour at most, by anyone."""
    with editing(user, now) as edit:
        by_assignee: dict[int, list[Subject]] = defaultdict(list)
        for draft in edit.open(ids, Role.EDITOR):
            todo = draft.todo
            if todo.assignee_id is None:
                raise InvalidError("ids", _("“%s” is not assigned to anyone.") % todo.title)
            course = todo.course(edit.workdays) if todo.repeat else None
            due = course.current(now, user.zone) if course else todo.due
            subject = Subject(todo.id, todo.title, todo.priority, due, repeats=bool(course))
            by_assignee[todo.assignee_id].append(subject)
        people = User.objects.filter(id__in=by_assignee).order_by("id")
        return [_nudge(user, person, by_assignee[person.id], now) for person in people]


def withdraw(user: User, notification_ids: Collection[UUID]) -> None:
    """Takes nudges off the screen and out of the queue. What was delivered stays delivered."""
    theirs = Notification.objects.filter(id__in=notification_ids, sender=user.username)
    theirs.update(seen=True)
    deliveries.cancel(deliveries.pending().filter(notification__in=theirs))
    events.publish(theirs.values_list("user", flat=True))


def _nudge(user: User, person: User, todos: Sequence[Subject], now: datetime) -> UUID:
    [heard] = deliveries.still_to_tell([Told(person.id, [todo.id for todo in todos])])
    if len(heard) < len(todos) or not person.is_active:
        raise InvalidError("ids", _("A to-do that is done, paused or muted cannot be nudged."))
    recent = Notification.objects.filter(
        user=person, kind=Notification.Kind.NUDGE, id__gt=Notification.first_id_at(now - WINDOW)
    ).values_list("sender", "todo_ids")
    nudged = {todo_id for _sender, todo_ids in recent for todo_id in todo_ids}
    from_them = sum(sender == user.username for sender, _ids in recent)
    if from_them >= MOST_FROM_ONE_PERSON or any(todo.id in nudged for todo in todos):
        raise ThrottledError("ids", _("%s was nudged within the last hour.") % person.username)
    active = person.destinations.filter(state=Destination.State.ACTIVE)
    destination_ids = active.values_list("id", flat=True)
    return feed.send_now(
        person, Notification.Kind.NUDGE, todos, destination_ids, now, user.username
    )

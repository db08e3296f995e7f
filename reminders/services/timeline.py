"""Answers "why didn't I get it?" for one to-do, from what was recorded as it happened."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from django.db.models import Q
from django.utils.translation import gettext as _

from reminders.core.moments import Due, from_iso
from reminders.core.timing import URGENT_ABOVE
from reminders.models import (
    Delivery,
    Destination,
    FailedAttempt,
    Firing,
    Hold,
    Notification,
    Reminder,
    User,
)
from reminders.services import destinations, history, todo_views
from reminders.services.access import Access
from reminders.services.destinations import DestinationView
from reminders.services.history import ChangeView
from reminders.services.paging import PageQuery
from reminders.services.todo_views import TodoView
from reminders.wording import dates

MOST_EVENTS = 100
# Of each source. Retries make up the rest.
MOST_READ = 30

Kind = Literal["scheduled", "held", "fired", "failed", "sent", "waiting", "cancelled", "acted"]


@dataclass
class Event:
    at: datetime
    kind: Kind
    text: str


@dataclass
class Timeline:
    """`outlook` says what comes next, or why nothing does. `events` are newest first."""

    outlook: list[str]
    events: list[Event]


def of_todo(user: User, todo_id: int, now: datetime) -> Timeline:
    """The reader's own reminders, the list's group chats', and escalations."""
    [todo] = todo_views.get(user, [todo_id], now)
    teller = _Teller(user, todo, now)
    # Of events at one instant, these come in the order that they cause each other.
    events = [*teller.edits(), *teller.holds(), *teller.messages()]
    events.sort(key=lambda event: event.at)
    for event in events:
        event.at = event.at.astimezone(user.zone)
    return Timeline(list(teller.outlook()), events[::-1][:MOST_EVENTS])


class _Teller:
    def __init__(self, user: User, todo: TodoView, now: datetime) -> None:
        self.user, self.todo, self.now = user, todo, now
        self.reminders = Reminder.objects.filter(todo=int(todo.id))

    def outlook(self) -> Iterator[str]:
        todo = self.todo
        mine = self.reminders.filter(user=self.user, kind=Reminder.Kind.DEADLINE).first()
        if mine and mine.set_aside:
            yield _("Its reminder raised an error on the server, and is tried again each hour.")
        elif todo.next_reminder:
            yield _("Next reminder: %(when)s.") % {"when": self._when(todo.next_reminder)}
        else:
            yield _why_none(todo, heard=bool(mine and mine.active))
        if todo.done:
            return
        if not destinations.reaches(self.user):
            yield _("You have no working destination, so reminders show only in Todo AI itself.")
        for each in destinations.all_of(self.user):
            if each.list in (None, todo.list) and (why := self._passed_over(each)):
                yield _about(each.name, why)

    def _passed_over(self, destination: DestinationView) -> str | None:
        if destination.state == Destination.State.ACTIVE and not self._suits(destination):
            return _("takes only high and urgent priority")
        return {
            "unconfirmed": _("not confirmed"),
            "paused": _("paused, since it kept failing"),
            "disabled": _("turned off"),
        }.get(destination.state)

    def _suits(self, destination: Destination | DestinationView) -> bool:
        return not destination.priority_only or self.todo.priority > URGENT_ABOVE

    def edits(self) -> Iterator[Event]:
        changes = history.of_todo(Access(self.user), int(self.todo.id), PageQuery(limit=MOST_READ))
        for change in reversed(changes.results):
            for kind, text in self._told_of(change):
                yield Event(change.created, kind, _about(change.user, text))

    def holds(self) -> Iterator[Event]:
        mine = Hold.objects.filter(reminder__in=self.reminders.filter(user=self.user))
        for hold in mine.order_by("-id")[:MOST_READ]:
            text = _("Held by quiet hours until %(when)s")
            if hold.by_pause:
                text = _("Held by your pause until %(when)s")
            yield Event(hold.created, "held", text % {"when": self._when(hold.until)})

    def messages(self) -> Iterator[Event]:
        notifications = self._notifications()
        deliveries, failures = defaultdict(list), defaultdict(list)
        # Where someone else is reached is their own business.
        in_sight = [
            each for each in notifications if each.user == self.user or each.user.chat_of_id
        ]
        rows = Delivery.objects.filter(notification__in=in_sight).select_related("destination")
        for delivery in rows.order_by("id"):
            deliveries[delivery.notification_id].append(delivery)
        attempts = FailedAttempt.objects.filter(delivery__in=rows).order_by("-id")[:MOST_EVENTS]
        for attempt in reversed(attempts):
            failures[attempt.delivery_id].append(attempt)
        for notification in notifications:
            yield Event(notification.created, "fired", self._fired(notification))
            for each in deliveries[notification.id]:
                # Of a message about several, a destination may have taken only the urgent ones.
                if len(notification.todo_ids) == 1 or self._suits(each.destination):
                    yield from self._attempts(each, failures[each.id], notification.created)

    def _notifications(self) -> list[Notification]:
        readers = Q(user=self.user) | Q(user__chat_of=self.todo.list) | Q(kind="escalation")
        firings = Firing.objects.filter(reminder__in=self.reminders.filter(readers))
        ids = list(firings.order_by("-instant").values_list("notification", flat=True)[:MOST_READ])
        since = Notification.first_id_at(self.todo.created)
        mornings = Notification.objects.filter(user=self.user, id__gt=since, kind="morning")
        latest = mornings.order_by("-id").values_list("id", "todo_ids")[:MOST_READ]
        ids += [each for each, todo_ids in latest if int(self.todo.id) in todo_ids]
        return list(Notification.objects.filter(id__in=ids).select_related("user").order_by("id"))

    def _fired(self, notification: Notification) -> str:
        if notification.user.chat_of_id:
            return _("Fired for the list's group chat")
        kind = (notification.news or {}).get(self.todo.id, [notification.kind])[0]
        if notification.user != self.user or kind == "escalation":
            return _("Nobody acted, so %(name)s was told") % {"name": notification.user.username}
        if nag := (notification.nags or {}).get(self.todo.id):
            return _("Nag %(number)s of %(most)s") % {"number": nag[0], "most": nag[1]}
        text = {
            "morning": _("Named in the morning message"),
            "bundle": _("Fired together with other reminders"),
            "unblocked": _("Told that it is no longer blocked"),
            "assigned": _("Told that it is assigned to you"),
            "nudge": _("Nudged by a teammate"),
        }.get(kind, _("Fired"))
        if notification.late:
            meant = {"what": text, "when": self._when(notification.meant_for)}
            return _("%(what)s, late: it was meant for %(when)s") % meant
        return text

    def _attempts(
        self, delivery: Delivery, failures: list[FailedAttempt], queued: datetime
    ) -> Iterator[Event]:
        name = delivery.destination.name
        for each in failures:
            yield Event(each.created, "failed", _about(name, each.error))
        last = failures[-1].created if failures else queued
        if delivery.sent_at:
            yield Event(delivery.sent_at, "sent", _about(name, _("accepted by the service")))
        elif delivery.next_at:
            turn = _("next try %(when)s") % {"when": self._when(max(delivery.next_at, self.now))}
            yield Event(last, "waiting", _about(name, turn))
        elif delivery.state == Delivery.State.CANCELLED:
            yield Event(last, "cancelled", _about(name, _("cancelled before it arrived")))
        else:
            yield Event(last, "failed", _about(name, _("given up")))

    def _told_of(self, change: ChangeView) -> Iterator[tuple[Kind, str]]:
        after = {name: each.after for name, each in change.fields.items()}
        if after.get("done_at") or after.get("last_done_at"):
            yield "acted", _("marked it done")
        elif "done_at" in after:
            yield "scheduled", _("reopened it")
        if after.get("snoozed_until"):
            until = self._when(from_iso(after["snoozed_until"]))
            yield "acted", _("snoozed it until %(when)s") % {"when": until}
        if after.get("due"):
            yield (
                "scheduled",
                _("scheduled it for %(when)s") % {"when": self._when(from_iso(after["due"]))},
            )
        elif "due" in after:
            yield "scheduled", _("removed its date")
        if "remind" in after:
            yield "scheduled", _("set its reminder times")
        if "muted" in after:
            yield "acted", _("muted it") if after["muted"] else _("unmuted it")
        if "paused" in after:
            yield "acted", _("paused it") if after["paused"] else _("resumed it")

    def _when(self, due: Due) -> str:
        return dates.written(due, self.user.language, self.user.zone, self.now)


def _about(name: str | None, text: str) -> str:
    return f"{name} · {text}" if name else text


def _why_none(todo: TodoView, *, heard: bool) -> str:
    reasons = (
        (todo.done, _("It is done, so it will not remind you.")),
        (todo.paused, _("It is paused, so it reminds nobody.")),
        (todo.muted, _("You have muted it.")),
        (not heard, _("It is someone else's. Follow it to be reminded too.")),
        (not todo.remind, _("You have turned its reminders off.")),
        (todo.due is None, _("It has no date. Give it one to be reminded.")),
    )
    passed = _("Its reminder times have passed. One that is set in the past does not fire.")
    return next((words for applies, words in reasons if applies), passed)

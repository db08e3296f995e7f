"""Reminders, the places where people are reached, and deliveries to them."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from reminders.errors import InvalidError
from reminders.models import Delivery, Destination, FailedAttempt, Reminder, Todo
from reminders.models.schedule import PENDING
from reminders.services import deliveries, destinations, oversight
from reminders.wording import labels
from todo_ai.admin.columns import badge, code, column, lines, message_kinds, related, shown
from todo_ai.admin.listing import among, belonging_to, one_of
from todo_ai.admin.people import by_person
from todo_ai.admin.site import site, visit_of
from todo_ai.admin.tables import Table

RECENT = 10
ERROR = column(_("Error"), "error")
SHORT_ERROR = column(_("Error"), "error", short=True)


def _reminder_states() -> dict[str, tuple[Any, Q]]:
    return {
        "coming": (_("scheduled"), PENDING),
        "due": (_("due, not yet fired"), PENDING & Q(fire_at__lte=timezone.now())),
        "aside": (_("set aside"), among(Reminder.objects.filter(set_aside__isnull=False))),
    }


def _reminder_state(row: Reminder) -> str:
    if row.set_aside:
        return badge(_("set aside"), "bad")
    if row.fire_at:
        return badge(_("scheduled"), "good")
    return badge(_("Muted"), "plain") if row.muted else ""


def _firings(row: Reminder) -> str:
    return lines(shown(each.instant) for each in row.firings.order_by("-instant")[:RECENT])


@admin.register(Reminder, site=site)
class Reminders(Table):
    names = (_("Reminder"), _("Reminders"))
    about = _("When each person is next reminded. To move one, change its to-do.")
    list_display = [
        column(_("Kind"), lambda row: message_kinds().get(row.kind, row.kind)),
        column(_("State"), _reminder_state),
        column(_("Next time"), "fire_at"),
        column(_("Person"), "user"),
        column(_("To-do"), "todo"),
    ]
    prefetched = ["user", "todo"]
    list_filter = [
        by_person("user"),
        belonging_to(_("To-do"), "todo", Todo, "todo"),
        one_of(_("State"), "state", _reminder_states),
    ]
    facts = [
        *list_display,
        column(_("Held since"), "held_from"),
        column(_("Snoozed until"), "snoozed_until"),
        column(_("Following"), "following"),
        column(_("Last fired"), _firings),
        ERROR,
        column(_("Trace id"), lambda row: code(row.trace_id)),
    ]
    actions = ["try_again"]

    def buttons(self, row: Reminder) -> list[str]:
        return ["try_again"] if row.set_aside else []

    @admin.action(description=_("Try again, if set aside"))
    def try_again(self, request: HttpRequest, rows: QuerySet[Reminder]) -> Any:
        count = oversight.try_reminders_again(visit_of(request).user, [row.id for row in rows])
        return _("Queued again: %s.") % count


def _destination_state(row: Destination) -> str:
    if row.state == Destination.State.ACTIVE and row.failing_since:
        return badge(_("failing"), "bad")
    names = {
        "active": (_("in use"), "good"),
        "unconfirmed": (_("unconfirmed"), "plain"),
        "paused": (_("Paused"), "bad"),
        "disabled": (_("turned off"), "plain"),
        "removed": (_("removed"), "plain"),
    }
    return badge(*names[row.state])


def _destination_states() -> dict[str, tuple[Any, Q]]:
    return {"failing": (_("failing"), among(destinations.failing()))}


@admin.register(Destination, site=site)
class Destinations(Table):
    names = (_("Destination"), _("Destinations"))
    about = _("Where people are reached. Only its owner can change one, and nobody sees its keys.")
    list_display = [
        column(_("Name"), "name"),
        column(_("Kind"), "kind"),
        column(_("State"), _destination_state),
        column(_("Person"), "user"),
        SHORT_ERROR,
    ]
    prefetched = ["user"]
    list_filter = [by_person("user"), one_of(_("State"), "state", _destination_states)]
    facts = [
        *list_display[1:-1],
        column(_("Wording"), lambda row: labels.channels()[row.channel]),
        column(_("Failing since"), "failing_since"),
        ERROR,
        column(_("See also"), lambda row: related([Delivery], destination=row.id)),
    ]


def _delivery_states() -> dict[str, tuple[Any, Q]]:
    cases = {state: (name, Q(state=state)) for state, name in labels.delivery_states().items()}
    return cases | {"pending": (cases["pending"][0], among(deliveries.pending()))}


def _delivery_state(row: Delivery) -> str:
    tone = {"sent": "good", "failed": "bad"}.get(row.state, "plain")
    return badge(labels.delivery_states()[row.state], tone)


def _failed_attempts(row: Delivery) -> str:
    latest = FailedAttempt.objects.filter(delivery=row).order_by("-id")[:RECENT]
    return lines(format_html("{} · {}", shown(each.created), each.error) for each in latest)


@admin.register(Delivery, site=site)
class Deliveries(Table):
    names = (_("Delivery"), _("Deliveries"))
    about = _("Each is one message on its way to one destination.")
    list_display = [
        column(_("Time"), "notification.created"),
        column(_("State"), _delivery_state),
        column(_("Person"), "destination.user"),
        column(_("Destination"), "destination"),
        column(_("Attempts"), "attempts"),
        SHORT_ERROR,
    ]
    prefetched = ["notification", "destination__user"]
    list_filter = [
        by_person("notification__user"),
        belonging_to(_("Destination"), "destination", Destination, "destination"),
        one_of(_("State"), "state", _delivery_states),
    ]
    facts = [
        *list_display[:-1],
        column(_("Message"), "notification.text"),
        column(_("Delivered"), "sent_at"),
        column(_("Next attempt"), "next_at"),
        column(_("Failed attempts"), _failed_attempts),
    ]
    actions = ["retry"]

    def buttons(self, row: Delivery) -> list[str]:
        return ["retry"] if row.state in (Delivery.State.FAILED, Delivery.State.PENDING) else []

    @admin.action(description=_("Retry now"))
    def retry(self, request: HttpRequest, rows: QuerySet[Delivery]) -> Any:
        count = deliveries.retry([row.id for row in rows], visit_of(request).now)
        if not count:
            reason = _(
                "Nothing to retry: it has not failed, is being sent, or its destination is off."
            )
            raise InvalidError("id", str(reason))
        return _("Queued again: %s.") % count

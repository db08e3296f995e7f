"""Stored values in words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from reminders.core.ranking import PRIORITIES, priority_word

MINUTES_IN_AN_HOUR = 60
MINUTES_IN_A_DAY = 24 * 60


def priorities() -> dict[int, str]:
    words = (_("No priority"), _("Low"), _("Medium"), _("High"), _("Urgent"))
    return dict(zip(PRIORITIES.values(), words, strict=True))


def priority(value: int) -> str:
    return priorities()[PRIORITIES[priority_word(value)]]


def lead(minutes: int) -> str:
    if minutes == 0:
        return _("At the due time")
    if minutes % MINUTES_IN_A_DAY == 0:
        days = minutes // MINUTES_IN_A_DAY
        return ngettext("%s day before", "%s days before", days) % days
    if minutes % MINUTES_IN_AN_HOUR == 0:
        hours = minutes // MINUTES_IN_AN_HOUR
        return ngettext("%s hour before", "%s hours before", hours) % hours
    return ngettext("%s minute before", "%s minutes before", minutes) % minutes


def channels() -> dict[str, str]:
    return {"standard": _("Standard"), "mobile": _("Short, for a phone"), "voice": _("Spoken")}


def roles() -> dict[str, str]:
    return {"owner": _("owner"), "editor": _("editor"), "viewer": _("viewer")}


def scopes() -> dict[str, str]:
    return {"full": _("Read and write"), "read": _("Read only"), "agent": _("Agent tools only")}


def delivery_states() -> dict[str, str]:
    return {
        "pending": _("still trying"),
        "sent": _("delivered"),
        "failed": _("failed"),
        "cancelled": _("cancelled"),
    }


def occurrence_states() -> dict[str, str]:
    return {"done": _("done"), "skipped": _("skipped"), "missed": _("missed")}


def date_orders() -> dict[str, str]:
    return {"month-first": _("3/4 is March 4"), "day-first": _("3/4 is 3 April")}


def fields() -> dict[str, str]:
    return {
        "title": _("Title"),
        "notes": _("Notes"),
        "due": _("Due"),
        "repeat": _("Repeat"),
        "tags": _("Tags"),
        "priority": _("Priority"),
        "list": _("List"),
        "assignee": _("Assignee"),
        "remind": _("Reminder"),
        "nag_minutes": _("Nag every"),
        "nag_times": _("Nags at most"),
        "escalate": _("Escalate"),
        "parent": _("Parent"),
        "blocked_by": _("Waits for"),
        "snoozed_until": _("Snoozed until"),
        "muted": _("Muted"),
        "following": _("Following"),
        "paused": _("Paused"),
        "timezone": _("Time zone"),
        "morning": _("Morning time"),
        "name": _("Name"),
    }

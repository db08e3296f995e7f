"""What stands between a destination and a working phone, with the fix."""

from django.conf import settings
from django.utils.translation import gettext as _
from yarl import URL

from reminders.core.addresses import is_loopback
from reminders.models import Destination

# Their messages are not tapped, or are tapped in the browser that already reaches us.
NEED_NO_LINKS = ("webhook", "speaker", "push")


def of(destination: Destination) -> str | None:
    if destination.state == Destination.State.UNCONFIRMED:
        return _("It gets no reminders until the link sent to it is opened. A test sends the link.")
    return None if destination.kind in NEED_NO_LINKS else in_links()


def in_links() -> str | None:
    if not is_loopback(URL(settings.BASE_URL).host or ""):
        return None
    message = _(
        "Done and Snooze lead to %(base)s, which a phone cannot reach. An admin can set"
        " TODO_AI_BASE_URL to an address that it can."
    )
    return message % {"base": settings.BASE_URL}

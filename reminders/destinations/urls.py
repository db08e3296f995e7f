"""Checks a destination's URL as it is entered. The client checks again when it connects."""

from ipaddress import ip_address

from django.conf import settings
from django.utils.translation import gettext as _
from yarl import URL

from reminders.core import limits
from reminders.core.addresses import may_reach
from reminders.errors import InvalidError


def checked_url(value: object) -> URL:
    url = _parsed(value)
    if url is None:
        raise InvalidError("url", _("Enter a full http:// or https:// address."))
    address = _literal_address(url.host or "")
    if address and not may_reach(address, settings.ALLOWED_NETWORKS):
        message = _("%(host)s is not a public address. An admin can allow it in %(setting)s.")
        raise InvalidError(
            "url", message % {"host": url.host, "setting": "TODO_AI_ALLOWED_NETWORKS"}
        )
    return url


def _parsed(value: object) -> URL | None:
    if not isinstance(value, str) or len(value) > limits.URL:
        return None
    text = value.strip()
    if not text.isprintable() or " " in text:
        return None
    try:
        url = URL(text)
        return url if url.scheme in ("http", "https") and url.host and url.port else None
    except ValueError:
        return None


def _literal_address(host: str) -> str | None:
    try:
        return str(ip_address("127.0.0.1" if host == "localhost" else host))
    except ValueError:
        return None

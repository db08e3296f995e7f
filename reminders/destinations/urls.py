"""Checks a destination's URL as it is entered. The client checks again when it connects."""

from ipaddress import ip_address

from django.conf import settings
from django.utils.translation import gettext_lazy as _
from yarl import URL

from reminders.core.addresses import may_reach
from reminders.errors import InvalidError

NOT_PUBLIC = _("{host} is not a public address. An admin can allow it in {setting}.")


def checked_url(value: str, field: str = "url") -> URL:
    url = _parsed(value)
    if url is None:
        raise InvalidError(field, _("Enter a full http:// or https:// address."))
    address = _literal_address(url.host or "")
    if address and not may_reach(address, settings.ALLOWED_NETWORKS):
        setting = f"TODO_AI_ALLOWED_NETWORKS={address}"
        raise InvalidError(field, NOT_PUBLIC.format(host=url.host, setting=setting))
    return url


def host_of(url: URL) -> str:
    """The rest of a URL is often a password, so only this names it."""
    return url.host_port_subcomponent or ""


def with_token(url: URL, token: str) -> URL:
    """A request has one Authorization header."""
    if token and url.user:
        raise InvalidError("token", _("Give a token, or a password in the address, not both."))
    return url


def _parsed(text: str) -> URL | None:
    if not text.isprintable() or " " in text:
        return None
    try:
        url = URL(text)
        named = (url.host or "").strip(".")
        return url if url.scheme in ("http", "https") and named and url.port else None
    except ValueError:
        return None


def _literal_address(host: str) -> str | None:
    try:
        return str(ip_address("127.0.0.1" if host == "localhost" else host))
    except ValueError:
        return None

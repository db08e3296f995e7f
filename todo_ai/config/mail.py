"""Reads `TODO_AI_EMAIL_URL`."""

from dataclasses import dataclass, field
from email.utils import formataddr, parseaddr
from urllib.parse import parse_qsl

from yarl import URL

from reminders.core.addresses import is_loopback

PORTS = {"smtp": 587, "smtps": 465}
FORM = "write it as smtp://user:password@host:587?from=todo@example.org, or with smtps://"


@dataclass(frozen=True)
class MailServer:
    host: str
    port: int
    user: str
    password: str = field(repr=False)
    starttls: bool
    implicit_tls: bool
    sender: str


def mail_server(text: str) -> MailServer:
    try:
        url = URL(text)
    except ValueError:
        raise ValueError(FORM) from None  # The library's message may quote the password.
    # In an address a plus is a plus.
    options = dict(parse_qsl(url.raw_query_string.replace("+", "%2B")))
    if url.scheme not in PORTS or not url.host or options.keys() - {"from", "tls"}:
        raise ValueError(FORM)
    tls = options.get("tls", "off" if is_loopback(url.host) else "on")
    if tls not in ("on", "off"):
        raise ValueError("tls is on or off")
    user = url.user or ""
    return MailServer(
        host=url.host,
        port=url.explicit_port or PORTS[url.scheme],
        user=user,
        password=url.password or "",
        starttls=url.scheme == "smtp" and tls == "on",
        implicit_tls=url.scheme == "smtps",
        sender=_sender(options.get("from") or (user if "@" in user else ""), url.host),
    )


def _sender(given: str, host: str) -> str:
    if not given and is_loopback(host):
        given = "todo-ai@localhost"
    name, address = parseaddr(given)
    if "@" not in address or not address.isascii():
        raise ValueError("add ?from= and the address that mail is to come from")
    return formataddr((name or "Todo AI", address))

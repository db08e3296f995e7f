"""E-mail, as text and HTML, through the operator's mail server."""

from email.header import Header
from email.utils import parseaddr
from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import EmailMultiAlternatives
from django.core.validators import validate_email
from django.utils.encoding import punycode
from django.utils.translation import gettext_lazy as _
from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template, select_autoescape

from reminders.destinations import address_links
from reminders.destinations.contract import (
    APP_NAME,
    Config,
    Field,
    Message,
    SendError,
    Setup,
    Transport,
)
from reminders.destinations.smtp import Outbox
from reminders.destinations.text import within
from reminders.errors import InvalidError
from reminders.models import Channel, Lane
from reminders.wording import action_label

if TYPE_CHECKING:
    from reminders.destinations.http import GuardedClient


SUBJECT_BYTES = 200
NO_SERVER = _("No mail server is set. An admin can set TODO_AI_EMAIL_URL.")


class Mail(Transport):
    title = _("E-mail")
    how = _("It gets reminders once you have opened the link that is sent to it.")
    fields = (Field("address", _("E-mail address"), "name@example.org", r'[^\s",]{3,254}'),)
    default_channel = Channel.STANDARD
    lane = Lane.MAIL
    for_lists = False
    needs_confirming = True

    def __init__(self) -> None:
        self._outbox = Outbox()

    def set_up(self, values: dict[str, str]) -> Setup:
        if not settings.MAIL_IS_SET_UP:
            raise InvalidError("kind", NO_SERVER)
        address = values["address"]
        name, _at, domain = address.rpartition("@")
        try:
            validate_email(address)
            routable = f"{name}@{punycode(domain)}"
        except (ValidationError, UnicodeError):
            raise InvalidError("address", _("This is not an e-mail address.")) from None
        return Setup({"address": routable}, address, place=routable.lower())

    async def send(self, message: Message, config: Config, client: "GuardedClient") -> None:
        if not settings.MAIL_IS_SET_UP:
            raise SendError(NO_SERVER, on_our_side=True)
        await self._outbox.send(lambda: mail_for(message, config))


def mail_for(message: Message, config: Config) -> EmailMultiAlternatives:
    address, confirming = config["address"], message.kind == "confirm"
    purpose = "confirm" if confirming else "stop"
    own_link = address_links.make(purpose, message.destination_id, address)
    context = {
        "message": message,
        "confirming": confirming,
        "own_link": own_link,
        "own_label": action_label(message.language, purpose),
    }
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    # With one id across retries, a mailbox can drop a repeat.
    headers = {
        "Message-ID": f"<{message.id}.{message.destination_id}@{domain}>",
        "Auto-Submitted": "auto-generated",
    }
    if not confirming:
        headers["List-Unsubscribe"] = f"<{own_link}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    if message.urgent:
        headers |= {"Importance": "high", "X-Priority": "1"}
    subject = f"{APP_NAME}: {context['own_label']}" if confirming else _subject(message)
    mail = EmailMultiAlternatives(
        _as_header(subject), _template("txt").render(context), to=[address], headers=headers
    )
    mail.attach_alternative(_template("html").render(context), "text/html")
    return mail


def _subject(message: Message) -> str:
    heading, *rest = message.text.splitlines()
    line = f"{heading}: {message.todos[0]['title']}" if rest and message.todos else heading
    return within(line, SUBJECT_BYTES)


def _as_header(text: str) -> str:
    """Encoded also if it only looks encoded. It is folded again as the mail is written."""
    if text.isascii() and "=?" not in text:
        return text
    return Header(text, "utf-8", header_name="Subject").encode(linesep="")


@cache
def _template(kind: str) -> Template:
    environment = Environment(
        loader=FileSystemLoader(settings.TEMPLATE_ROOT / "email"),
        undefined=StrictUndefined,
        autoescape=select_autoescape(),
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(f"reminder.{kind}")

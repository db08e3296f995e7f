"""Real requests to the operator's mail server and model. A failure is an `InvalidError`."""

import time

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import send_mail
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from reminders.errors import InvalidError
from reminders.models import User
from todo_ai.assistant import model

PING = {
    "type": "function",
    "function": {
        "name": "ping",
        "description": "Shows that tools work.",
        "parameters": {"type": "object", "properties": {}},
    },
}


def try_mail(address: str) -> str:
    if not settings.MAIL_IS_SET_UP:
        raise InvalidError("mail", _("No mail server is set. Set TODO_AI_EMAIL_URL."))
    try:
        validate_email(address)
        send_mail(_("A test from Todo AI"), _("Your mail server works."), None, [address])
    except ValidationError as error:
        raise InvalidError.of({"mail": error.messages}) from None
    except (OSError, ValueError) as error:
        reason = str(error) or type(error).__name__
        if password := settings.EMAIL_HOST_PASSWORD:
            reason = reason.replace(password, "…")
        raise InvalidError("mail", _("The mail server did not take it: %s") % reason) from None
    return _("The mail server took a message for %s. See that it arrives.") % address


def try_model(admin: User) -> str:
    """Asks for a tool call, since a model that makes none is no use to the assistant."""
    started = time.monotonic()
    try:
        answer = model.ask(admin, [{"role": "user", "content": "Call ping."}], tools=[PING])
    except model.ModelError as error:
        raise InvalidError("model", str(error)) from None
    if not any(call.name == "ping" for call in answer.calls):
        raise InvalidError(
            "model", _("The model answered, but did not call the tool it was given.")
        )
    return _("The model called a tool, in %.1f seconds.") % (time.monotonic() - started)

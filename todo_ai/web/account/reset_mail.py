"""Mails a set-password link to the address that a person chose for it."""

from concurrent.futures import ThreadPoolExecutor

import structlog
from django.core.mail import send_mail
from django.utils import translation
from django.utils.translation import gettext as _

from reminders.models import User
from reminders.services import recovery
from todo_ai.links import set_password_link

log = structlog.get_logger()

# Outside the request, whose time would otherwise tell that the account exists.
_outbox = ThreadPoolExecutor(max_workers=1, thread_name_prefix="reset-mail")


def send(user: User) -> None:
    with translation.override(user.language):
        subject = _("Choose a new Todo AI password")
        paragraphs = [
            _("Someone asked to reset the password of %s. To choose a new one, open this link:")
            % user.username,
            set_password_link(user),
            _("It works once, within three days. If you did not ask, you can ignore this."),
        ]
    if address := recovery.address_of(user):
        _outbox.submit(_deliver, subject, "\n\n".join(paragraphs), address)


def _deliver(subject: str, text: str, address: str) -> None:
    try:
        send_mail(subject, text, None, [address])
    except (OSError, ValueError) as error:
        log.warning("reset link not sent", error=type(error).__name__)

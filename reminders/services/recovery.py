"""Where a link to reset a password may be sent.

Whoever reads that mailbox can take the account, so choosing it takes the password. A token or a
borrowed browser can add and confirm an address, and gains nothing by it.
"""

from datetime import datetime

from django.utils.translation import gettext as _

from reminders.errors import InvalidError
from reminders.models import Destination, User
from reminders.sealing import unseal
from reminders.services import sign_in
from reminders.services.inputs import Id


class ResetChoice(sign_in.OwnPassword):
    destination: Id | None


def candidates(user: User) -> dict[int, str]:
    """Their confirmed addresses, by destination."""
    unusable = [Destination.State.UNCONFIRMED, Destination.State.REMOVED]
    mailboxes = user.destinations.filter(kind="email").exclude(state__in=unusable).order_by("id")
    return {each.id: unseal(each.sealed_config)["address"] for each in mailboxes}


def address_of(user: User) -> str | None:
    return candidates(user).get(user.reset_address_id) if user.reset_address_id else None


def choose(user: User, choice: ResetChoice, address: str, now: datetime) -> None:
    sign_in.confirm(user, choice.password, address, now, "password")
    if choice.destination is not None and choice.destination not in candidates(user):
        raise InvalidError("destination", _("This address has not been confirmed yet."))
    user.reset_address_id = choice.destination
    user.save(update_fields=["reset_address"])

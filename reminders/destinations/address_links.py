"""Signed links that only the reader of a mailbox has: to confirm its address, or to stop mail."""

from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.utils.translation import gettext as _

from reminders.errors import NotFoundError

VALID_FOR = {"confirm": timedelta(days=3), "stop": timedelta(days=365)}


def make(purpose: str, destination_id: int, address: str) -> str:
    token = signing.dumps([destination_id, address], salt=f"address {purpose}")
    return f"{settings.BASE_URL}/address/{token}/{purpose}"


def read(purpose: str, token: str) -> tuple[int, str]:
    try:
        destination_id, address = signing.loads(
            token, salt=f"address {purpose}", max_age=VALID_FOR[purpose]
        )
    except (signing.BadSignature, KeyError):
        raise NotFoundError("token", _("This link has been used or has expired.")) from None
    return destination_id, address

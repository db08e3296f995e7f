"""Every process of an installation must hold the same secret key."""

from django.db import transaction
from django.utils.crypto import salted_hmac

from reminders.destinations import push_key
from reminders.models import Destination, Installation, LedgerEntry, User
from reminders.services import deliveries


def key_is_ours() -> bool:
    """The first process to ask leaves a fingerprint of its key for the others.

    It also makes the Web Push key, which is sealed under that one.
    """
    Installation.objects.get_or_create(id=Installation.ID)
    Installation.objects.filter(key_fingerprint="").update(key_fingerprint=_fingerprint())
    ours = Installation.objects.filter(key_fingerprint=_fingerprint()).exists()
    if ours:
        push_key.secret()
    return ours


@transaction.atomic
def adopt_key() -> int:
    """Goes on with a new key. Removes the destinations sealed under the old, and counts them."""
    if key_is_ours():
        return 0
    Installation.objects.update(key_fingerprint=_fingerprint(), sealed_push_key="")
    LedgerEntry.objects.all().delete()
    deliveries.cancel(deliveries.pending())
    sealed = Destination.objects.exclude(state=Destination.State.REMOVED)
    removed = sealed.update(state=Destination.State.REMOVED, sealed_config="")
    User.with_chats.filter(chat_of__isnull=False).delete()
    return removed


def _fingerprint() -> str:
    return salted_hmac("fingerprint", "", algorithm="sha256").hexdigest()

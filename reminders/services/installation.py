"""Every process of an installation must hold the same secret key."""

from django.db import transaction
from django.utils.crypto import salted_hmac

from reminders.models import Destination, Installation, LedgerEntry
from reminders.services import deliveries


def key_is_ours() -> bool:
    """The first process to ask leaves a fingerprint of its key for the others."""
    Installation.objects.get_or_create(id=Installation.ID)
    Installation.objects.filter(key_fingerprint="").update(key_fingerprint=_fingerprint())
    return Installation.objects.filter(key_fingerprint=_fingerprint()).exists()


@transaction.atomic
def adopt_key() -> int:
    """Goes on with a new key. Removes the destinations sealed under the old, and counts them."""
    if key_is_ours():
        return 0
    Installation.objects.update(key_fingerprint=_fingerprint())
    LedgerEntry.objects.all().delete()
    deliveries.cancel(deliveries.pending())
    sealed = Destination.objects.exclude(state=Destination.State.REMOVED)
    return sealed.update(state=Destination.State.REMOVED, sealed_config="")


def _fingerprint() -> str:
    return salted_hmac("fingerprint", "", algorithm="sha256").hexdigest()

"""What is forgotten of reminders. To-dos and their history never are."""

from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from reminders.models import (
    Change,
    ChangeSet,
    Delivery,
    Destination,
    Firing,
    Hold,
    Invitation,
    LedgerEntry,
    Notification,
    Occurrence,
    RateUse,
)
from reminders.services import deliveries, ledger
from reminders.services.pruning import KEPT_FOR


def expired(now: datetime) -> list[QuerySet[Any]]:
    old = now - KEPT_FOR
    # After long downtime an old message may still be waiting to go out.
    waiting = Exists(deliveries.pending().filter(notification=OuterRef("id")))
    named = Exists(Delivery.objects.filter(destination=OuterRef("id")))
    changed = Exists(Change.objects.filter(change_set=OuterRef("id")))
    settled = Exists(Occurrence.objects.filter(change_set=OuterRef("id")))
    return [
        LedgerEntry.objects.filter(created__lt=now - ledger.KEPT_FOR, open_until=None),
        Invitation.objects.filter(expires__lt=now),
        RateUse.objects.filter(rested_at__lt=old),
        Hold.objects.filter(until__lt=old),
        Firing.objects.filter(instant__lt=old),
        Notification.objects.filter(~waiting, id__lt=Notification.first_id_at(old)),
        Destination.objects.filter(~named, state=Destination.State.REMOVED, created__lt=old),
        # Their to-dos were erased.
        ChangeSet.objects.filter(~changed, ~settled, created__lt=old),
    ]

"""Holds deliveries to their services' rate limits, across all senders."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from cryptography.fernet import InvalidToken
from django.utils.crypto import salted_hmac

from reminders.destinations import TRANSPORTS
from reminders.engine.parcels import Parcel
from reminders.models import RateUse
from reminders.models.bulk import update_rows
from reminders.sealing import unseal

# How long to wait when another sender is counting against the same limit.
MOMENT = timedelta(milliseconds=50)


def too_soon(parcels: Sequence[Parcel], now: datetime) -> dict[int, datetime]:
    """By id, when those over a limit may go. The rest are counted as sent."""
    limited = [
        (each, _key(each), rate) for each in parcels if (rate := TRANSPORTS[each.transport].rate)
    ]
    if not limited:
        return {}
    keys = sorted({key for _, key, _ in limited})
    RateUse.objects.bulk_create(
        [RateUse(key=key, rested_at=now) for key in keys], ignore_conflicts=True
    )
    free = RateUse.objects.filter(key__in=keys).select_for_update(skip_locked=True)
    rested = dict(free.values_list("key", "rested_at"))
    # Those that must wait are spread over the coming turns, so that each is looked at about once.
    waiting, queue_end = {}, dict(rested)
    for parcel, key, rate in limited:
        if key not in rested:
            waiting[parcel.id] = now + MOMENT
            continue
        if rate.next_turn(rested[key]) <= now:
            rested[key] = rate.after_one(rested[key], now)
        else:
            waiting[parcel.id] = rate.next_turn(queue_end[key])
        queue_end[key] = rate.after_one(queue_end[key], now)
    update_rows(RateUse, [{"key": key, "rested_at": when} for key, when in rested.items()], ["key"])
    return waiting


def _key(parcel: Parcel) -> str:
    """One bot or topic has one limit, however many lists or people have added it."""
    try:
        config = unseal(parcel.sealed_config)
    except InvalidToken:
        return str(parcel.destination_id)  # Sending will report it; it must not stop the batch.
    place = TRANSPORTS[parcel.transport].shared_limit(config) or sorted(config.items())
    return salted_hmac("pace", str(place)).hexdigest()

"""Makes a keyed write happen once: a repeat, even a concurrent one, replays the first result."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from reminders.errors import ConflictError
from reminders.models import LedgerEntry, User
from reminders.sealing import digest, seal, unseal

KEPT_FOR = timedelta(days=7)


class Outcome(NamedTuple):
    result: Any
    replayed: bool


@transaction.atomic
def once(user: User, key: str, request: str, write: Callable[[], Any], now: datetime) -> Outcome:
    """The write and its entry commit together, so a write that was refused leaves the key free.

    The result is JSON, and is sealed because it may hold a secret that is shown once.
    """
    request_digest = digest(request)
    entry, is_new = LedgerEntry.objects.get_or_create(
        user=user, key=key, defaults={"request_digest": request_digest, "created": now}
    )
    if entry.request_digest != request_digest:
        raise ConflictError("Idempotency-Key", _("This key was used for a different request."))
    if not is_new:
        return Outcome(unseal(entry.sealed_result), replayed=True)
    result = write()
    entry.sealed_result = seal(result)
    entry.save(update_fields=["sealed_result"])
    return Outcome(result, replayed=False)

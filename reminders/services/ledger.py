"""Makes a keyed write happen once: a repeat, even a concurrent one, replays the first result."""

import time
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from reminders.errors import ConflictError, InvalidError
from reminders.models import LedgerEntry, User
from reminders.sealing import digest, seal, unseal

KEPT_FOR = timedelta(days=7)
LONGEST_KEY = 255
POLL_SECONDS = 0.05


class Outcome(NamedTuple):
    result: Any
    replayed: bool


def callers_key(key: str) -> str:
    """Checked, and prefixed so that it cannot meet one of our own."""
    if not (0 < len(key) <= LONGEST_KEY and key.isprintable()):
        message = _("A key is 1 to %s printable characters.") % LONGEST_KEY
        raise InvalidError("Idempotency-Key", message)
    return f"caller:{key}"


@transaction.atomic
def once(user: User, key: str, request: str, write: Callable[[], Any], now: datetime) -> Outcome:
    """The write and its entry commit together, so a write that was refused leaves the key free.

    The result is JSON, and is sealed because it may hold a secret that is shown once.
    """
    entry, is_new = _entry(user, key, request, {"created": now})
    if not is_new:
        return Outcome(unseal(entry.sealed_result), replayed=True)
    result = write()
    finish(entry, result)
    return Outcome(result, replayed=False)


class UnsettledError(Exception):
    """An outside effect under this key may or may not have happened."""


def begin(
    user: User, key: str, request: str, about: Any, now: datetime, until: datetime
) -> LedgerEntry | Outcome:
    """For an effect outside the database: the entry commits first, and is `finish`ed afterwards.

    A repeat waits for a call that is still running, and never runs it again.
    """
    defaults = {"created": now, "open_until": until, "about": about}
    give_up = time.monotonic() + (until - now).total_seconds()
    while True:
        entry, is_new = _entry(user, key, request, defaults)
        if is_new:
            return entry
        if entry.open_until is None:
            return Outcome(unseal(entry.sealed_result), replayed=True)
        if entry.open_until <= timezone.now() or time.monotonic() > give_up:
            raise UnsettledError
        time.sleep(POLL_SECONDS)


def finish(entry: LedgerEntry, result: Any) -> None:
    _stored(entry).update(sealed_result=seal(result), open_until=None)


def release(entry: LedgerEntry) -> None:
    """The effect certainly did not happen, so the key may be tried again."""
    _stored(entry).delete()


def leave_unsettled(entry: LedgerEntry) -> None:
    _stored(entry).update(open_until=entry.created)


def unsettled(now: datetime) -> QuerySet[LedgerEntry]:
    return LedgerEntry.objects.filter(open_until__lte=now).select_related("user").order_by("id")


def _stored(entry: LedgerEntry) -> QuerySet[LedgerEntry]:
    return LedgerEntry.objects.filter(id=entry.id)


def _entry(
    user: User, key: str, request: str, defaults: dict[str, Any]
) -> tuple[LedgerEntry, bool]:
    request_digest = digest(request)
    entry, is_new = LedgerEntry.objects.get_or_create(
        user=user, key=key, defaults={"request_digest": request_digest, **defaults}
    )
    if entry.request_digest != request_digest:
        raise ConflictError("Idempotency-Key", _("This key was used for a different request."))
    return entry, is_new

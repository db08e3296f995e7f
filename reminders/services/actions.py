"""Done and Snooze from inside a message, with no sign-in.

A link names one notification, one of its to-dos and the due value it had, under a signature.
"""

import hmac
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from uuid import UUID

from django.conf import settings
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from reminders.core.moments import Due, as_due, from_iso, spell
from reminders.errors import ConflictError, NotFoundError
from reminders.models import Notification, User
from reminders.services import ledger, progress, todo_views
from reminders.services.todo_views import TodoView

NAMES = ("done", "snooze")
# No longer than the ledger remembers a press.
VALID_FOR = ledger.KEPT_FOR


@dataclass(frozen=True)
class Link:
    user: User
    todo: TodoView
    notification_id: UUID
    # The due value, or for a series the occurrence, that the message was about.
    due: Due | None


def base_url(notification_id: UUID, todo_id: int, due: Due | None) -> str:
    """An action's name goes after this."""
    claim = f"{notification_id.hex}.{todo_id}.{_stamp(due)}"
    return f"{settings.BASE_URL}/act/{claim}.{_signature(claim)}/"


def read(token: str, now: datetime) -> Link:
    expired = NotFoundError("token", _("This link has been used or has expired."))
    claim, _dot, signature = token.rpartition(".")
    if not constant_time_compare(signature, _signature(claim)):
        raise expired
    notification_id, todo_id, stamp = claim.split(".")
    recent = Notification.objects.filter(created__gt=now - VALID_FOR, user__is_active=True)
    notification = recent.filter(id=notification_id).select_related("user").first()
    if notification is None:
        raise expired
    [todo] = todo_views.get(notification.user, [int(todo_id)], now)
    return Link(notification.user, todo, notification.id, from_iso(stamp) if stamp else None)


def perform(link: Link, name: str, now: datetime) -> None:
    """A second press does nothing."""

    def write() -> None:
        todo_id = int(link.todo.id)
        if not link.todo.repeat and as_due(link.todo.due, link.user.zone) != link.due:
            raise ConflictError("due", _("This to-do has been rescheduled since that reminder."))
        if name == "done":
            progress.complete(link.user, [todo_id], now, link.due)
        elif not link.todo.done:
            progress.snooze(link.user, [todo_id], None, now, link.due)

    key = f"action:{link.notification_id.hex}:{link.todo.id}:{name}"
    ledger.once(link.user, key, key, write, now)


def _stamp(due: Due | None) -> str:
    return (spell(due, UTC) or "").replace("+00:00", "Z").replace("-", "").replace(":", "")


def _signature(claim: str) -> str:
    return hmac.digest(_key(settings.SECRET_KEY), claim.encode(), "sha256")[:16].hex()


@lru_cache
def _key(secret_key: str) -> bytes:
    return salted_hmac("actions", "", secret=secret_key, algorithm="sha256").digest()

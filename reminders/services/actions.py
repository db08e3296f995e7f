"""Done and Snooze from inside a message, with no sign-in.

A link names one notification, one of its to-dos and the due value it had, under a signature.
"""

import hmac
import math
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from uuid import UUID

from django.conf import settings
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from reminders.core.moments import Due, from_iso, spell
from reminders.core.pacing import Rate
from reminders.errors import ConflictError, NotFoundError, ThrottledError
from reminders.models import Notification, Occurrence, Todo, User, Workday
from reminders.services import ledger, progress, todo_views
from reminders.services.deliveries import still_to_tell, told_by
from reminders.services.todo_views import TodoView
from reminders.wording import Subject

NAMES = ("done", "snooze")
# No longer than the ledger remembers a press.
VALID_FOR = ledger.KEPT_FOR
MOST_ON_A_PAGE = 100
# More than a person uses who goes through a whole page, coming back after each press.
RATE = Rate(burst=120, seconds=1)
MOST_COUNTED = 10_000


@dataclass(frozen=True)
class Link:
    user: User
    todo: TodoView
    notification_id: UUID
    # The due value, or for a series the occurrence, that the message was about.
    due: Due | None


@dataclass(frozen=True)
class Choice:
    todo: Subject
    # An action's name goes after this.
    path: str


@dataclass(frozen=True)
class Choices:
    """What can still be done about one notification."""

    user: User
    todos: list[Choice]
    more: int


@dataclass
class _Use:
    rested_at: datetime = datetime(2000, 1, 1, tzinfo=UTC)


def base_url(notification_id: UUID, todo_id: int, due: Due | None) -> str:
    """An action's name goes after this."""
    return settings.BASE_URL + _path(f"{notification_id.hex}.{todo_id}.{_stamp(due)}")


def page_url(notification_id: UUID) -> str:
    """A page with the buttons of all its to-dos."""
    return settings.BASE_URL + _path(notification_id.hex)


def admit(token: str, address: str, pressed: str | None, now: datetime) -> None:
    """Counts looks at one link from one address, and each of its buttons apart, with no query.

    So only a button that has been pressed already is ever refused, whoever floods the rest.
    """
    use = _use_of(_claim(token), address, pressed)
    if (turn := RATE.next_turn(use.rested_at)) > now:
        message = _("Too many requests. Wait a moment and try again.")
        raise ThrottledError("request", message, math.ceil((turn - now).total_seconds()))
    use.rested_at = RATE.after_one(use.rested_at, now)


def read(token: str, now: datetime) -> Link:
    notification, (todo_id, stamp) = _verified(token, 2, now)
    [todo] = todo_views.get(notification.user, [int(todo_id)], now)
    due = from_iso(stamp) if stamp else None
    return Link(notification.user, todo, notification.id, due)


def choices(token: str, now: datetime) -> Choices:
    notification, _nothing = _verified(token, 0, now)
    [left] = still_to_tell([told_by(notification)._replace(replaced=None)])
    # One that began to repeat since would show an occurrence that the message was not about.
    todos = [
        each
        for each in left
        if not each.repeats or str(each.id) in (notification.occurrences or {})
    ]
    shown = [
        Choice(todo, _path(f"{notification.id.hex}.{todo.id}.{_stamp(todo.due)}"))
        for todo in todos[:MOST_ON_A_PAGE]
    ]
    return Choices(notification.user, shown, len(todos) - len(shown) + notification.unlisted)


def perform(link: Link, name: str, now: datetime) -> None:
    """A second press does nothing."""

    def write() -> None:
        todo_id = int(link.todo.id)
        if not (is_open(link) or _was_settled(link)):
            raise ConflictError("due", _("This to-do has been rescheduled since that reminder."))
        if name == "done":
            progress.complete(link.user, [todo_id], now, link.due)
        elif not link.todo.done:
            progress.snooze(link.user, [todo_id], None, now, link.due)

    key = f"action:{link.notification_id.hex}:{link.todo.id}:{name}"
    ledger.once(link.user, key, key, write, now)


def is_open(link: Link) -> bool:
    """Whether what the link means is still to be done."""
    todo = Todo.objects.get(id=int(link.todo.id))
    course = todo.course(Workday.needed_by([todo.repeat]))
    # A link from before a to-do had a date means no occurrence of it.
    stands = link.due is not None and course.includes(link.due) if course else todo.due == link.due
    return stands and todo.is_open


def _was_settled(link: Link) -> bool:
    todo = link.todo
    if todo.done or not todo.repeat:
        return todo.done
    settled = Occurrence.objects.filter(todo=int(todo.id), due=spell(link.due, UTC) or "")
    return settled.exists()


def _verified(token: str, parts: int, now: datetime) -> tuple[Notification, list[str]]:
    notification_id, *rest = _claim(token).split(".")
    if len(rest) == parts:
        recent = Notification.objects.filter(created__gt=now - VALID_FOR, user__is_active=True)
        if found := recent.filter(id=notification_id).select_related("user").first():
            return found, rest
    raise _spent_link()


def _claim(token: str) -> str:
    claim, _dot, signature = token.rpartition(".")
    if not constant_time_compare(signature, _signature(claim)):
        raise _spent_link()
    return claim


def _spent_link() -> NotFoundError:
    return NotFoundError("token", _("This link has been used or has expired."))


@lru_cache(MOST_COUNTED)
def _use_of(claim: str, address: str, pressed: str | None) -> _Use:
    return _Use()


def _path(claim: str) -> str:
    return f"/act/{claim}.{_signature(claim)}/"


def _stamp(due: Due | None) -> str:
    return (spell(due, UTC) or "").replace("+00:00", "Z").replace("-", "").replace(":", "")


def _signature(claim: str) -> str:
    return hmac.digest(_key(settings.SECRET_KEY), claim.encode(), "sha256")[:16].hex()


@lru_cache
def _key(secret_key: str) -> bytes:
    return salted_hmac("actions", "", secret=secret_key, algorithm="sha256").digest()

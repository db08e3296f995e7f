"""How much one person may ask for and keep.

Each process counts in its own memory, so a request costs no query and needs no Redis.
"""

import math
import threading
from collections import Counter
from time import monotonic
from typing import Literal

from django.conf import settings
from django.db.models import Max
from django.utils import translation
from django.utils.translation import gettext as _

from reminders.core import limits
from reminders.errors import QuotaError, ThrottledError
from reminders.models import Todo, User

# Counted apart, so that a runaway script leaves its person the page on which to revoke it.
# A "link" is whoever holds a secret address of theirs and is not signed in.
Asker = Literal["browser", "program", "link"]

TODOS_BETWEEN_COUNTS = 10_000

_lock = threading.Lock()
# When a whole minute's requests would be allowed again.
_rested_at: dict[tuple[int, Asker], float] = {}
_room_for_todos: Counter[int] = Counter()


def admit_request(user: User, asker: Asker) -> None:
    """A minute's requests may come at once. A refused one is not counted."""
    with _lock:
        now = monotonic()
        owed = max(_rested_at.get((user.id, asker), now) - now, 0) + 60 / settings.REQUESTS_A_MINUTE
        if owed <= 60:
            _rested_at[user.id, asker] = now + owed
            return
    with translation.override(user.language):
        message = _("Too many requests. Wait a moment and try again.")
    raise ThrottledError("request", message, math.ceil(owed - 60))


def has_room_for(user: User, count: int) -> bool:
    highest_id = Todo.objects.aggregate(highest=Max("id"))["highest"] or 0
    return highest_id + count <= limits.TODOS or count <= _room_left(user)


def admit_todos(user: User, count: int, highest_id: int) -> None:
    """Call it before storing new to-dos. It counts the person's old ones only now and then."""
    if highest_id <= limits.TODOS:
        return  # The whole installation has fewer.
    if _room_for_todos[user.id] < count:
        room = _room_left(user)
        if room < count:
            message = _("You may keep %(limit)s to-dos. Erase some from the trash first.")
            raise QuotaError("todos", message % {"limit": limits.TODOS})
        _room_for_todos[user.id] = min(room, count + TODOS_BETWEEN_COUNTS)
    _room_for_todos[user.id] -= count


def forget() -> None:
    _rested_at.clear()
    _room_for_todos.clear()


def _room_left(user: User) -> int:
    return limits.TODOS - Todo.objects.filter(creator=user).count()

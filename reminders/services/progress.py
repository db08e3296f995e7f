"""Ticking, reopening and snoozing."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from reminders.core.moments import GRACE, Due, as_due, instant, instant_on
from reminders.errors import InvalidError
from reminders.models import Role, User
from reminders.services import subtasks
from reminders.services.drafts import Draft
from reminders.services.editing import Edit, editing

SNOOZE_BUTTON = timedelta(minutes=10)


def complete(user: User, ids: Collection[int], now: datetime, due: Due | None = None) -> None:
    """With `due`, only a to-do that is still due then is finished."""
    meant = as_due(due, user.zone)
    with editing(user, now) as edit:
        drafts = edit.open(ids, Role.EDITOR)
        finish(edit, [draft for draft in drafts if meant in (None, draft.todo.due)])


def reopen(user: User, ids: Collection[int], now: datetime) -> None:
    with editing(user, now) as edit:
        unfinish(edit, edit.open(ids, Role.EDITOR))


def snooze(user: User, ids: Collection[int], until: Due | None, now: datetime) -> None:
    """Moves the person's own reminder, never the due date."""
    if until is None:
        when = (now + SNOOZE_BUTTON).replace(microsecond=0)
    elif isinstance(until, datetime):
        when = instant(until, user.zone)
    else:
        when = instant_on(until, user.morning, user.zone)
    with editing(user, now) as edit:
        for draft in edit.open(ids, Role.VIEWER):
            if when < now - GRACE:
                raise InvalidError("until", _("That time has passed."))
            if not draft.todo.is_open:
                raise InvalidError("id", _("This to-do is already done."))
            draft.mine.snoozed_until = when
            draft.mine.muted = False


def finish(edit: Edit, drafts: Sequence[Draft]) -> None:
    for draft, _top in subtasks.with_descendants(edit, [d for d in drafts if d.todo.is_open]):
        if draft.todo.is_open:
            draft.todo.done_at = edit.now


def unfinish(edit: Edit, drafts: Sequence[Draft]) -> None:
    """Also reopens the subtasks that were finished along with each, and its parents."""
    done = [draft for draft in drafts if draft.todo.done_at]
    family = subtasks.with_descendants(edit, done)
    together = [draft for draft, top in family if draft.todo.done_at == top.todo.done_at]
    for draft in together + subtasks.ancestors(edit, done):
        draft.todo.done_at = None

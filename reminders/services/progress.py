"""Ticking, skipping, reopening and snoozing."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from reminders.core.moments import GRACE, Due, as_due, instant_of, instant_on, local_day
from reminders.errors import InvalidError
from reminders.models import Role, User
from reminders.services import occurrences, subtasks, ticks
from reminders.services.drafts import Draft
from reminders.services.editing import Edit, editing

SNOOZE_BUTTON = timedelta(minutes=10)


def complete(user: User, ids: Collection[int], now: datetime, due: Due | None = None) -> set[int]:
    """With `due`, only that occurrence is finished. Gives the ids of those that were."""
    with editing(user, now) as edit:
        return finish(edit, edit.open(ids, Role.EDITOR), as_due(due, user.zone))


def skip(user: User, ids: Collection[int], now: datetime, due: Due | None = None) -> set[int]:
    """Passes over the occurrence that a tick would finish."""
    with editing(user, now) as edit:
        drafts = edit.open(ids, Role.EDITOR)
        if not all(draft.todo.repeat for draft in drafts):
            raise InvalidError("repeat", _("This to-do does not repeat."))
        return finish(edit, drafts, as_due(due, user.zone), skipping=True)


def reopen(user: User, ids: Collection[int], now: datetime) -> set[int]:
    """For a series this takes back its last tick or skip."""
    with editing(user, now) as edit:
        drafts = edit.open(ids, Role.EDITOR)
        ticks.take_back_last(edit, [d for d in drafts if d.todo.repeat and d.todo.is_open])
        unfinish(edit, drafts)
        return {draft.todo.id for draft in drafts if draft.changes()}


def snooze(
    user: User, ids: Collection[int], until: Due | None, now: datetime, meant: Due | None = None
) -> None:
    """Moves the person's own reminder, never the due date. A settled `meant` snoozes nothing."""
    if until is None:
        when = (now + SNOOZE_BUTTON).replace(microsecond=0)
    else:
        when = instant_of(until, user.morning, user.zone)
    with editing(user, now) as edit:
        for draft in edit.open(ids, Role.VIEWER):
            if when < now - GRACE:
                raise InvalidError("until", _("That time has passed."))
            if not draft.todo.is_open:
                raise InvalidError("id", _("This to-do is already done."))
            if draft.todo.paused:
                raise InvalidError("id", _("This to-do is paused."))
            course = draft.todo.course(edit.workdays) if meant else None
            if meant and course and not course.includes(meant):
                continue
            draft.mine.snoozed_until = when
            draft.mine.muted = False


def finish(
    edit: Edit, drafts: Sequence[Draft], meant: Due | None = None, *, skipping: bool = False
) -> set[int]:
    """A series goes on to its next occurrence; anything else closes with its subtasks."""
    closing, days_on = [], {}
    for draft in (each for each in drafts if each.todo.is_open):
        course = draft.todo.course(edit.workdays) if draft.todo.repeat else None
        if course is None:
            closing += [draft] if meant in (None, draft.todo.due) else []
        elif meant is None or course.includes(meant):
            occurrence = meant or course.current(edit.now, edit.user.zone)
            if rest := occurrences.settle(edit, draft, course, occurrence, skipping=skipping):
                days_on[draft] = local_day(rest.due, rest.zone) - local_day(course.slot, rest.zone)
            else:
                closing.append(draft)
    _start_subtasks_again(edit, days_on)
    for draft, _top in subtasks.with_descendants(edit, closing):
        if draft.todo.is_open:
            draft.todo.done_at = edit.now
    return {draft.todo.id for draft in (*closing, *days_on)}


def unfinish(edit: Edit, drafts: Sequence[Draft]) -> None:
    """Also reopens the subtasks that were finished along with each, and its parents."""
    done = [draft for draft in drafts if draft.todo.done_at]
    ticks.take_back_last(edit, [draft for draft in done if draft.todo.repeat])
    family = subtasks.with_descendants(edit, done)
    together = [draft for draft, top in family if draft.todo.done_at == top.todo.done_at]
    for draft in together:
        draft.todo.done_at = None
    reopen_parents(edit, done)


def reopen_parents(edit: Edit, drafts: Iterable[Draft]) -> None:
    """Of those that are open: a to-do with a step left to take is not done."""
    above = subtasks.ancestors(edit, [draft for draft in drafts if draft.todo.is_open])
    done = [parent for parent in above if parent.todo.done_at]
    ticks.take_back_last(edit, [each for each in done if each.todo.repeat], with_subtasks=False)
    for parent in done:
        parent.todo.done_at = None


def _start_subtasks_again(edit: Edit, days_on: Mapping[Draft, timedelta]) -> None:
    """They reopen, and those with a date of their own move on as far as their parent did."""
    for draft, top in subtasks.with_descendants(edit, list(days_on)):
        todo = draft.todo
        if draft is top or todo.deleted_at or todo.repeat:
            continue
        todo.done_at = None
        if todo.due_date:
            day, zone = todo.due_date + days_on[top], ZoneInfo(todo.timezone)
            due = day if todo.due_time is None else instant_on(day, todo.due_time, zone)
            todo.set_due(due, todo.timezone)

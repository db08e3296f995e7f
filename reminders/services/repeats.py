"""Setting a to-do's due value and repeat, and moving or pausing a series."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Q
from django.utils.translation import gettext as _

from reminders.core.moments import (
    FIRST_YEAR,
    LAST_YEAR,
    Due,
    as_due,
    keeping_time,
    local_day,
)
from reminders.core.recurrence import RuleError
from reminders.core.repeating import Course, Repeat, parse_rule
from reminders.errors import InvalidError
from reminders.models import Role, User
from reminders.services import occurrences
from reminders.services.drafts import Draft
from reminders.services.editing import Edit, editing
from reminders.services.inputs import year_out_of_range
from reminders.services.todo_inputs import TodoFields


def set_timing(edit: Edit, draft: Draft, fields: TodoFields) -> None:
    """A new due value or rule starts the series afresh from there. `move` does not."""
    todo, user = draft.todo, edit.user
    old = todo.course(edit.workdays) if todo.repeat else None
    due = as_due(fields.due, user.zone) if fields.given("due") else todo.due
    if due and not FIRST_YEAR <= local_day(due, user.zone).year <= LAST_YEAR:
        raise InvalidError("due", year_out_of_range())
    repeat = _asked_repeat(fields, old, user)
    if repeat is None:
        if fields.paused:
            raise InvalidError("paused", _("This to-do does not repeat."))
        todo.repeat, todo.paused = None, False
        if due != todo.due:
            todo.set_due(due, user.timezone)
        return
    if old and due is None and not fields.given("repeat"):
        raise InvalidError("due", _("A repeating to-do needs a date. Remove the repeat first."))
    if old and due == old.due and _same_occurrences(repeat, old.repeat):
        todo.repeat = repeat.as_json()
    elif old and due and _only_a_new_time(old, repeat, due):
        todo.set_course(replace(old, repeat=repeat).retimed(due))
    else:
        if old and repeat.rule == old.repeat.rule:
            repeat = replace(repeat, spent=old.count_used())
        todo.set_course(_begin(edit, repeat, due, fields.due))
    if fields.given("paused"):
        _set_paused(edit, draft, fields.paused)


def move(user: User, moves: Mapping[int, Due], now: datetime) -> None:
    """Moves one occurrence of each, leaving a series as it is. A date keeps the time of day."""
    with editing(user, now) as edit:
        for draft in edit.open(moves, Role.EDITOR):
            todo, to = draft.todo, moves[draft.todo.id]
            course = todo.course(edit.workdays) if todo.repeat else None
            if course:
                course = occurrences.catch_up(draft, course, _to_move(edit, course, to))
                due = keeping_time(to, course.due, user.zone)
                todo.set_course(course if due == course.due else course.moved(due))
            elif (due := keeping_time(to, todo.due, user.zone)) != todo.due:
                todo.set_due(due, user.timezone)


def follow_owner(edit: Edit, old_zone: str) -> None:
    """The person's own series keep their wall-clock times in their new zone, unless pinned."""
    user = edit.user
    theirs = Q(assignee=user) | Q(assignee__isnull=True, creator=user)
    for draft in edit.include(edit.access.todos_and_trash().filter(theirs, repeat__isnull=False)):
        course = draft.todo.course(edit.workdays)
        assert course
        # One that a teammate set up may be on other clocks than the person's old ones.
        as_they_saw_it = course.seen_from(old_zone)
        if as_they_saw_it and not (course.repeat.pinned or course.rule.counts_real_time):
            draft.todo.set_course(as_they_saw_it.in_zone(user.timezone))
            draft.left_zone = as_they_saw_it.zone


def _to_move(edit: Edit, course: Course, to: Due) -> Due:
    """The occurrence that a tick would finish, or the coming one if that is today's and meant."""
    zone = edit.user.zone
    current, coming = course.current(edit.now, zone), course.after(edit.now)
    today = local_day(edit.now, zone)
    todays_is_ahead = coming and local_day(current, zone) < local_day(coming, zone) == today
    is_meant = local_day(keeping_time(to, None, zone), zone) >= today
    return coming if coming and todays_is_ahead and is_meant else current


def _asked_repeat(fields: TodoFields, old: Course | None, user: User) -> Repeat | None:
    rule = fields.repeat if fields.given("repeat") else old.repeat.rule if old else None
    if rule is None:
        return None
    repeat = old.repeat if old else Repeat(rule, anchor="", timezone=user.timezone)
    if rule != repeat.rule:
        repeat = replace(repeat, rule=rule, spent=0)
    if fields.given("repeat_from"):
        repeat = replace(repeat, from_completion=fields.repeat_from == "completion")
    if fields.repeat_zone:
        repeat = replace(repeat, pinned=True, timezone=fields.repeat_zone)
    elif fields.given("repeat_zone") and repeat.pinned:
        repeat = replace(repeat, pinned=False, timezone=user.timezone)
    return repeat


def _same_occurrences(asked: Repeat, stored: Repeat) -> bool:
    return replace(asked, pinned=stored.pinned) == stored


def _only_a_new_time(old: Course, asked: Repeat, due: Due) -> bool:
    same_day = local_day(due, old.zone) == local_day(old.slot, old.zone)
    return same_day and _same_occurrences(asked, old.repeat) and not old.rule.needs_time


def _begin(edit: Edit, repeat: Repeat, due: Due | None, typed: Due | None) -> Course:
    """With no due value, from now. `typed` keeps a time that the clocks skip on the first day."""
    zone, rule = ZoneInfo(repeat.timezone), parse_rule(repeat.rule)
    start = due or local_day(edit.now, zone)
    if rule.needs_time and start == local_day(edit.now, zone):
        start = edit.now.replace(second=0, microsecond=0) + timedelta(minutes=1)
    if isinstance(typed, datetime) and not typed.tzinfo and zone == edit.user.zone:
        start = typed
    elif isinstance(start, datetime):
        start = start.astimezone(zone).replace(tzinfo=None)
    keep_start = isinstance(typed, datetime) if rule.needs_time else due is not None
    try:
        return Course.begin(start, repeat, edit.workdays, keep_start=keep_start)
    except RuleError as error:
        raise InvalidError("repeat", error.message(edit.user.language)) from None


def _set_paused(edit: Edit, draft: Draft, paused: bool) -> None:
    """A series resumes at its next occurrence; what fell in the pause was not missed."""
    todo, course = draft.todo, draft.todo.course(edit.workdays)
    assert course
    if paused == todo.paused:
        return
    todo.paused = paused
    passed = course.passed_by(edit.now, edit.user.zone)
    if paused:
        coming = course.after(passed) if course.is_behind(passed) else None
        todo.set_course(occurrences.catch_up(draft, course, coming) if coming else course)
    elif course.is_behind(passed) and (rest := course.resumed(passed)):
        todo.set_course(rest)
    elif course.is_behind(passed):
        todo.done_at = todo.done_at or edit.now  # It ended during the pause.

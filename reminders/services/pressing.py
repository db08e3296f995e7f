"""The few to-dos that most need a person's attention now. Every tool call asks, so it is SQL."""

from collections import Counter
from collections.abc import Collection
from datetime import UTC, date, datetime, timedelta
from typing import Any, NamedTuple

import orjson
from django.db import connection

from reminders.core.moments import Due, is_overdue
from reminders.core.repeating import course_of
from reminders.core.timing import PRIORITY_HORIZON, URGENT_ABOVE
from reminders.models import Role, User, Workday
from reminders.models.prepared import read_prepared
from reminders.wording import Subject

DUE_SOON = timedelta(days=1)
UNBLOCKED_LATELY = timedelta(days=2)
KINDS = ("overdue", "soon", "priority", "unblocked")

# Each branch reads the top of one partial index, so the cost does not grow with the to-dos.
_HEARD = "user_id = %(user)s AND active AND (snoozed_until IS NULL OR snoozed_until <= %(now)s)"
_CANDIDATES = f"""
    SELECT kind, id, title, priority, due_order, due_at IS NOT NULL, due_date, repeat, (
        SELECT role FROM reminders_membership AS member
        WHERE member.list_id = reminders_todo.list_id AND member.user_id = %(user)s
    )
    FROM reminders_todo JOIN (
        SELECT * FROM (
            SELECT 0 AS kind, todo_id FROM reminders_reminder
            WHERE {_HEARD} AND due_order < %(second)s ORDER BY due_order DESC LIMIT {{most}}
        ) AS overdue UNION ALL SELECT * FROM (
            SELECT 1, todo_id FROM reminders_reminder
            WHERE {_HEARD} AND due_order BETWEEN %(second)s AND %(soon)s
            ORDER BY due_order LIMIT {{most}}
        ) AS soon UNION ALL SELECT * FROM (
            SELECT 2, todo_id FROM reminders_reminder
            WHERE {_HEARD} AND priority > {URGENT_ABOVE} AND COALESCE(due_order, 0) <= %(horizon)s
            ORDER BY priority DESC LIMIT {{most}}
        ) AS urgent UNION ALL SELECT * FROM (
            SELECT 3, todo_id FROM reminders_reminder AS freed
            WHERE user_id = %(user)s AND kind = 'unblocked' AND planned_at > %(lately)s AND (
                SELECT TRUE FROM reminders_reminder WHERE {_HEARD} AND todo_id = freed.todo_id
            ) ORDER BY planned_at DESC LIMIT {{most}}
        ) AS unblocked
    ) AS found ON id = todo_id
    WHERE kind < 2 OR (
        SELECT COUNT(*) FROM reminders_dependency AS waits WHERE waits.todo_id = found.todo_id AND (
            SELECT COALESCE(done_at, deleted_at) FROM reminders_todo WHERE id = blocker_id
        ) IS NULL
    ) = 0
    ORDER BY kind, priority DESC, due_order, id
"""


class Pressing(NamedTuple):
    kind: str
    todo: Subject


def most_pressing(user: User, now: datetime, most: int, skip: Collection[int]) -> list[Pressing]:
    """One of each kind before a second of any, and each to-do once."""
    as_stored = connection.ops.adapt_datetimefield_value
    values = {
        "user": user.id,
        "now": as_stored(now),
        "lately": as_stored(now - UNBLOCKED_LATELY),
        "second": int(now.timestamp()),
        "soon": int((now + DUE_SOON).timestamp()),
        "horizon": int((now + PRIORITY_HORIZON).timestamp()),
    }
    candidates = read_prepared(_CANDIDATES.format(most=most + len(skip)), values)
    rows = [row for row in candidates if row[1] not in skip]
    # Being newly unblocked is news, where the other kinds would be true of it tomorrow too.
    unblocked = {row[1] for row in rows if KINDS[row[0]] == "unblocked"}
    placed: dict[int, tuple[int, int, tuple[Any, ...]]] = {}
    taken: Counter[int] = Counter()
    for row in rows:
        kind, todo_id = row[:2]
        if todo_id not in placed and (todo_id in unblocked) == (KINDS[kind] == "unblocked"):
            placed[todo_id] = (taken[kind], kind, row)
            taken[kind] += 1
    return [_pressing(user, now, *row) for *_, row in sorted(placed.values())[:most]]


def _pressing(
    user: User,
    now: datetime,
    kind: int,
    todo_id: int,
    title: str,
    priority: int,
    due_order: int,
    timed: bool,
    day: object,
    stored_repeat: str | None,
    role: str | None,
) -> Pressing:
    due: Due | None = date.fromisoformat(str(day)) if day else None
    if timed:
        due = datetime.fromtimestamp(due_order, UTC)
    repeat = orjson.loads(stored_repeat or "null")
    if course := course_of(due, repeat, Workday.needed_by([repeat])):
        due = course.current(now, user.zone)
    name = KINDS[kind]
    if name in ("overdue", "soon"):
        name = "overdue" if is_overdue(due, user.zone, now) else "soon"
    todo = Subject(
        todo_id, title, priority, due, repeats=bool(course), may_finish=role != Role.VIEWER
    )
    return Pressing(name, todo)

"""A month's calendar: the first few to-dos of each day, however many there are."""

from calendar import Calendar
from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from django.db import connection

from reminders.core.moments import local_day, localised, sort_key
from reminders.models import Todo
from reminders.services import forecast
from reminders.services.access import Access
from reminders.services.entries import Entry
from reminders.services.finding import ZONE_SPREAD, bounds

SHOWN_IN_A_DAY = 3

# One of these for each day. Building as many with the ORM takes longer than the whole page.
_TOP_OF_A_DAY = """
    SELECT id FROM (
        SELECT id FROM reminders_todo
        WHERE list_id IN ({lists}) AND done_at IS NULL AND deleted_at IS NULL AND NOT paused
        AND due_order BETWEEN %s AND %s
        AND CASE WHEN due_at IS NULL THEN due_date = %s ELSE due_order BETWEEN %s AND %s END
        ORDER BY due_order, id LIMIT {most}
    ) AS day
"""


class Day(NamedTuple):
    date: date
    entries: list[Entry]
    has_more: bool


def weeks_of(access: Access, month: date, now: datetime) -> list[list[Day]]:
    """Whole weeks, from Monday. A day's own to-dos get its places before later occurrences do."""
    weeks, zone = Calendar().monthdatescalendar(month.year, month.month), access.user.zone
    days = [day for week in weeks for day in week]
    todos = Todo.objects.filter(id__in=_top_ids(access, days))
    own, later = defaultdict(list), forecast.by_day(access, days[0], days[-1], now)
    for todo_id, title, priority, list_id, due_at, due_date in todos.order_by(
        "due_order", "id"
    ).values_list("id", "title", "priority", "list", "due_at", "due_date"):
        if due := localised(due_at or due_date, zone):
            own[local_day(due, zone)].append(Entry(todo_id, title, priority, list_id, due))

    def cell(day: date) -> Day:
        entries = own[day] + later[day]
        shown = sorted(entries[:SHOWN_IN_A_DAY], key=lambda entry: sort_key(entry.due, zone))
        return Day(day, shown, len(entries) > SHOWN_IN_A_DAY)

    return [[cell(day) for day in week] for week in weeks]


def _top_ids(access: Access, days: Sequence[date]) -> list[int]:
    one = _TOP_OF_A_DAY.format(lists=", ".join(map(str, access.roles)), most=SHOWN_IN_A_DAY + 1)
    spread = int(ZONE_SPREAD.total_seconds())
    values: list[int | str] = []
    for day in days:
        start, end = (int(each.timestamp()) for each in bounds(day, access.user))
        values += [end - spread, end + spread, day.isoformat(), start, end - 1]
    with connection.cursor() as cursor:
        cursor.execute(" UNION ALL ".join([one] * len(days)), values)
        return [row[0] for row in cursor.fetchall()]

"""The days on which open series will come round again."""

from collections import defaultdict
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from reminders.core.moments import Due, instant_on, local_day
from reminders.core.repeating import Course, Repeat
from reminders.models import Workday
from reminders.models.todos import RUNNING_SERIES
from reminders.services.access import Access
from reminders.services.entries import Entry
from reminders.services.finding import ZONE_SPREAD, bounds

# Those that are due soonest. No index can hold a rule's dates, so each has to be worked out.
MOST_SERIES = 200
DAY = timedelta(days=1)


def by_day(
    access: Access, first: date, last: date, now: datetime
) -> defaultdict[date, list[Entry]]:
    """Each series once a day at most, after its due value and not before today."""
    zone = access.user.zone
    first = max(first, local_day(now, zone))
    _start, end = bounds(last, access.user)
    begun = access.todos().filter(RUNNING_SERIES, due_order__lte=(end + ZONE_SPREAD).timestamp())
    columns = ("id", "title", "priority", "list_id", "due_at", "due_date", "repeat")
    rows = begun.order_by("due_order", "id").values_list(*columns, named=True)[:MOST_SERIES]
    workdays = frozenset(Workday.needed_by(row.repeat for row in rows).items())
    found = defaultdict(list)
    for row in rows:
        due, repeat = row.due_at or row.due_date, Repeat(**row.repeat)
        for day, later in _one_a_day(due, repeat, workdays, first, last, zone):
            found[day].append(Entry(row.id, row.title, row.priority, row.list_id, later, True))
    return found


# An open page asks again after every change, and nearly all series are then as they were.
@lru_cache(maxsize=2048)
def _one_a_day(
    due: Due,
    repeat: Repeat,
    workdays: frozenset[tuple[date, bool]],
    first: date,
    last: date,
    zone: ZoneInfo,
) -> list[tuple[date, Due]]:
    course, day = Course(due, repeat, dict(workdays)), max(first - DAY, local_day(due, zone))
    found: list[tuple[date, Due]] = []
    while later := course.after(instant_on(day, time.max, zone) if course.timed else day):
        if (day := local_day(later, zone)) > last:
            break
        found.append((day, later.astimezone(zone) if isinstance(later, datetime) else later))
    return found

"""iCalendar to-dos (RFC 5545), for other to-do apps."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from reminders.core.moments import local_day
from reminders.core.repeating import Course
from reminders.core.timing import AT_DUE_TIME
from reminders.exchange.exporting import ics_lines, rrules
from reminders.exchange.exporting.holdings import Exported, Holdings
from reminders.exchange.exporting.ics_lines import text, utc, when
from reminders.models import User
from reminders.wording.repeats import in_words

# By our priority. There 1 is the highest, 5 is medium and 0 is none.
PRIORITIES = (0, 9, 9, 9, 6, 5, 4, 3, 2, 1, 1)
MOST_LISTED_DATES = 100
LISTED_AHEAD = timedelta(days=3653)


def write(holdings: Holdings, now: datetime) -> Iterator[bytes]:
    todos, names = holdings.access.todos(), holdings.access.names
    yield ics_lines.opening(todos, now)
    stamp = f"DTSTAMP:{utc(now)}"
    for items in holdings.batches(todos):
        yield ics_lines.encode(
            line
            for item in items
            for line in (
                "BEGIN:VTODO",
                stamp,
                *_facts(item, names[item.row.list_id]),
                *_timing(item, holdings.user, now),
                *_alarms(item, holdings.user),
                "END:VTODO",
            )
        )
    yield ics_lines.CLOSING


def _facts(item: Exported, list_name: str) -> Iterator[str]:
    row = item.row
    yield f"UID:{item.key}"
    yield f"CREATED:{utc(row.created)}"
    yield f"SEQUENCE:{row.version}"
    yield f"SUMMARY:{text(row.title)}"
    yield f"X-TODO-AI-LIST:{text(list_name)}"
    yield f"STATUS:{'COMPLETED' if row.done_at else 'NEEDS-ACTION'}"
    if row.done_at:
        yield f"COMPLETED:{utc(row.done_at)}"
    if row.notes:
        yield f"DESCRIPTION:{text(row.notes)}"
    if row.priority:
        yield f"PRIORITY:{PRIORITIES[row.priority]}"
    if item.tags:
        yield f"CATEGORIES:{','.join(map(text, item.tags))}"
    if item.parent:
        yield f"RELATED-TO;RELTYPE=PARENT:{item.parent}"
    for blocker in item.blocked_by:
        yield f"RELATED-TO;RELTYPE=DEPENDS-ON:{blocker}"


def _timing(item: Exported, user: User, now: datetime) -> Iterator[str]:
    course = item.course
    if course is None:
        yield from [when("DUE", item.due)] if item.due else []
        return
    # Elsewhere only a series that starts in UTC ignores clock changes.
    zone = None if course.rule.counts_real_time else course.zone
    yield when("DUE", course.due, zone)
    yield f"COMMENT:{text(in_words(course.repeat, user.language))}"
    yield f"X-TODO-AI-REPEAT:{rrules.from_here(course)}"
    if course.repeat.from_completion:
        yield "X-TODO-AI-REPEAT-FROM:completion"
    elif not item.row.done_at and course.after(course.due):
        yield when("DTSTART", course.due, zone)
        yield from _later_occurrences(course, now)


def _later_occurrences(course: Course, now: datetime) -> Iterator[str]:
    if rule := rrules.standard(course):
        yield f"RRULE:{rule}"
        return
    last_day = max(local_day(course.due, course.zone), now.date()) + LISTED_AHEAD
    for due in rrules.coming(course, course.due, MOST_LISTED_DATES, last_day):
        yield when("RDATE", due, course.zone)


def _alarms(item: Exported, user: User) -> Iterator[str]:
    """The person's own. A date's leads count from their morning, and its DUE is its midnight."""
    mine = item.mine
    if mine.muted or item.row.paused or item.row.done_at:
        return
    timed = isinstance(item.due, datetime)
    morning = 0 if timed else user.morning.hour * 60 + user.morning.minute
    for rule in AT_DUE_TIME if mine.rules is None and mine.active else mine.rules or ():
        if "at" in rule:
            trigger = f"TRIGGER;VALUE=DATE-TIME:{utc(datetime.fromisoformat(rule['at']))}"
        elif item.due:
            minutes = morning - rule["before_minutes"]
            trigger = f"TRIGGER;RELATED=END:{'-' if minutes < 0 else ''}PT{abs(minutes)}M"
        else:
            continue
        yield from ("BEGIN:VALARM", "ACTION:DISPLAY", trigger)
        yield from (f"DESCRIPTION:{text(item.row.title)}", "END:VALARM")

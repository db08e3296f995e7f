"""What is coming up, as events: calendars that subscribe to a feed do not show to-dos."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Q

from reminders.core.moments import Due, local_day
from reminders.core.recurrence import Rule
from reminders.core.repeating import Course
from reminders.exchange.exporting import ics_lines, rrules
from reminders.exchange.exporting.holdings import Exported, Holdings
from reminders.exchange.exporting.ics_lines import text, utc, when
from reminders.models import User
from reminders.models.todos import OPEN

HEADING = (
    "METHOD:PUBLISH",
    "X-WR-CALNAME:Todo AI",
    "REFRESH-INTERVAL;VALUE=DURATION:PT1H",
    "X-PUBLISHED-TTL:PT1H",
)
LENGTH = timedelta(minutes=30)
DAY = timedelta(days=1)
MOST_LISTED = 100
LISTED_AHEAD = timedelta(days=731)


def write(user: User, now: datetime) -> Iterator[bytes]:
    holdings = Holdings(user)
    theirs = Q(assignee=None) | Q(assignee=user)
    todos = holdings.access.todos().filter(OPEN, theirs, paused=False, due_date__isnull=False)
    yield ics_lines.opening(todos, now, *HEADING)
    for items in holdings.batches(todos):
        yield ics_lines.encode(line for item in items for line in _events(item, holdings, now))
    yield ics_lines.CLOSING


def _events(item: Exported, holdings: Holdings, now: datetime) -> Iterator[str]:
    list_name = holdings.access.names[item.row.list_id]
    link = f"{settings.BASE_URL}/todos/{item.row.id}/"
    shared = (
        f"DTSTAMP:{utc(now)}",
        f"SEQUENCE:{item.row.version}",
        f"SUMMARY:{text(item.row.title)}",
        f"DESCRIPTION:{text(list_name)}\\n{link}",
        f"URL:{link}",
        "TRANSP:TRANSPARENT",
    )
    for suffix, timing in _times(item, now):
        yield from ("BEGIN:VEVENT", f"UID:{item.key}{suffix}", *timing, *shared, "END:VEVENT")


def _times(item: Exported, now: datetime) -> Iterator[tuple[str, list[str]]]:
    """Each event's end of the UID and its lines: the due value, then the rest of its series."""
    if item.due:
        yield "", _span(item.due)
    course = item.course
    following = course and course.after(course.due)
    if not (course and following):
        return
    rule = rrules.standard(course.at(following))
    if rule and _every_calendar_reads(rule):
        week_start = ";WKST=MO" if rule.interval > 1 and not rule.week_start else ""
        yield "-series", [*_span(following, course), f"RRULE:{rule}{week_start}"]
        return
    last_day = local_day(now, course.zone) + LISTED_AHEAD
    for due in rrules.coming(course, now - DAY, MOST_LISTED, last_day):
        yield f"-{utc(due) if isinstance(due, datetime) else due}", _span(due)


def _every_calendar_reads(rule: Rule) -> bool:
    """Outlook takes only a few shapes of rule, so all but the two commonest are written out."""
    plain = not (rule.months or rule.names_times or rule.positions)
    daily = rule.frequency == "DAILY" and not rule.names_days
    return plain and (daily or rule.frequency == "WEEKLY")


def _span(due: Due, series: Course | None = None) -> list[str]:
    zone = series.zone if series else None
    end = due + (LENGTH if isinstance(due, datetime) else DAY)
    return [when("DTSTART", due, zone), when("DTEND", end, zone)]

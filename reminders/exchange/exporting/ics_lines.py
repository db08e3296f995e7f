"""Writes iCalendar's lines. Building the library's components would take most of an export."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

from django.db.models import Min, QuerySet

from reminders.core.moments import Due
from reminders.models import Todo

MEDIA_TYPE = "text/calendar; charset=utf-8"
LONGEST_LINE = 74
ZONE_YEARS_AHEAD = 30
# The library's own escaping takes the \N of "C:\New" for a line break.
ESCAPES = dict.fromkeys((*range(9), *range(11, 32), 127)) | str.maketrans(
    {"\\": "\\\\", ";": "\\;", ",": "\\,", "\n": "\\n"}
)
NEEDS_ESCAPES = re.compile(f"[{re.escape(''.join(map(chr, ESCAPES)))}]")
CLOSING = b"END:VCALENDAR\r\n"


def opening(todos: QuerySet[Todo], now: datetime, *more: str) -> bytes:
    """With the zones that these to-dos repeat in. Every other time is written in UTC."""
    head = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Todo AI//Todo AI//EN", *more]
    return encode(head) + b"".join(_zones(todos, now))


def encode(lines: Iterable[str]) -> bytes:
    encoded = map(str.encode, [*lines, ""])
    return b"\r\n".join([_folded(line) if len(line) > LONGEST_LINE else line for line in encoded])


def text(value: str) -> str:
    return value.translate(ESCAPES) if NEEDS_ESCAPES.search(value) else value


def utc(moment: datetime) -> str:
    return _compact(moment.astimezone(UTC)) + "Z"


def when(name: str, due: Due, zone: ZoneInfo | None = None) -> str:
    if not isinstance(due, datetime):
        return f"{name};VALUE=DATE:{due.isoformat().replace('-', '')}"
    # The second of two equal clock times can be said only in UTC.
    if zone is None or zone.key == "UTC" or due.astimezone(zone).fold:
        return f"{name}:{utc(due)}"
    return f"{name};TZID={zone.key}:{_compact(due.astimezone(zone))}"


def _compact(moment: datetime) -> str:
    return moment.isoformat()[:19].replace("-", "").replace(":", "")


def _folded(line: bytes) -> bytes:
    """Never inside a character, which some programs would break."""
    pieces, start = [], 0
    while len(line) - start > LONGEST_LINE:
        end = start + LONGEST_LINE
        while line[end] & 0xC0 == 0x80:
            end -= 1
        pieces.append(line[start:end])
        start = end
    return b"\r\n ".join([*pieces, line[start:]])


def _zones(todos: QuerySet[Todo], now: datetime) -> Iterator[bytes]:
    from icalendar import Timezone

    series = todos.filter(repeat__isnull=False, due_at__isnull=False).exclude(timezone="UTC")
    for name, first in (
        series.order_by("timezone").values_list("timezone").annotate(Min("due_date"))
    ):
        last_year = max(first.year, now.year) + ZONE_YEARS_AHEAD
        since, until = date(first.year, 1, 1), date(last_year, 1, 1)
        yield Timezone.from_tzid(name, first_date=since, last_date=until).to_ical()

"""A person's to-dos as a file, made piece by piece so that any number fit in memory.

holdings    reads what the person can see, in batches
as_*        a writer for each format; `as_events` is the calendar feed
ics_lines   iCalendar's syntax
rrules      our series as rules that other programs can follow
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from reminders.exchange.exporting import as_csv, as_ics, as_json, ics_lines
from reminders.exchange.exporting.holdings import Holdings
from reminders.models import User


class Writer(NamedTuple):
    media_type: str
    write: Callable[[Holdings, datetime], Iterator[bytes]]


WRITERS = {
    "json": Writer("application/json", as_json.write),
    "ics": Writer(ics_lines.MEDIA_TYPE, as_ics.write),
    "csv": Writer("text/csv; charset=utf-8", as_csv.write),
}


@dataclass(frozen=True)
class Export:
    pieces: Iterator[bytes]
    headers: dict[str, str]


def export(user: User, format: str, now: datetime) -> Export:
    writer = WRITERS[format]
    name = f"todo-ai-{now.astimezone(user.zone):%Y-%m-%d}.{format}"
    headers = {
        "Content-Type": writer.media_type,
        "Content-Disposition": f'attachment; filename="{name}"',
    }
    return Export(writer.write(Holdings(user), now), headers)

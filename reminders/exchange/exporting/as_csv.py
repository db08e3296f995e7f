"""A table for spreadsheets. Times are on the person's clocks, spelt as Excel reads them."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, time, tzinfo

from reminders.core.moments import Due
from reminders.exchange.exporting import rrules
from reminders.exchange.exporting.holdings import Exported, Holdings
from reminders.exchange.formulas import defuse

HEADINGS = (
    *("title", "list", "due", "priority", "tags", "done", "notes", "repeat", "repeat_from"),
    *("assignee", "done_at", "created", "id", "parent", "blocked_by"),
)


def write(holdings: Holdings, now: datetime) -> Iterator[bytes]:
    # Without the mark, Excel reads the file in the machine's own code page.
    yield codecs.BOM_UTF8 + _table([HEADINGS])
    zone = holdings.user.zone
    names = {list_id: defuse(name) for list_id, name in holdings.access.names.items()}
    for items in holdings.batches(holdings.access.todos()):
        yield _table(_cells(item, names[item.row.list_id], zone) for item in items)


def _cells(item: Exported, list_name: str, zone: tzinfo) -> Sequence[object]:
    row, course = item.row, item.course
    return (
        defuse(row.title),
        list_name,
        _local(item.due, zone),
        row.priority,
        defuse(", ".join(item.tags)),
        "yes" if row.done_at else "no",
        defuse(row.notes),
        course and rrules.from_here(course),
        course and ("completion" if course.repeat.from_completion else "due"),
        row.assignee__username,
        _local(row.done_at, zone),
        _local(row.created, zone),
        item.key,
        item.parent,
        ", ".join(item.blocked_by),
    )


def _local(moment: Due | None, zone: tzinfo) -> str | None:
    """With an offset only where a reader would take it for a date, or for an hour earlier."""
    if not isinstance(moment, datetime):
        return moment.isoformat() if moment else None
    local = moment.astimezone(zone)
    is_unclear = local.fold or local.time() == time.min
    return (local if is_unclear else local.replace(tzinfo=None)).isoformat(" ", "seconds")


def _table(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()

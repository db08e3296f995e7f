"""Todoist: a CSV file for each project, which a backup gathers in a zip."""

import re
from collections.abc import Iterator
from datetime import datetime

from django.utils.translation import gettext_lazy as _

from reminders.exchange.formats import Format
from reminders.exchange.reading.dates import Dates
from reminders.exchange.reading.source import Source
from reminders.exchange.reading.tables import Row, Table, find_table, having, plain
from reminders.exchange.reading.values import whole_number
from reminders.exchange.records import HIGH, MEDIUM, URGENT, Entry, ListRecord, Record, Skipped

HEADER = having("type", "content")
TYPES = {"task", "section", "note", "meta"}
# In a CSV file 1 is the highest, and 4 is what a task has until it is given one.
PRIORITIES = {1: URGENT, 2: HIGH, 3: MEDIUM, 4: 0}
LABEL = re.compile(r"(?:^|\s)@([^\s@]+)")
# There, "after 3 days" repeats from completion.
AFTER = re.compile(r"^after (?=\d)", re.IGNORECASE)
DATES = ("date", "duedate", "deadline")
USED = {
    *DATES,
    *("type", "content", "description", "priority", "indent", "author", "responsible"),
    *("datelang", "duedatelang", "deadlinelang", "timezone", "duration", "durationunit"),
    *("iscollapsed", "icon"),
}


def recognises(source: Source) -> bool:
    table = find_table(source, HEADER)
    if table is None:
        return False
    return "indent" in table.names or plain(next(table.column("type"), "")) in TYPES


def read(source: Source) -> Iterator[Entry]:
    table = find_table(source, HEADER)
    assert table
    dates = Dates(source, lambda: table.column(*DATES))
    project = source.key or "Todoist"
    yield ListRecord(key=project, name=source.stem or project)
    section = ""
    # The last task and those it is under, by indent. It is held back until its notes are read.
    above: list[tuple[int, Record]] = []
    for row in table.rows():
        kind, last = plain(row["type"]), above[-1][1] if above else None
        if last and kind in ("task", "section"):
            yield last
        if kind == "task":
            row = _mended(table, row)
            record = _task(table, row, dates)
            record.list = project
            record.keep(_("Section"), section)
            _indent(record, whole_number(row["indent"]) or 1, above)
        elif kind == "section":
            section, above = row["content"], []
        elif kind == "note" and last:
            last.keep(_("Comment"), row["content"])
        elif kind != "meta":
            yield Skipped(row.where, str(_("It is not a task, nor a comment on one.")))
    if above:
        yield above[-1][1]


def _indent(record: Record, indent: int, above: list[tuple[int, Record]]) -> None:
    while above and above[-1][0] >= indent:
        above.pop()
    record.parent = above[-1][1].key if above else None
    above.append((indent, record))


def _mended(table: Table, row: Row) -> Row:
    """A hand-written title with bare commas pushes words into the column for priority."""
    if whole_number(row["priority"] or "4") is not None:
        return row
    cells, title = row.cells, table.names.index("content")
    for spilt in range(1, min(len(cells) - len(table.names), len(table.names)) + 1):
        joined = f"{table.separator} ".join(cells[title : title + spilt + 1])
        mended = table.row(row.number, [*cells[:title], joined, *cells[title + spilt + 1 :]])
        if whole_number(mended["priority"]) in PRIORITIES:
            return mended
    return row


def _task(table: Table, row: Row, dates: Dates) -> Record:
    content = row["content"].removeprefix("* ")  # The mark of a task with no tick box.
    record = Record(
        where=row.where,
        key=str(row.number),
        title=LABEL.sub("", content).strip() or content,
        tags=LABEL.findall(content),
        notes=row["description"],
    )
    priority = whole_number(row["priority"].lower().removeprefix("p") or "4")
    if priority in PRIORITIES:
        record.priority = PRIORITIES[priority]
    else:
        record.set_aside(_("Priority"), row["priority"])
    planned = row["date"] or row["duedate"]
    dates.take_due(record, AFTER.sub("every! ", planned) or row["deadline"])
    if isinstance(record.due, datetime):
        record.timezone = row["timezone"] or None
    record.keep(_("Deadline"), planned and row["deadline"])
    record.keep(_("Duration"), row["duration"] and f"{row['duration']} {row['durationunit']}")
    record.keep(_("Assignee"), row["responsible"])
    table.keep_the_rest(row, USED, record)
    return record


FORMAT = Format("todoist", "Todoist", recognises, read)

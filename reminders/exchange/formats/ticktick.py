"""TickTick and Dida365: the CSV backup."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils.translation import gettext_lazy as _

from reminders.core.moments import Due
from reminders.exchange.formats import Format
from reminders.exchange.reading.alarms import add_alarm, duration
from reminders.exchange.reading.dates import Dates
from reminders.exchange.reading.source import Source
from reminders.exchange.reading.tables import Row, find_table, having
from reminders.exchange.reading.values import is_yes, tags_in, whole_number
from reminders.exchange.records import HIGH, LOW, MEDIUM, Entry, Record
from reminders.services.inputs import zone_names

HEADER = having("foldername", "listname", "title")
PRIORITIES = {0: 0, 1: LOW, 3: MEDIUM, 5: HIGH}
OPEN, ABANDONED = 0, -1
CHECKLIST_ITEM = re.compile(r"([▫▪])\ufe0f?([^▫▪\n]*)\n?")
TICKED = "▪"
DATES = ("startdate", "duedate", "createdtime", "completedtime")
USED = {
    *DATES,
    *("foldername", "listname", "title", "kind", "tags", "content", "ischecklist", "reminder"),
    *("repeat", "priority", "status", "order", "timezone", "isallday", "isfloating"),
    *("columnname", "columnorder", "viewmode", "taskid", "parentid", "projectkind"),
}
OWN_RULE_PARTS = {
    "TT_SKIP=HOLIDAY,WEEKEND": "X-WORKDAYS=CN",
    "TT_SKIP=WEEKEND,HOLIDAY": "X-WORKDAYS=CN",
    "TT_SKIP=WEEKEND": "BYDAY=MO,TU,WE,TH,FR",
}


def recognises(source: Source) -> bool:
    return find_table(source, HEADER) is not None


def read(source: Source) -> Iterator[Entry]:
    table = find_table(source, HEADER)
    assert table
    dates = Dates(source, lambda: table.column(*DATES))
    for row in table.rows():
        record = _task(row, dates)
        _set_timing(record, row, dates, source)
        table.keep_the_rest(row, USED, record)
        is_checklist = is_yes(row["ischecklist"]) or row["kind"].upper() == "CHECKLIST"
        steps = _take_checklist(record) if is_checklist else []
        yield record
        yield from steps


def _task(row: Row, dates: Dates) -> Record:
    record = Record(
        where=row.where,
        key=row["taskid"] or row.where,
        parent=row["parentid"] or None,
        title=row["title"],
        notes=row["content"],
        list=row["listname"] or None,
        tags=tags_in(row["tags"]),
        position=whole_number(row["order"]),
    )
    record.created = dates.stamp(record, _("Created"), row["createdtime"])
    priority = whole_number(row["priority"] or "0")
    if priority in PRIORITIES:
        record.priority = PRIORITIES[priority]
    else:
        record.set_aside(_("Priority"), row["priority"])
    status = whole_number(row["status"] or "0")
    if status is None:
        record.set_aside(_("Status"), row["status"])
    elif status != OPEN:
        record.done = True
        record.done_at = dates.stamp(record, _("Done"), row["completedtime"])
        record.keep(_("Status"), status == ABANDONED and _("abandoned"))
    record.keep(_("Folder"), row["foldername"])
    record.keep(_("Section"), row["columnname"])
    return record


def _set_timing(record: Record, row: Row, dates: Dates, source: Source) -> None:
    zone = ZoneInfo(row["timezone"]) if row["timezone"] in zone_names() else source.zone
    start = _as_meant(dates.take(record, _("Start"), row["startdate"]), row, zone)
    record.due = _as_meant(dates.take(record, _("Due"), row["duedate"]), row, zone) or start
    if isinstance(record.due, datetime) and not is_yes(row["isfloating"]):
        record.timezone = row["timezone"] or None
    record.keep(_("Start"), start != record.due and start)
    record.repeat = _rule(row["repeat"])
    for trigger in row["reminder"].replace(",", " ").split():
        offset = duration(trigger.removeprefix("TRIGGER:"))
        if not add_alarm(record, start or record.due, offset, source):
            record.set_aside(_("Reminder"), trigger)


def _as_meant(moment: Due | None, row: Row, zone: ZoneInfo) -> Due | None:
    """An all-day date is written as the instant of its midnight, and may not be flagged."""
    if not isinstance(moment, datetime):
        return moment
    local = moment.astimezone(zone) if moment.tzinfo else moment
    if local.time() == time.min and (is_yes(row["isallday"]) or not row["isallday"]):
        return local.date()
    if is_yes(row["isallday"]):
        # Some other zone's midnight, so the nearest one.
        return (moment.astimezone(UTC) + timedelta(hours=12) if moment.tzinfo else moment).date()
    return local.replace(tzinfo=None) if is_yes(row["isfloating"]) else local


def _rule(text: str) -> str | None:
    parts = [OWN_RULE_PARTS.get(part, part) for part in text.removeprefix("LUNAR:").split(";")]
    if text.startswith("LUNAR:"):
        parts.append("RSCALE=CHINESE")
    return ";".join(parts) or None


def _take_checklist(record: Record) -> list[Record]:
    """Its items become subtasks."""
    items = CHECKLIST_ITEM.findall(record.notes)
    record.notes = CHECKLIST_ITEM.sub("", record.notes).strip()
    return [
        Record(
            where=record.where,
            title=title,
            parent=record.key,
            list=record.list,
            created=record.created,
            done=record.done or mark == TICKED,
            done_at=record.done_at,
        )
        for mark, title in items
        if title.strip()
    ]


FORMAT = Format("ticktick", "TickTick / Dida365", recognises, read)

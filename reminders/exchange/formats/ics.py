"""iCalendar: the VTODOs of Apple Reminders, Thunderbird, Nextcloud, Tasks.org and others."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from django.utils.translation import gettext_lazy as _

from reminders.core.moments import Due, instant
from reminders.core.recurrence.syntax import WEEKDAYS
from reminders.exchange.formats import Format
from reminders.exchange.limits import VALUE_CHARACTERS
from reminders.exchange.reading.alarms import add_alarm, add_reminder, duration
from reminders.exchange.reading.dates import Dates, as_instant
from reminders.exchange.reading.ics_components import Component, Property, components, zone_named
from reminders.exchange.reading.source import Source, UnreadableError, check_count
from reminders.exchange.reading.values import whole_number
from reminders.exchange.records import (
    HIGH,
    LOW,
    MEDIUM,
    OWN_KEY,
    URGENT,
    Entry,
    Label,
    Record,
    Remark,
    Settled,
)

START = re.compile(r"\s*BEGIN:V(CALENDAR|TODO)", re.IGNORECASE)
TODO_START = re.compile(r"^[ \t]*BEGIN:VTODO", re.IGNORECASE | re.MULTILINE)
PRIORITIES = dict.fromkeys((1, 2, 3, 4), HIGH) | {5: MEDIUM} | dict.fromkeys((6, 7, 8, 9), LOW)
OWN_PRIORITIES = PRIORITIES | {1: URGENT, 2: 8, 4: 6, 6: 4}
LONGEST_TASK = timedelta(days=36500)


def recognises(source: Source) -> bool:
    return bool(START.match(source.text))


def read(source: Source) -> Iterator[Entry]:
    """A changed occurrence may come before or after its series, so series are held to the end."""
    check_count(sum(1 for _found in TODO_START.finditer(source.text)))
    reader = Reader(source)
    series: dict[str | None, tuple[Record, Due | None]] = {}
    changed: list[tuple[Record, Due]] = []
    todos = events = 0
    for calendar, part in components(source.text):
        events += part.name == "VEVENT"
        if part.name != "VTODO":
            continue
        todos += 1
        record = reader.record(part, calendar)
        if stands_for := reader.moment(record, _("Repeat"), part.first("RECURRENCE-ID")):
            changed.append((record, stands_for))
        elif record.repeat and record.key not in series:
            series[record.key] = record, reader.start_of(part)
        else:
            yield record
    if events and not todos:
        raise UnreadableError(str(_("This calendar holds events, but no to-dos.")))
    if events:
        yield Remark(source.name, _("Events are not imported: %s.") % events)
    yield from _with_changes(series, changed, reader)


def _with_changes(
    series: dict[str | None, tuple[Record, Due | None]],
    changed: list[tuple[Record, Due]],
    reader: "Reader",
) -> Iterator[Record]:
    """A finished occurrence joins its series' record. Any other is a to-do of its own."""
    settled = defaultdict(list)
    for record, stands_for in changed:
        whole, start = series.get(record.key, (None, None))
        if whole and record.done:
            settled[record.key].append(
                Settled(reader.due_of(stands_for, start, whole.due), "done", record.done_at)
            )
        else:
            record.key = record.lasting_key = f"{record.key} {stands_for}"
            record.repeat = None
            yield record
    for key, (record, _start) in series.items():
        record.occurrences = settled[key]
        yield record


class Reader:
    def __init__(self, source: Source) -> None:
        self._source, self._dates = source, Dates(source)
        self._place = str(_("line %s"))

    def record(self, todo: Component, calendar: Component) -> Record:
        uid = todo.text("UID")
        # Our export adds dates and words for apps that cannot read its repeat rule.
        is_ours = bool(OWN_KEY.fullmatch(uid))
        priorities = OWN_PRIORITIES if is_ours else PRIORITIES
        record = Record(
            where=self._place % todo.line,
            key=uid or None,
            lasting_key=uid,
            title=todo.text("SUMMARY"),
            notes=todo.text("DESCRIPTION"),
            list=todo.text("X-TODO-AI-LIST") or calendar.text("X-WR-CALNAME") or None,
            tags=[tag for each in todo.all("CATEGORIES") for tag in each.texts],
            priority=priorities.get(whole_number(todo.text("PRIORITY")) or 0, 0),
            position=whole_number(todo.text("X-APPLE-SORT-ORDER")),
        )
        self._set_state(record, todo)
        self._set_timing(record, todo, is_ours=is_ours)
        if todo.all("RELATED-TO"):
            record.parent = next(reversed(_related(todo, "PARENT")), None)
            record.blocked_by = _related(todo, "DEPENDS-ON")
        for name in () if is_ours else ("LOCATION", "URL", "COMMENT", "CONTACT"):
            for each in todo.all(name):
                record.keep(name.capitalize(), each.text)
        return record

    def moment(self, record: Record, label: Label, given: Property | None) -> Due | None:
        """A date, a floating time, or an instant in its own zone."""
        if given is None:
            return None
        moment = self._dates.take(record, label, given.value)
        if not isinstance(moment, datetime):
            return moment
        if given.parameter("VALUE") == "DATE":
            return moment.date()
        if moment.tzinfo or not (name := given.parameters.get("TZID")):
            return moment
        if zone := zone_named(str(name)):
            return moment.replace(tzinfo=zone)
        record.set_aside(_("Time zone"), name)
        return moment

    def start_of(self, todo: Component) -> Due | None:
        return self.moment(Record(where="", title=""), "", todo.first("DTSTART"))

    def due_of(self, occurrence: Due, start: Due | None, due: Due | None) -> Due:
        """An occurrence is named by its start."""
        if isinstance(start, datetime) and isinstance(due, datetime):
            return occurrence + (
                instant(due, self._source.zone) - instant(start, self._source.zone)
            )
        if start and due and type(start) is type(due):
            return occurrence + (due - start)
        return occurrence

    def _set_state(self, record: Record, todo: Component) -> None:
        status = todo.text("STATUS").upper()
        record.created = self._stamp(record, _("Created"), todo.first("CREATED"))
        record.done_at = self._stamp(record, _("Done"), todo.first("COMPLETED"))
        percent = whole_number(todo.text("PERCENT-COMPLETE")) or 0
        is_finished = bool(record.done_at) or percent == 100
        record.done = status in ("COMPLETED", "CANCELLED") or (not status and is_finished)
        if status == "CANCELLED":
            record.keep(_("Status"), _("abandoned"))
        if 0 < percent < 100:
            record.keep(_("Progress"), f"{percent}%")

    def _stamp(self, record: Record, label: Label, given: Property | None) -> datetime | None:
        """These are in UTC, though some apps leave out the Z."""
        stamp = as_instant(self.moment(record, label, given))
        return stamp and (stamp if stamp.tzinfo else stamp.replace(tzinfo=UTC))

    def _set_timing(self, record: Record, todo: Component, *, is_ours: bool) -> None:
        start = self.moment(record, _("Start"), todo.first("DTSTART"))
        record.due = self.moment(record, _("Due"), todo.first("DUE"))
        record.repeat = (
            todo.value("X-TODO-AI-REPEAT").replace("\\", "") or todo.value("RRULE") or None
        )
        record.from_completion = todo.text("X-TODO-AI-REPEAT-FROM").lower() == "completion"
        if start and not record.due:
            record.due = _after(
                start, duration(todo.value("DURATION")), repeats=bool(record.repeat)
            )
        if start and start != record.due:
            record.keep(_("Start"), start)
            _hang_rule_on_due(record, start)
        if isinstance(record.due, datetime) and (zone := record.due.tzinfo):
            is_pinned = record.repeat and not is_ours
            record.timezone = getattr(zone, "key", "UTC" if is_pinned else None)
        if record.repeat:
            record.excluded = list(self._excluded(record, todo, start))
        if not is_ours and (days := todo.all("RDATE")):
            record.set_aside("RDATE", ",".join(each.value for each in days))
        if is_ours and record.due and not (record.done or todo.parts):
            record.remind = []
        for alarm in todo.parts:
            if trigger := alarm.first("TRIGGER"):
                self._add_alarm(record, alarm, trigger, start)

    def _excluded(self, record: Record, todo: Component, start: Due | None) -> Iterator[Due]:
        lines = todo.all("EXDATE")
        if sum(len(line.value) for line in lines) > VALUE_CHARACTERS:
            record.set_aside("EXDATE", ",".join(line.value for line in lines))
            return
        for line in lines:
            for value in line.texts:
                if moment := self.moment(record, "EXDATE", line._replace(value=value)):
                    yield self.due_of(moment, start, record.due)

    def _add_alarm(
        self, record: Record, alarm: Component, trigger: Property, start: Due | None
    ) -> None:
        if alarm.text("ACTION").upper() == "NONE":
            return
        if alarm.first("X-APPLE-PROXIMITY"):
            # Its trigger is a dummy.
            place = alarm.first("X-APPLE-STRUCTURED-LOCATION")
            named = place and (place.parameters.get("X-TITLE") or place.value)
            record.set_aside(_("Reminder"), named or alarm.text("X-APPLE-PROXIMITY"))
        elif (offset := duration(trigger.value)) is not None:
            from_end = trigger.parameter("RELATED") == "END"
            base = (record.due or start) if from_end else (start or record.due)
            if not add_alarm(record, base, offset, self._source):
                record.set_aside(_("Reminder"), trigger.value)
        elif rings := self._stamp(record, _("Reminder"), trigger):
            # Apple gives a repeating to-do a fixed time, and moves that on with each repeat.
            moves_on = record.repeat and not OWN_KEY.fullmatch(record.key or "")
            if moves_on or rings == record.due:
                add_alarm(record, rings, timedelta(), self._source)
            else:
                add_reminder(record, {"at": rings.isoformat()})


def _related(todo: Component, kind: str) -> list[str]:
    links = todo.all("RELATED-TO")
    return [link.text for link in links if (link.parameter("RELTYPE") or "PARENT") == kind]


def _hang_rule_on_due(record: Record, start: Due) -> None:
    """The file's rule says when each occurrence starts, and ours when it is due."""
    rule, due = record.repeat, record.due
    if not (isinstance(rule, str) and due) or f"{start:%F}" == f"{due:%F}":
        return
    parts = rule.upper().split(";")
    implied = {f"BYMONTHDAY={start.day}"} if "FREQ=MONTHLY" in parts else set()
    implied |= {f"BYDAY={WEEKDAYS[start.weekday()]}"} if "FREQ=WEEKLY" in parts else set()
    record.repeat = ";".join(part for part in parts if part not in implied)
    if "BY" in record.repeat or "UNTIL" in record.repeat:
        record.warn(str(_("It starts before it is due. Check the days on which it repeats.")))


def _after(start: Due, length: timedelta | None, *, repeats: bool) -> Due | None:
    """With no length a start is no deadline, unless a series hangs on it."""
    if length is not None and abs(length) < LONGEST_TASK:
        return start + length
    return start if repeats else None


FORMAT = Format("ics", "iCalendar", recognises, read)

"""Other apps' alarms as reminders."""

from datetime import time, timedelta
from typing import cast
from zoneinfo import ZoneInfo

from icalendar.prop import vDuration

from reminders.core.moments import Due, instant_of
from reminders.core.timing import RemindRule
from reminders.exchange.reading.source import Source
from reminders.exchange.records import Record
from reminders.services.inputs import zone_names

MINUTE = timedelta(minutes=1)


def duration(text: str) -> timedelta | None:
    try:
        return cast(timedelta, vDuration.from_ical(text.strip().upper()))  # type: ignore[no-untyped-call]
    except (ValueError, OverflowError):
        return None


def add_reminder(record: Record, rule: RemindRule) -> None:
    record.remind = record.remind or []
    record.remind.append(rule)


def add_alarm(record: Record, base: Due | None, offset: timedelta | None, source: Source) -> bool:
    """`offset` counts from `base`, and from midnight if that is a date. False if it is no time.

    It becomes a lead where it can, since a lead moves with the due date and repeats with it.
    """
    if base is None or offset is None:
        return False
    zone = ZoneInfo(record.timezone) if record.timezone in zone_names() else source.zone
    try:
        rings = instant_of(base, time.min, zone) + offset
        lead = instant_of(record.due, source.morning, zone) - rings if record.due else None
    except OverflowError:
        return False
    if lead is not None and (lead >= timedelta() or record.repeat):
        add_reminder(record, {"before_minutes": max(0, lead // MINUTE)})
    else:
        add_reminder(record, {"at": rings.isoformat()})
    return True

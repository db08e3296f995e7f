"""Dates and instants. A due value is a date or a UTC instant, never a midnight for a date."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo

Due = date | datetime

FIRST_YEAR = 1900
LAST_YEAR = 2200
MINUTES_A_DAY = 24 * 60

# How far past its time a reminder still counts as on time.
GRACE = timedelta(minutes=1)


def instant(wall: datetime, zone: tzinfo) -> datetime:
    """The UTC instant of a time; one without an offset is read on `zone`'s clocks.

    A time that the clocks skip moves on by the gap, and one that they repeat is the first.
    Instants are kept in UTC because Python compares two times of one zone by wall clock.
    """
    return (wall if wall.tzinfo else wall.replace(tzinfo=zone)).astimezone(UTC)


def instant_on(day: date, clock: time, zone: tzinfo) -> datetime:
    return datetime.combine(day, clock, clock.tzinfo or zone).astimezone(UTC)


def instant_of(moment: date | datetime, morning: time, zone: tzinfo) -> datetime:
    """A date alone means its morning."""
    return (
        instant(moment, zone) if isinstance(moment, datetime) else instant_on(moment, morning, zone)
    )


def as_due(moment: date | datetime | None, zone: tzinfo) -> Due | None:
    return instant(moment, zone) if isinstance(moment, datetime) else moment


def localised(due: Due | None, zone: tzinfo) -> Due | None:
    """For showing only: see `instant` on comparing."""
    return due.astimezone(zone) if isinstance(due, datetime) else due


def local_day(due: Due, zone: tzinfo) -> date:
    return due.astimezone(zone).date() if isinstance(due, datetime) else due


def keeping_time(new: Due, old: Due | None, zone: tzinfo) -> Due:
    """`new`, with the old time of day if it is a date alone."""
    if isinstance(new, datetime):
        return instant(new, zone)
    return instant_on(new, old.astimezone(zone).time(), zone) if isinstance(old, datetime) else new


def sort_key(due: Due, zone: tzinfo) -> int:
    """A date alone sorts at the end of its day."""
    return int((due if isinstance(due, datetime) else instant_on(due, time.max, zone)).timestamp())


def spell(due: Due | None, zone: tzinfo) -> str | None:
    """The ISO form that the API and webhooks use."""
    if isinstance(due, datetime):
        return due.astimezone(zone).isoformat(timespec="seconds")
    return due.isoformat() if due else None


def from_iso(text: str) -> Due:
    """Reads back what `spell` or `isoformat` wrote."""
    return datetime.fromisoformat(text) if "T" in text else date.fromisoformat(text)


def is_overdue(due: Due | None, zone: tzinfo, now: datetime) -> bool:
    if isinstance(due, datetime):
        return now - due > GRACE
    return due is not None and due < local_day(now, zone)

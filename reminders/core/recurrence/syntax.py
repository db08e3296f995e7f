"""Reads and writes the text of a rule, one part at a time."""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, date, datetime, time
from typing import Any, NamedTuple

from reminders.core.moments import FIRST_YEAR, LAST_YEAR

from .errors import RuleError

LONGEST_RULE = 500
# A series finds its last occurrence by walking to it, so the walk has to be short.
LARGEST_COUNT = 1000
LARGEST_INTERVAL = 9999
SHORTEST_GAP = 5  # minutes

FREQUENCIES = ("MINUTELY", "HOURLY", "DAILY", "WEEKLY", "MONTHLY", "YEARLY")
WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")

# Other programs write these, and they only say what every rule here does anyway.
REDUNDANT_PARTS = {"BYSECOND=0", "BYSECOND=00", "RSCALE=GREGORIAN", "SKIP=BACKWARD", "WKST=MO"}


class Weekday(NamedTuple):
    day: int  # Monday is 0
    nth: int = 0  # within the month or year: -1 is the last, 0 is each

    def __str__(self) -> str:
        return f"{self.nth or ''}{WEEKDAYS[self.day]}"


class Month(NamedTuple):
    number: int
    leap: bool = False

    def __str__(self) -> str:
        return f"{self.number}{'L' if self.leap else ''}"


class Part(NamedTuple):
    field: str  # of Rule
    allowed: str  # shown when `read` raises ValueError
    read: Callable[[str], Any]
    write: Callable[[Any], str] = str


def read_fields(text: str) -> dict[str, Any]:
    """The fields of a Rule, each valid by itself."""
    values = _split(text)
    if "FREQ" not in values:
        raise RuleError("no_frequency")
    interval = values.get("INTERVAL", "1")
    if values["FREQ"] == "SECONDLY" and interval.isdigit() and int(interval) < SHORTEST_GAP * 60:
        raise RuleError("too_often")
    fields = {}
    for name, value in values.items():
        if f"{name}={value}" in REDUNDANT_PARTS:
            continue
        if name not in PARTS:
            raise RuleError("unknown_part", part=name)
        part = PARTS[name]
        try:
            fields[part.field] = part.read(value)
        except ValueError:
            raise RuleError("bad_value", part=name, allowed=part.allowed) from None
    return fields


def write_parts(fields: Mapping[str, Any]) -> dict[str, str]:
    """The parts that differ from their defaults, in canonical order."""
    parts = {
        name: part.write(fields[part.field]) for name, part in PARTS.items() if fields[part.field]
    }
    if parts.get("INTERVAL") == "1":
        del parts["INTERVAL"]
    return parts


def _split(text: str) -> dict[str, str]:
    if len(text) > LONGEST_RULE:
        raise RuleError("too_long", most=LONGEST_RULE)
    values: dict[str, str] = {}
    for part in filter(None, text.strip().upper().removeprefix("RRULE:").split(";")):
        match = re.fullmatch(r"([A-Z][A-Z0-9_-]{0,30})=([ -~]*)", part.strip())
        if not match:
            raise RuleError("malformed")
        if match[1] in values:
            raise RuleError("duplicate_part", part=match[1])
        values[match[1]] = match[2].strip()
    return values


def _number(text: str, low: int, high: int) -> int:
    """Where negative numbers count from the end, there is no zero."""
    number = int(_match(r"[+-]?\d+", text)[0])
    if not low <= number <= high or (low < 0 and number == 0):
        raise ValueError(text)
    return number


def _match(pattern: str, text: str) -> re.Match[str]:
    if match := re.fullmatch(pattern, text):
        return match
    raise ValueError(text)


def _frequency(text: str) -> str:
    return _match("|".join(FREQUENCIES), text)[0]


def _weekday(text: str) -> Weekday:
    nth, day = text[:-2], text[-2:]
    return Weekday(WEEKDAYS.index(day), _number(nth, -53, 53) if nth else 0)


def _month(text: str) -> Month:
    return Month(_number(text.removesuffix("L"), 1, 12), text.endswith("L"))


def _clock(text: str) -> time:
    return time.fromisoformat(_match(r"\d{4}", text)[0])


def _until(text: str) -> date | datetime:
    match = _match(r"(\d{8})(?:T(\d{6})(Z)?)?", text)
    day = date.fromisoformat(match[1])
    if not FIRST_YEAR <= day.year <= LAST_YEAR:
        raise ValueError(text)
    if not match[2]:
        return day
    return datetime.combine(day, time.fromisoformat(match[2]), UTC if match[3] else None)


def _write_until(until: date | datetime) -> str:
    if isinstance(until, datetime):
        return f"{until:%Y%m%dT%H%M%S}{'Z' if until.tzinfo else ''}"
    return f"{until:%Y%m%d}"


def _flag(field: str, value: str) -> Part:
    return Part(field, value, lambda text: bool(_match(value, text)), lambda _: value)


def _amount(field: str, high: int) -> Part:
    return Part(field, f"1..{high}", lambda text: _number(text, 1, high))


def _numbers(field: str, low: int, high: int) -> Part:
    allowed = f"1..{high}, {low}..-1" if low < 0 else f"{low}..{high}"
    return _list(field, allowed, lambda text: _number(text, low, high), order=_last_ones_last)


def _last_ones_last(number: int) -> tuple[bool, int]:
    return number < 0, number


def _list(
    field: str,
    allowed: str,
    read_item: Callable[[str], Any],
    write_item: Callable[[Any], str] = str,
    order: Callable[[Any], Any] = lambda item: item,
) -> Part:
    def read(text: str) -> tuple[Any, ...]:
        return tuple(sorted({read_item(item.strip()) for item in text.split(",")}, key=order))

    def write(items: Iterable[Any]) -> str:
        return ",".join(map(write_item, items))

    return Part(field, allowed, read, write)


PARTS = {
    "FREQ": Part("frequency", " / ".join(FREQUENCIES), _frequency),
    "INTERVAL": _amount("interval", LARGEST_INTERVAL),
    "RSCALE": _flag("lunar", "CHINESE"),
    "X-WORKDAYS": _flag("workdays_only", "CN"),
    "BYMONTH": _list("months", "1..12", _month),
    "BYWEEKNO": _numbers("week_numbers", -53, 53),
    "BYYEARDAY": _numbers("year_days", -366, 366),
    "BYMONTHDAY": _numbers("month_days", -31, 31),
    "BYDAY": _list(
        "weekdays",
        "MO..SU, 1MO..53SU, -53MO..-1SU",
        _weekday,
        order=lambda weekday: (weekday.day, _last_ones_last(weekday.nth)),
    ),
    "BYHOUR": _numbers("hours", 0, 23),
    "BYMINUTE": _numbers("minutes", 0, 59),
    "BYSETPOS": _numbers("positions", -366, 366),
    "X-TIMES": _list("exact_times", "0000..2359", _clock, "{:%H%M}".format),
    "WKST": Part("week_start", "MO..SU", WEEKDAYS.index, WEEKDAYS.__getitem__),
    "COUNT": _amount("count", LARGEST_COUNT),
    "UNTIL": Part(
        "until", f"YYYYMMDD[THHMMSS[Z]] ({FIRST_YEAR}..{LAST_YEAR})", _until, _write_until
    ),
}

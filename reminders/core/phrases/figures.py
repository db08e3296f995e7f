"""What a run of digits and separators can be, in any language: 15, 3:30, 3/4, 2027-01-31.

A run is one token, so no date is ever found inside a version or a telephone number.
"""

import re
from collections.abc import Iterator
from typing import Any

from . import days
from .days import Year
from .meaning import Clock, Day, When

Meaning = tuple[str, Any]

_LONGEST = 32
_TIME = r"\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?"
_CLOCK = re.compile(_TIME)
_CLOCK_RANGE = re.compile(r"(\d{1,2}(?:[:.]\d\d)?)-(\d{1,2}(?:[:.]\d\d)?)")
_CLOCK_WITH_OFFSET = re.compile(r"(\d\d:\d\d:\d\d(?:\.\d+)?)(-\d\d:?\d\d)")
_PAIR = re.compile(r"(\d{1,2})([-/.])(\d{1,2})")
_PAIR_RANGE = re.compile(r"(\d{1,2}/\d{1,2})-(\d{1,2}/\d{1,2})")
_TRIPLE = re.compile(rf"(\d{{1,4}})([-/.])(\d{{1,2}})\2(\d{{1,4}})(?:[-:./]({_TIME}))?")
_DAY_AND_YEAR = re.compile(r"(\d{1,2})[-/.](\d{4})")
_DECIMAL = re.compile(r"\d{1,4}\.\d{1,2}")


def read(figure: str, day_first: bool) -> Iterator[Meaning]:
    """Each category that the figure could belong to, with its value there."""
    yield "<figure>", True
    if len(figure) > _LONGEST:
        return
    if figure.isdigit():
        yield from _whole(figure)
    else:
        yield from _times(figure)
        yield from _dates(figure, day_first)
        if _DECIMAL.fullmatch(figure):
            yield "AMOUNT", float(figure)


def clock(hour: int, minute: int | None = None, *, settled: bool = False) -> Clock | None:
    """A time as typed, or None if clocks show no such time."""
    if hour > 24 or (minute or 0) > 59:
        return None
    return Clock(hour, minute or 0, settled or not 1 <= hour <= 12)


def full_year(number: int) -> Year:
    return Year(number if number > 99 else number + (2000 if number < 70 else 1900))


def _whole(figure: str) -> Iterator[Meaning]:
    number = int(figure)
    if len(figure) <= 5:
        yield "DIGITS", number
    if len(figure) == 2:
        yield "TWO_DIGITS", number
    if len(figure) == 4 and number >= 1800:
        yield "YEAR", Year(number)
    if len(figure) in (3, 4) and (packed := clock(*divmod(number, 100), settled=figure[0] == "0")):
        yield "PACKED_CLOCK", packed
    if len(figure) == 8 and figure.startswith("20"):
        yield "PACKED_DAY", days.on(number // 100 % 100, number % 100, Year(number // 10000))


def _times(figure: str) -> Iterator[Meaning]:
    if _CLOCK.fullmatch(figure):
        if time := _clock(figure):
            yield "COLON_CLOCK", time
        else:
            yield "<no-such-time>", True
    elif match := _CLOCK_RANGE.fullmatch(figure):
        first, last = _clock(match[1]), _clock(match[2])
        if first and last:
            yield "COLON_RANGE" if ":" in figure else "HOUR_RANGE", (first, last)
    elif match := _CLOCK_WITH_OFFSET.fullmatch(figure):
        if time := _clock(match[1]):
            yield "STAMP", When(clocks=(time,), zone=match[2])
    elif figure[-3:-2] == "." and _PAIR.fullmatch(figure) and (time := _clock(figure)):
        yield "DOTTED_CLOCK", time


def _clock(figure: str) -> Clock | None:
    hour, minute, *seconds = [*figure.replace(".", ":").split(":"), "0"]
    return clock(int(hour), int(minute), settled=hour[0] == "0" or len(seconds) > 1)


def _dates(figure: str, day_first: bool) -> Iterator[Meaning]:
    if match := _PAIR.fullmatch(figure):
        first, second = int(match[1]), int(match[3])
        if match[2] == "-":
            yield "NUMBER_RANGE", (first, second)
        if day := _month_and_day(first, second, None, day_first):
            yield {"/": "SLASHED_DAY", "-": "DASHED_DAY", ".": "DOTTED_DAY"}[match[2]], day
    elif match := _PAIR_RANGE.fullmatch(figure):
        ends = [_month_and_day(int(a), int(b), None, day_first) for a, b in _pairs(match)]
        if ends[0] and ends[1]:
            yield "SLASHED_DAY", days.through(ends[0], ends[1])
    elif match := _DAY_AND_YEAR.fullmatch(figure):
        yield "DAY_AND_YEAR", (int(match[1]), Year(int(match[2])))
    elif match := _TRIPLE.fullmatch(figure):
        yield from _full_date(match, day_first)


def _pairs(match: re.Match[str]) -> list[list[str]]:
    return [pair.split("/") for pair in match.groups()]


def _full_date(match: re.Match[str], day_first: bool) -> Iterator[Meaning]:
    first, separator, second, third, time = match.groups()
    if len(first) == 4 and len(third) <= 2:
        day: Day | None = days.on(int(second), int(third), Year(int(first)))
    elif len(first) <= 2 and len(third) in (2, 4):
        day = _month_and_day(int(first), int(second), full_year(int(third)), day_first)
    else:
        return
    day = day or days.impossible()
    if time:
        if at := _clock(time):
            yield "SURE", When(day, (at,))
    elif len(first) == 4 or len(third) == 4 or separator == "/":
        yield "DATE", day
    elif separator == "-":
        yield "SLASHED_DAY", day
    else:
        yield "DOTTED_DAY", day  # 1.10.30 is more often a version


def _month_and_day(first: int, second: int, year: Year | None, day_first: bool) -> Day | None:
    """In the person's order, unless only the other order names a month."""
    month, day = (second, first) if day_first else (first, second)
    if month > 12:
        month, day = day, month
    return days.on(month, day, year) if 1 <= month <= 12 and 1 <= day <= 39 else None

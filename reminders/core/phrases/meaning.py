"""What phrases mean, in no language and before any calendar is consulted."""

from collections.abc import Callable, Iterable
from datetime import date
from enum import Enum
from typing import Any, NamedTuple, TypeVar

from reminders.core.moments import MINUTES_A_DAY

WORKWEEK = (0, 1, 2, 3, 4)
WEEKEND = (5, 6)


class Clock(NamedTuple):
    """A time of day. Hours from 24 on are the night after the day that was named."""

    hour: int
    minute: int = 0
    settled: bool = False  # whether am or pm is known

    def during(self, period: "Period | None") -> "Clock":
        """The time that this is in a part of the day."""
        if period is None or self.hour > 12 or (self.settled and period.clock.hour <= 12):
            return self
        hour = next(hour for hour in period.hours if hour % 12 == self.hour % 12)
        return Clock(hour, self.minute, settled=True)

    def by_day(self) -> "Clock":
        """The time that people mean beside a day: 1 to 6 is the afternoon."""
        afternoon = not self.settled and 1 <= self.hour <= 6
        return Clock(self.hour + 12 * afternoon, self.minute, settled=True)

    def plus(self, minutes: int) -> "Clock":
        hour, minute = divmod(self.hour * 60 + self.minute + minutes, 60)
        if hour == 0 and not self.settled:
            hour = 12
        return Clock(hour + 24 if hour < 0 else hour, minute, self.settled)


class Period(Enum):
    """A part of the day: the hour that it means alone, and the twelve that a time in it can be."""

    SMALL_HOURS = 5, range(12)
    MORNING = 9, range(1, 13)
    NOON = 12, range(6, 18)
    AFTERNOON = 15, range(12, 24)
    EVENING = 20, range(16, 28)
    NIGHT = 20, range(18, 30)

    def __init__(self, hour: int, hours: range) -> None:
        self.clock = Clock(hour, settled=True)
        self.hours = hours


class Duration(NamedTuple):
    """Months and days follow the calendar; seconds elapse."""

    months: int = 0
    days: int = 0
    seconds: int = 0
    workdays: int = 0

    def plus(self, other: "Duration") -> "Duration":
        return Duration(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))

    def times(self, amount: float) -> "Duration":
        """A fraction spills into the next smaller unit: half a month is 15 days."""
        months, part = divmod(self.months * amount, 1)
        days, part = divmod(self.days * amount + round(part * 30), 1)
        if self.days > 1:
            part = 0  # half a week names a day, not a time
        seconds = self.seconds * amount + part * MINUTES_A_DAY * 60
        return Duration(int(months), int(days), round(seconds), int(self.workdays * amount))

    @property
    def minutes(self) -> int:
        return (self.months * 30 + self.days + self.workdays) * MINUTES_A_DAY + self.seconds // 60


class Unit(Enum):
    """A unit of time: its length, and the frequency and interval of a rule that repeats by it."""

    SECOND = Duration(seconds=1), "SECONDLY", 1
    MINUTE = Duration(seconds=60), "MINUTELY", 1
    HOUR = Duration(seconds=3600), "HOURLY", 1
    DAY = Duration(days=1), "DAILY", 1
    WEEK = Duration(days=7), "WEEKLY", 1
    FORTNIGHT = Duration(days=14), "WEEKLY", 2
    MONTH = Duration(months=1), "MONTHLY", 1
    QUARTER = Duration(months=3), "MONTHLY", 3
    YEAR = Duration(months=12), "YEARLY", 1

    def __init__(self, length: Duration, frequency: str, interval: int) -> None:
        self.length = length
        self.frequency = frequency
        self.interval = interval


class Repeat(NamedTuple):
    """Whatever has been said of a repeat. Only with `recurs` is it one."""

    recurs: bool | None = None
    frequency: str | None = None
    interval: int | None = None
    weekdays: tuple[int, ...] | None = None
    nth_weekdays: tuple[tuple[int, int], ...] | None = None
    monthdays: tuple[int, ...] | None = None
    months: tuple[int, ...] | None = None
    yeardays: tuple[int, ...] | None = None
    weeks: tuple[int, ...] | None = None
    positions: tuple[int, ...] | None = None
    lunar: bool | None = None
    leap_month: bool | None = None
    statutory: bool | None = None
    times_a_day: int | None = None
    after_completion: bool | None = None
    occurrences: int | None = None
    lasting: Duration | None = None

    @property
    def is_sub_daily(self) -> bool:
        return self.frequency in ("SECONDLY", "MINUTELY", "HOURLY")


class Day(NamedTuple):
    """A way to find a day from today. `find` raises ValueError if there is no such day."""

    find: Callable[[date], date]
    # What the same words say inside a repeat: "the 15th" in "every month on the 15th".
    selects: Repeat | None = None
    # A weekday alone, which gives way to a date beside it.
    weekday: int | None = None
    past: bool = False
    # No repeat rule can follow it from year to year, as with Easter.
    movable: bool = False
    dated: bool = False  # its year was named


class Skipped(NamedTuple):
    """The days that a repeat leaves out."""

    weekdays: tuple[int, ...] = ()
    months: tuple[int, ...] = ()
    holidays: bool = False
    dates: bool = False


class When(NamedTuple):
    """Whatever has been said of when a to-do is due."""

    day: Day | None = None
    clocks: tuple[Clock, ...] | None = None
    closing: Clock | None = None  # the end of "9am to 5pm"
    period: Period | None = None
    delay: Duration | None = None
    statutory_days: int | None = None  # a delay in China's workdays
    zone: str | None = None
    start: Day | None = None
    until: Day | None = None
    repeat: Repeat | None = None
    skipped: Skipped | None = None


Parts = TypeVar("Parts", When, Repeat)


def combine(first: Parts, second: Parts) -> Parts | None:
    """Both said at once, or None if they say different things about one part."""
    parts: list[Any] = list(first)
    for index, theirs in enumerate(second):
        mine = parts[index]
        if mine is None or theirs is None or mine == theirs:
            parts[index] = theirs if mine is None else mine
        elif isinstance(theirs, Repeat) and (merged := both(mine, theirs)):
            parts[index] = merged
        else:
            return None
    return type(first)(*parts)


def every(unit: Unit, amount: float | None = None) -> Repeat | None:
    """A repeat by a unit. A fraction becomes a smaller unit: half a year is six months."""
    amount = 1 if amount is None else amount
    if amount == int(amount):
        return Repeat(True, unit.frequency, unit.interval * int(amount))
    return every_duration(unit.length.times(amount))


def every_duration(length: Duration) -> Repeat | None:
    if length.workdays or (length.months and (length.days or length.seconds)):
        return None
    if length.months:
        return every(Unit.MONTH, length.months)
    if not length.seconds:
        return every(Unit.DAY, length.days)
    hours, minutes = divmod(length.minutes, 60)
    return every(Unit.MINUTE, length.minutes) if minutes or not hours else every(Unit.HOUR, hours)


def times_a_day(times: int) -> Repeat | None:
    if times == 1:
        return every(Unit.DAY)
    return Repeat(True, "DAILY", 1, times_a_day=times) if 2 <= times <= 12 else None


def recurring(selects: Repeat | None) -> Repeat | None:
    return selects._replace(recurs=True) if selects else None


def both(first: Repeat | None, second: Repeat | None) -> Repeat | None:
    """A repeat and something that may have been added to it."""
    return combine(first, second) if first and second else first or second


def daily_except(weekdays: tuple[int, ...], among: Iterable[int] = range(7)) -> Repeat | None:
    others = tuple(day for day in among if day not in weekdays)
    return Repeat(recurs=True, weekdays=others) if others else None


def run_of(first: int, last: int, size: int) -> tuple[int, ...]:
    """From one weekday or month to another, round the end of the week or year if need be."""
    return tuple((first + step) % size for step in range((last - first) % size + 1))


def between(first: Clock, last: Clock) -> When:
    """A range of times. In "3-5pm" the start is the last 3 o'clock before the end."""
    if last.settled and not first.settled:
        hours = [first.hour % 12 + half for half in (0, 12)]
        earlier = [hour for hour in hours if (hour, first.minute) < (last.hour, last.minute)]
        first = Clock(max(earlier, default=hours[1]), first.minute, settled=True)
    return When(clocks=(first,), closing=last)

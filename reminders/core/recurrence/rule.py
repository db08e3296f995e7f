"""A repeat rule, apart from when and where it starts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from itertools import product

from reminders.core.moments import MINUTES_A_DAY

from .errors import RuleError
from .syntax import SHORTEST_GAP, Month, Weekday, read_fields, write_parts

MOST_DAYS_IN_MONTH = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
MOST_DAYS_IN_LUNAR_MONTH = 30

FREQUENCIES_OF_PART = {
    "RSCALE": ("MONTHLY", "YEARLY"),
    "BYWEEKNO": ("YEARLY",),
    "BYYEARDAY": ("YEARLY",),
    "BYMONTHDAY": ("MINUTELY", "HOURLY", "DAILY", "MONTHLY", "YEARLY"),
    "BYSETPOS": ("DAILY", "WEEKLY", "MONTHLY", "YEARLY"),
    "X-TIMES": ("DAILY", "WEEKLY", "MONTHLY", "YEARLY"),
}
CONFLICTS = {
    "COUNT": ("UNTIL",),
    "RSCALE": ("BYDAY", "BYWEEKNO", "BYYEARDAY", "BYSETPOS", "X-WORKDAYS"),
    "X-TIMES": ("BYHOUR", "BYMINUTE"),
}


@dataclass(frozen=True)
class Rule:
    """Make one with `Rule.parse`, which checks it; the constructor does not."""

    frequency: str
    interval: int = 1
    lunar: bool = False
    workdays_only: bool = False
    months: tuple[Month, ...] = ()
    week_numbers: tuple[int, ...] = ()
    year_days: tuple[int, ...] = ()
    month_days: tuple[int, ...] = ()
    weekdays: tuple[Weekday, ...] = ()
    hours: tuple[int, ...] = ()
    minutes: tuple[int, ...] = ()
    positions: tuple[int, ...] = ()
    exact_times: tuple[time, ...] = ()
    week_start: int = 0
    count: int | None = None
    until: date | datetime | None = None

    @classmethod
    def parse(cls, text: str) -> "Rule":
        rule = cls(**read_fields(text))
        _check_parts_agree(rule)
        _check_ordinals(rule)
        _check_days_exist(rule)
        _check_positions(rule)
        _check_spacing(rule)
        return rule

    def __str__(self) -> str:
        return ";".join(f"{name}={value}" for name, value in write_parts(vars(self)).items())

    @property
    def sub_daily(self) -> bool:
        return self.frequency in ("MINUTELY", "HOURLY")

    @property
    def names_days(self) -> bool:
        return self.workdays_only or any(
            (self.weekdays, self.month_days, self.year_days, self.week_numbers)
        )

    @property
    def names_times(self) -> bool:
        return any((self.hours, self.minutes, self.exact_times))

    @property
    def restricted(self) -> bool:
        """Whether there is more to it than an interval and an end."""
        return self.names_days or self.names_times or bool(self.months)

    @property
    def counts_real_time(self) -> bool:
        """A bare interval is real hours or minutes; a rule that names anything reads the clock."""
        return self.sub_daily and not self.restricted

    @property
    def needs_time(self) -> bool:
        return self.sub_daily or self.names_times

    def at_times(self, times: Iterable[time]) -> "Rule":
        """This rule at exactly these times of day, in standard parts where they can say it."""
        clocks = sorted({time(clock.hour, clock.minute) for clock in times})
        hours = tuple(sorted({clock.hour for clock in clocks}))
        minutes = tuple(sorted({clock.minute for clock in clocks}))
        grid = [time(hour, minute) for hour, minute in product(hours, minutes)]
        day_positions = () if self.frequency == "DAILY" else self.positions
        bare = replace(self, hours=(), minutes=(), exact_times=(), positions=day_positions)
        # A BYSETPOS that picks days would count the times too if BYHOUR listed several.
        if grid == clocks and (len(clocks) <= 1 or not day_positions):
            timed = replace(bare, hours=hours, minutes=minutes)
        elif self.frequency == "DAILY":
            positions = tuple(grid.index(clock) + 1 for clock in clocks)
            timed = replace(bare, hours=hours, minutes=minutes, positions=positions)
        else:
            timed = replace(bare, exact_times=tuple(clocks))
        return Rule.parse(str(timed))

    def times_of_day(self, default: time = time.min) -> list[time]:
        """The times of a daily or longer rule; `default` gives what it leaves unsaid."""
        if self.exact_times:
            return [clock.replace(second=default.second) for clock in self.exact_times]
        grid = product(self.hours or [default.hour], self.minutes or [default.minute])
        times = [time(hour, minute, default.second) for hour, minute in grid]
        if self.frequency == "DAILY" and self.positions:
            return [times[index] for index in self.picked_indexes(len(times))]
        return times

    def picked_indexes(self, size: int) -> list[int]:
        """What BYSETPOS keeps of `size` candidates."""
        reachable = (position for position in self.positions if abs(position) <= size)
        return sorted({position - 1 if position > 0 else size + position for position in reachable})


def _check_parts_agree(rule: Rule) -> None:
    parts = write_parts(vars(rule))
    for part in parts:
        if part in FREQUENCIES_OF_PART and rule.frequency not in FREQUENCIES_OF_PART[part]:
            raise RuleError("conflict", part=part, other=f"FREQ={rule.frequency}")
        for other in CONFLICTS.get(part, ()):
            if other in parts:
                raise RuleError("conflict", part=part, other=other)
    if not rule.lunar and any(month.leap for month in rule.months):
        raise RuleError("bad_value", part="BYMONTH", allowed="1..12")


def _check_ordinals(rule: Rule) -> None:
    for weekday in rule.weekdays:
        if not weekday.nth:
            continue
        if rule.frequency not in ("MONTHLY", "YEARLY"):
            raise RuleError("conflict", part=f"BYDAY={weekday}", other=f"FREQ={rule.frequency}")
        if rule.week_numbers:
            raise RuleError("conflict", part=f"BYDAY={weekday}", other="BYWEEKNO")
        if abs(weekday.nth) > 5 and (rule.frequency == "MONTHLY" or rule.months):
            raise RuleError("bad_value", part="BYDAY", allowed="MO..SU, 1MO..5SU, -5MO..-1SU")


def _check_days_exist(rule: Rule) -> None:
    longest = max((MOST_DAYS_IN_MONTH[month.number - 1] for month in rule.months), default=31)
    for day in rule.month_days:
        if abs(day) > (MOST_DAYS_IN_LUNAR_MONTH if rule.lunar else longest):
            raise RuleError("no_such_day", day=abs(day))


def _check_positions(rule: Rule) -> None:
    if rule.frequency != "DAILY" or not rule.positions:
        return
    if rule.exact_times:
        raise RuleError("conflict", part="BYSETPOS", other="FREQ=DAILY;X-TIMES")
    if not rule.times_of_day():
        raise RuleError("never")


def _check_spacing(rule: Rule) -> None:
    minutes = set(_possible_minutes_of_day(rule))
    step = rule.interval if rule.frequency == "MINUTELY" else 1
    for gap in range(step, SHORTEST_GAP, step):
        if any((minute + gap) % MINUTES_A_DAY in minutes for minute in minutes):
            raise RuleError("too_often")


def _possible_minutes_of_day(rule: Rule) -> Sequence[int]:
    if not rule.sub_daily:
        return [clock.hour * 60 + clock.minute for clock in rule.times_of_day()]
    minutes = rule.minutes or (range(60) if rule.frequency == "MINUTELY" else [0])
    return [hour * 60 + minute for hour in rule.hours or range(24) for minute in minutes]

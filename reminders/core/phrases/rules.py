"""A repeat as it was said, written as a recurrence rule."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import time

from reminders.core.moments import MINUTES_A_DAY
from reminders.core.recurrence import Rule, RuleError
from reminders.core.recurrence.syntax import Weekday

from .meaning import Clock, Repeat, Skipped, When, combine

# "Three times a day", with no times named, is spread over these hours.
_FIRST_DOSE, _LAST_DOSE = 9, 20


def narrowed(repeat: Repeat, selects: Repeat | None) -> Repeat | None:
    """The repeat on a day that was named beside it; None if that day can only be its start."""
    if selects is None or _frequency(selects) != _frequency(repeat):
        weekdays_of_month = selects and selects.weekdays and repeat.months
        return combine(repeat, selects) if selects and weekdays_of_month else None
    return combine(repeat, selects)


def without(repeat: Repeat, skipped: Skipped) -> Repeat:
    """The repeat less some days. Raises ValueError if no rule can leave them out."""
    if skipped.dates or (skipped.holidays and not repeat.statutory):
        raise ValueError("a rule cannot list dates")
    frequency = _frequency(repeat)
    if skipped.weekdays:
        if frequency in ("MONTHLY", "YEARLY") or (frequency == "WEEKLY" and not repeat.weekdays):
            raise ValueError("the repeat does not pick its days by weekday")
        repeat = repeat._replace(weekdays=_others(repeat.weekdays or range(7), skipped.weekdays))
        if frequency == "DAILY" and repeat.interval == 1:
            frequency = "WEEKLY"
    if skipped.months:
        if frequency == "YEARLY" and not repeat.months:
            raise ValueError("the repeat has only its start's month")
        repeat = repeat._replace(months=_others(repeat.months or range(1, 13), skipped.months))
    return repeat._replace(frequency=frequency)


def to_rule(repeat: Repeat) -> Rule:
    if repeat.frequency == "SECONDLY":
        raise RuleError("too_often")
    weekdays = [(0, day) for day in repeat.weekdays or ()] + list(repeat.nth_weekdays or ())
    leap = "L" if repeat.leap_month else ""
    parts = {
        "RSCALE": "CHINESE" if repeat.lunar else None,
        "FREQ": _frequency(repeat),
        "INTERVAL": repeat.interval,
        "BYMONTH": _listed(f"{month}{leap}" for month in repeat.months or ()),
        "BYWEEKNO": _listed(repeat.weeks),
        "BYYEARDAY": _listed(repeat.yeardays),
        "BYMONTHDAY": _listed(repeat.monthdays),
        "BYDAY": _listed(Weekday(day, nth) for nth, day in weekdays),
        "BYSETPOS": _listed(repeat.positions),
        "X-WORKDAYS": "CN" if repeat.statutory else None,
        "COUNT": repeat.occurrences,
    }
    return Rule.parse(
        ";".join(f"{name}={part}" for name, part in parts.items() if part is not None)
    )


def times_of_day(when: When, repeat: Repeat) -> list[time]:
    if when.clocks:
        clocks = [clock.during(when.period).by_day() for clock in when.clocks]
    elif when.period:
        clocks = [when.period.clock]
    elif repeat.times_a_day:
        gap = (_LAST_DOSE - _FIRST_DOSE) / (repeat.times_a_day - 1)
        clocks = [Clock(_FIRST_DOSE + int(gap * dose)) for dose in range(repeat.times_a_day)]
    else:
        clocks = []
    return sorted({time(clock.hour % 24, clock.minute) for clock in clocks})


def within_hours(rule: Rule, opening: time, closing: Clock) -> tuple[Rule, list[time]]:
    """A sub-daily rule kept to part of each day, and its times of day if they are fixed."""
    first = opening.hour * 60 + opening.minute
    last = closing.hour * 60 + closing.minute
    while last < first:
        last += MINUTES_A_DAY if closing.settled else MINUTES_A_DAY // 2
    if opening.minute == 0 and closing.minute == 59:
        hours = sorted({hour % 24 for hour in range(opening.hour, last // 60 + 1)})
        return Rule.parse(str(replace(rule, hours=tuple(hours)))), []
    step = rule.interval * (60 if rule.frequency == "HOURLY" else 1)
    times = sorted({time(*divmod(at % MINUTES_A_DAY, 60)) for at in range(first, last + 1, step)})
    return replace(rule, frequency="DAILY", interval=1).at_times(times), times


def _frequency(repeat: Repeat) -> str:
    """The one that was said, else the one that the named days imply."""
    if repeat.frequency:
        return repeat.frequency
    counts_days = repeat.monthdays or repeat.nth_weekdays or repeat.positions
    if repeat.yeardays or repeat.weeks or (repeat.months and (counts_days or not repeat.weekdays)):
        return "YEARLY"
    if counts_days:
        return "MONTHLY"
    return "WEEKLY" if repeat.weekdays else "DAILY"


def _others(among: Iterable[int], skipped: tuple[int, ...]) -> tuple[int, ...]:
    if others := tuple(each for each in among if each not in skipped):
        return others
    raise ValueError("nothing is left")


def _listed(values: Iterable[object] | None) -> str | None:
    return ",".join(dict.fromkeys(map(str, values or ()))) or None

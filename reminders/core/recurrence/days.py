"""The days that a rule's BY parts name, whatever its interval.

dateutil expands one year at a time. Left to run, it walks from the anchor however old that is,
and searches to the year 9999 for a rule that never fires.
"""

from bisect import bisect_left, bisect_right
from calendar import isleap, monthrange
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import MAXYEAR, date, datetime
from functools import lru_cache

from dateutil import rrule

from . import lunar
from .rule import Rule
from .syntax import Month, Weekday


def with_implied_days(rule: Rule, anchor: date) -> Rule:
    """The rule with the weekday, day and month that it leaves to its anchor written in."""
    if rule.names_days or rule.frequency not in ("WEEKLY", "MONTHLY", "YEARLY"):
        return rule
    if rule.frequency == "WEEKLY":
        return replace(rule, weekdays=(Weekday(anchor.weekday()),))
    month, day = Month(anchor.month), anchor.day
    if rule.lunar:
        _, number, day, leap = lunar.date_to_lunar(anchor)
        month = Month(number, leap)
    if rule.frequency == "YEARLY" and not rule.months:
        return replace(rule, months=(month,), month_days=(day,))
    return replace(rule, month_days=(day,))


def named_days(rule: Rule, first: date, last: date, backwards: bool = False) -> Iterator[date]:
    """From `first` to `last`, both included, or from `last` back to `first`."""
    # A lunar year runs on into the next Gregorian one.
    years = range(first.year - 1 if rule.lunar else first.year, last.year + 1)
    for year in reversed(years) if backwards else years:
        offsets = _lunar_offsets(rule, year) if rule.lunar else _offsets(rule, _model_year(year))
        new_year = date(year, 1, 1).toordinal()
        start = bisect_left(offsets, first.toordinal() - new_year)
        end = bisect_right(offsets, last.toordinal() - new_year)
        for offset in reversed(offsets[start:end]) if backwards else offsets[start:end]:
            yield date.fromordinal(new_year + offset)


def _lunar_offsets(rule: Rule, year: int) -> Sequence[int]:
    months = lunar.months_of(year)
    if rule.months:
        present = {Month(month.number, month.leap) for month in months}
        wanted = {month if month in present else Month(month.number) for month in rule.months}
        months = tuple(month for month in months if (month.number, month.leap) in wanted)
    return [
        (month.day(number) - date(year, 1, 1)).days
        for month in months
        for number in sorted(_days_of_month(rule.month_days, month.length))
    ]


def _model_year(year: int) -> int:
    """A year with the same calendar, so that three centuries cost 21 expansions."""
    return _MODEL_YEARS[_shape(year)]


def _shape(year: int) -> tuple[int, bool, bool]:
    # The year before decides whether the first days are in week 52 or 53.
    return date(year, 1, 1).weekday(), isleap(year), isleap(year - 1)


_MODEL_YEARS = {_shape(year): year for year in range(2001, 2029)}


@lru_cache(maxsize=2048)
def _offsets(rule: Rule, year: int) -> Sequence[int]:
    """Each named day as its distance from 1 January."""
    each = [rrule.weekday(day) for day, nth in rule.weekdays if not nth]
    counted = [rrule.weekday(day, nth) for day, nth in rule.weekdays if nth]
    # Given both kinds at once, dateutil keeps only the days that are both.
    kinds = [kind for kind in (each, counted) if kind] or [list(rrule.weekdays)]
    days = {day for weekdays in kinds for day in _expand(rule, year, weekdays)}
    if rule.month_days:
        wanted = {
            date(year, month, number)
            for month in range(1, 13)
            for number in _days_of_month(rule.month_days, monthrange(year, month)[1])
        }
        days &= wanted
    return tuple(sorted((day - date(year, 1, 1)).days for day in days))


def _expand(rule: Rule, year: int, weekdays: Sequence[rrule.weekday]) -> Iterator[date]:
    # Naming the months makes "1MO" count within each month and not within the year.
    every_month = range(1, 13) if rule.frequency == "MONTHLY" else None
    expansion = rrule.rrule(
        rrule.YEARLY,
        dtstart=datetime(year, 1, 1),
        interval=MAXYEAR,  # there is no second year to search
        wkst=rule.week_start,
        bymonth=[month.number for month in rule.months] or every_month,
        byweekno=rule.week_numbers or None,
        byyearday=rule.year_days or None,
        byweekday=weekdays,
    )
    return (midnight.date() for midnight in expansion)


def _days_of_month(numbers: Sequence[int], length: int) -> set[int]:
    """A day past the end of a short month falls on its last day."""
    return {
        min(number, length) if number > 0 else length + 1 + number
        for number in numbers
        if number >= -length
    }

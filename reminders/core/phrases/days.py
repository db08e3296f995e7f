"""The ways to name a day, for the rules of every language to build with."""

from calendar import monthrange
from collections.abc import Callable
from datetime import date, timedelta
from typing import NamedTuple

from .meaning import WORKWEEK, Day, Duration, Repeat

# 29 February can be eight years away.
_YEARS_AHEAD = 9
_YEAR = timedelta(364)


class Year(NamedTuple):
    """A year by its number, or counted from this one."""

    number: int
    relative: bool = False

    def of(self, this_year: int) -> int:
        return this_year + self.number if self.relative else self.number


class Stretch(NamedTuple):
    """A week, month, quarter or year, within which a day can be named."""

    # The first and last days of each stretch that could be meant, soonest first.
    candidates: Callable[[date], list[tuple[date, date]]]
    selects: Repeat | None = None
    past: bool = False
    dated: bool = False


def from_today(days: int) -> Day:
    return Day(lambda today: today + timedelta(days), past=days < 0)


TODAY = from_today(0)


def fixed(day: date) -> Day:
    return Day(lambda _: day)


def impossible() -> Day:
    return Day(on(2, 30).find)


def on(month: int, day: int, year: Year | None = None) -> Day:
    return day_of(named_month(month, year), day)


def monthday(number: int) -> Day:
    return day_of(ANY_MONTH, number)


def weekday(number: int, *, today_counts: bool = False) -> Day:
    def find(today: date) -> date:
        ahead = (number - today.weekday()) % 7
        return today + timedelta(ahead if ahead or today_counts else 7)

    return Day(find, Repeat(weekdays=(number,)), weekday=number)


def weekday_of(stretch: Stretch, number: int) -> Day:
    return nth_weekday(stretch, 1, number)._replace(selects=None, weekday=number)


def in_numbered_week(year: Year, nth: int, number: int) -> Day:
    return Day(lambda today: date.fromisocalendar(year.of(today.year), nth, number + 1))


def weekday_near(day: Day, number: int) -> Day:
    """That weekday in the week of another day."""
    return Day(lambda today: _monday(day.find(today)) + timedelta(number), past=day.past)


def weekday_after(number: int, day: Day) -> Day:
    return Day(lambda today: weekday(number).find(day.find(today)))


def weekday_before(number: int, day: Day) -> Day:
    return Day(lambda today: weekday(number).find(day.find(today) - timedelta(8)))


def shifted(day: Day, length: Duration, times: int = 1) -> Day | None:
    if length.seconds:
        return None
    past = times < 0 and (day is TODAY or day.past)
    return Day(lambda today: add(day.find(today), length, times), past=past)


def add(day: date, length: Duration, sign: int = 1) -> date:
    """A day moved along the calendar. A month from 31 January is February's last day."""
    first, last = _month(day.year, day.month + sign * length.months)
    day = first.replace(day=min(day.day, last.day)) + timedelta(sign * length.days)
    weeks, rest = divmod(length.workdays - 1, 5) if length.workdays else (0, -1)
    day += timedelta(weeks=sign * weeks)
    for _ in range(rest + 1):
        day += timedelta(sign)
        while day.weekday() not in WORKWEEK:
            day += timedelta(sign)
    return day


def through(first: Day, last: Day) -> Day:
    """A run of days is due on its first, provided that its last exists."""

    def find(today: date) -> date:
        start = first.find(today)
        end = last.find(start)
        # In "28 December to 3 January 2030", the year is that of both.
        return start if start <= end <= start + _YEAR else first.find(end - _YEAR)

    return Day(find, past=first.past)


def run(month: int, ends: tuple[int, int], year: Year | None) -> Day:
    return run_in(named_month(month, year), *ends)


def run_in(stretch: Stretch, first: int, last: int) -> Day:
    """A run of days within one month."""
    return through(day_of(stretch, first), day_of(month(0), last))


def in_year(day: Day, year: Year) -> Day:
    """A month and day, in a year that was named apart from them."""

    def find(today: date) -> date:
        number = year.of(today.year)
        return day.find(date(number, 1, 1)).replace(year=number)

    return day._replace(find=find, dated=True)


def week(offset: int) -> Stretch:
    def candidates(today: date) -> list[tuple[date, date]]:
        monday = _monday(today) + timedelta(weeks=offset)
        return [(monday, monday + timedelta(6))]

    return Stretch(candidates, past=offset < 0)


def month(offset: int) -> Stretch:
    return Stretch(lambda today: [_month(today.year, today.month + offset)], past=offset < 0)


def quarter(offset: int) -> Stretch:
    def candidates(today: date) -> list[tuple[date, date]]:
        first = today.month - (today.month - 1) % 3 + 3 * offset
        return [(_month(today.year, first)[0], _month(today.year, first + 2)[1])]

    return Stretch(candidates, past=offset < 0)


def whole_year(year: Year | None) -> Stretch:
    return months(1, 12, year)


def named_month(number: int, year: Year | None = None) -> Stretch:
    return months(number, number, year)._replace(selects=Repeat(months=(number,)), dated=bool(year))


def months(first: int, last: int, year: Year | None) -> Stretch:
    def candidates(today: date) -> list[tuple[date, date]]:
        years = [year.of(today.year)] if year else range(today.year, today.year + _YEARS_AHEAD)
        return [(date(number, first, 1), _month(number, last)[1]) for number in years]

    return Stretch(candidates, past=bool(year and year.relative and year.number < 0))


ANY_MONTH = Stretch(lambda today: [_month(today.year, today.month + n) for n in range(5)], Repeat())


def week_of(stretch: Stretch, nth: int) -> Stretch:
    """The nth seven days of a month; -1 is its last seven."""

    def candidates(today: date) -> list[tuple[date, date]]:
        starts = [
            first + timedelta(weeks=nth - 1) if nth > 0 else last + timedelta(7 * nth + 1)
            for first, last in stretch.candidates(today)
        ]
        return [(start, start + timedelta(6)) for start in starts]

    return Stretch(candidates, past=stretch.past)


def day_of(stretch: Stretch, nth: int) -> Day:
    """The nth day; -1 is the last."""

    def pick(first: date, last: date) -> date:
        return first + timedelta(nth - 1) if nth >= 0 else last + timedelta(nth + 1)

    return _within(stretch, pick, stretch.selects and stretch.selects._replace(monthdays=(nth,)))


def nth_weekday(stretch: Stretch, nth: int, number: int) -> Day:
    def pick(first: date, last: date) -> date:
        if nth >= 0:
            return first + timedelta((number - first.weekday()) % 7 + 7 * (nth - 1))
        return last - timedelta((last.weekday() - number) % 7 - 7 * (nth + 1))

    selects = stretch.selects and stretch.selects._replace(nth_weekdays=((nth, number),))
    return _within(stretch, pick, selects)


def nth_workday(stretch: Stretch, nth: int) -> Day:
    def pick(first: date, last: date) -> date:
        if nth > 0:
            return add(first - timedelta(1), Duration(workdays=nth))
        return add(last + timedelta(1), Duration(workdays=-nth), -1)

    selects = stretch.selects and stretch.selects._replace(weekdays=WORKWEEK, positions=(nth,))
    return _within(stretch, pick, selects)


def middle_of(stretch: Stretch) -> Day:
    def pick(first: date, last: date) -> date:
        is_month = 27 <= (last - first).days <= 30
        return first.replace(day=15) if is_month else first + (last - first - timedelta(1)) / 2

    return _within(stretch, pick, stretch.selects and stretch.selects._replace(monthdays=(15,)))


def rest_of(stretch: Stretch) -> tuple[Day, Day]:
    """The first day that is still to come, and the last."""
    return Day(lambda today: max(stretch.candidates(today)[0][0], today)), day_of(stretch, -1)


def in_week(offset: int, number: int) -> Day:
    """A landmark of a week, such as its weekend. Once that has begun, it is today."""
    day = weekday_of(week(offset), number)
    return (
        Day(lambda today: max(day.find(today), today))
        if offset == 0
        else day._replace(weekday=None)
    )


def _within(stretch: Stretch, pick: Callable[[date, date], date], selects: Repeat | None) -> Day:
    def find(today: date) -> date:
        candidates = stretch.candidates(today)
        for first, last in candidates:
            day = pick(first, last)
            if first <= day <= last and (day >= today or len(candidates) == 1):
                return day
        raise ValueError("no such day")

    return Day(find, selects, past=stretch.past, dated=stretch.dated)


def _monday(day: date) -> date:
    return day - timedelta(day.weekday())


def _month(year: int, number: int) -> tuple[date, date]:
    """The first and last days of a month, whose number may run over into other years."""
    years, index = divmod(number - 1, 12)
    first = date(year + years, index + 1, 1)
    return first, first.replace(day=monthrange(first.year, first.month)[1])

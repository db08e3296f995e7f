"""Days that come once a year: fixed, by Easter, by the moon and by the sun."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from dateutil.easter import easter

from reminders.core.recurrence import date_to_lunar, day_of_solar_term, lunar_to_date

from . import days
from .days import Year
from .meaning import Day, Repeat


class Feast(NamedTuple):
    in_year: Callable[[int], date]
    selects: Repeat | None = None


def day(feast: Feast, year: Year | None = None) -> Day:
    """The feast in a given year, else the next one."""

    def find(today: date) -> date:
        if year:
            return feast.in_year(year.of(today.year))
        # A lunar year runs into the next solar one.
        for number in range(today.year - 1, today.year + 2):
            with suppress(ValueError):  # most years lack a given leap month
                if (found := feast.in_year(number)) >= today:
                    return found
        raise ValueError("no such day")

    return Day(find, feast.selects, movable=feast.selects is None, dated=bool(year))


def fixed(month: int, number: int) -> Feast:
    return Feast(
        lambda year: date(year, month, number), Repeat(months=(month,), monthdays=(number,))
    )


def nth_weekday(month: int, nth: int, weekday: int) -> Feast:
    def in_year(year: int) -> date:
        return days.nth_weekday(days.named_month(month), nth, weekday).find(date(year, 1, 1))

    return Feast(in_year, Repeat(months=(month,), nth_weekdays=((nth, weekday),)))


def after(feast: Feast, offset: int) -> Feast:
    return Feast(lambda year: feast.in_year(year) + timedelta(offset))


def eve(feast: Feast) -> Feast:
    if feast.selects and feast.selects.monthdays and not feast.selects.lunar:
        day_before = feast.in_year(2001) - timedelta(1)
        return fixed(day_before.month, day_before.day)
    return after(feast, -1)


EASTER = Feast(easter)


def lunar(month: int, number: int, *, leap: bool = False) -> Feast:
    """A day of the Chinese calendar. The 30th, or -1, is a short month's last day."""

    def in_year(year: int) -> date:
        if number not in (30, -1):
            return _lunar_date(year, month, number, leap)
        last = _lunar_date(year, month, 29, leap)
        return last if date_to_lunar(last + timedelta(1)).day == 1 else last + timedelta(1)

    selects = Repeat(months=(month,), monthdays=(number,), lunar=True)
    return Feast(in_year, selects._replace(leap_month=leap or None))


def lunar_monthday(number: int) -> Day:
    """The next day with this number in any lunar month."""

    def find(today: date) -> date:
        for ahead in range(120):
            if date_to_lunar(today + timedelta(ahead)).day == number:
                return today + timedelta(ahead)
        raise ValueError("no such day")

    return Day(find, Repeat(monthdays=(number,), lunar=True))


def solar_term(name: str) -> Feast:
    return Feast(lambda year: day_of_solar_term(year, name))


def _lunar_date(year: int, month: int, number: int, leap: bool) -> date:
    found = lunar_to_date(year, month, number, leap)
    if found is None:
        raise ValueError("no such lunar date")
    return found

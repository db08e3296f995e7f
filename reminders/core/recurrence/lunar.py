"""The Chinese lunar calendar."""

from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from reminders.core.moments import FIRST_YEAR, LAST_YEAR

JULIAN_DAY_OF_ORDINAL_ZERO = 1721425
DAYS_BETWEEN_NEW_MOONS = 29.530588


class LunarDate(NamedTuple):
    year: int
    month: int
    day: int
    leap: bool = False


class LunarMonth(NamedTuple):
    year: int
    number: int
    leap: bool
    start: date
    length: int

    @property
    def serial(self) -> int:
        """Rises by one each month, leap months included."""
        since_new_moon = self.start - date(2000, 1, 7)
        return round(since_new_moon.days / DAYS_BETWEEN_NEW_MOONS)

    def day(self, number: int) -> date:
        return self.start + timedelta(days=number - 1)


def lunar_to_date(year: int, month: int, day: int, leap: bool = False) -> date | None:
    """None if that year has no such month or day, or the date is outside 1900-2200."""
    if not FIRST_YEAR - 1 <= year <= LAST_YEAR:
        return None
    for candidate in months_of(year):
        if (candidate.number, candidate.leap) == (month, leap) and 1 <= day <= candidate.length:
            found = candidate.day(day)
            return found if FIRST_YEAR <= found.year <= LAST_YEAR else None
    return None


def date_to_lunar(day: date) -> LunarDate:
    month = month_around(day)
    return LunarDate(month.year, month.number, (day - month.start).days + 1, month.leap)


def day_of_solar_term(year: int, name: str) -> date:
    from tyme4py.solar import SolarTerm  # type: ignore[import-untyped]

    # The library's year of terms begins at the winter solstice before it.
    day = SolarTerm.from_name(year + (name == "冬至"), name).get_solar_day()
    return date(day.get_year(), day.get_month(), day.get_day())


def month_around(day: date) -> LunarMonth:
    year = day.year if day >= months_of(day.year)[0].start else day.year - 1
    return next(month for month in reversed(months_of(year)) if month.start <= day)


@cache
def months_of(year: int) -> tuple[LunarMonth, ...]:
    # Most installations have no lunar rule, so they never pay for this import.
    from tyme4py.lunar import LunarYear  # type: ignore[import-untyped]

    return tuple(
        LunarMonth(
            year,
            month.get_month(),
            month.is_leap(),
            date.fromordinal(
                round(month.get_first_julian_day().get_day()) - JULIAN_DAY_OF_ORDINAL_ZERO
            ),
            month.get_day_count(),
        )
        for month in LunarYear.from_year(year).get_months()
    )

"""China's statutory workdays."""

from collections.abc import Mapping
from datetime import date
from functools import cache

SATURDAY = 5


def is_workday(day: date, overrides: Mapping[date, bool]) -> bool:
    if day in overrides:
        return overrides[day]
    return _announced(day.year).get(day, day.weekday() < SATURDAY)


@cache
def _announced(year: int) -> Mapping[date, bool]:
    """Days off and make-up days, or nothing for a year whose notice the library lacks."""
    from holidays import country_holidays  # slow to import, and most rules never need it

    calendar = country_holidays("CN", years=year)
    make_up_days = [day for day in calendar.weekend_workdays if day.year == year]
    # Without a notice the library guesses the days off, and a wrong guess silences a reminder.
    if not make_up_days:
        return {}
    return dict.fromkeys(calendar, False) | dict.fromkeys(make_up_days, True)

from datetime import date, timedelta
from zoneinfo import ZoneInfo

import holidays
import pytest

from reminders.core.recurrence import Rule, Series, date_to_lunar, lunar_to_date


def lunar_dates(rule, anchor, end):
    series = Series(Rule.parse(f"RSCALE=CHINESE;FREQ={rule}"), anchor, ZoneInfo("Asia/Shanghai"))
    return [tuple(date_to_lunar(day)) for day in series.between(anchor, end)]


@pytest.mark.parametrize(
    ("festival", "month", "day"),
    [("Spring Festival", 1, 1), ("Dragon Boat", 5, 5), ("Mid-Autumn", 8, 15)],
)
def test_festivals_agree_with_the_holidays_library(festival, month, day):
    for year in range(2008, 2061):
        named = holidays.China(years=year, language="en_US", observed=False).get_named(festival)
        assert lunar_to_date(year, month, day) == min(named)


def test_conversion_goes_both_ways():
    days = [date(2033, 1, 1) + timedelta(days=offset) for offset in range(500)]
    for day in [date(1900, 1, 1), *days, date(2200, 12, 31)]:
        assert lunar_to_date(*date_to_lunar(day)) == day


@pytest.mark.parametrize(
    "missing", [(2026, 6, 1, True), (2025, 2, 30), (2025, 13, 1), (2025, 1, 0), (9999, 1, 1)]
)
def test_a_date_that_does_not_exist_is_none(missing):
    assert lunar_to_date(*missing) is None


def test_a_birthday_ignores_the_leap_month():
    assert lunar_dates("YEARLY", lunar_to_date(2025, 6, 10), date(2027, 1, 1)) == [
        (2025, 6, 10, False),
        (2026, 6, 10, False),
    ]


def test_a_leap_month_birthday_takes_the_ordinary_month_in_other_years():
    found = lunar_dates("YEARLY", lunar_to_date(2025, 6, 10, leap=True), date(2037, 1, 1))
    assert [day[:3] for day in found] == [(year, 6, 10) for year in range(2025, 2037)]
    assert [year for year, _, _, leap in found if leap] == [2025, 2036]


def test_monthly_includes_leap_months_and_clamps_day_30():
    assert lunar_dates("MONTHLY", lunar_to_date(2025, 6, 30), date(2025, 10, 1)) == [
        (2025, 6, 30, False),
        (2025, 6, 29, True),
        (2025, 7, 30, False),
    ]


def test_an_interval_counts_leap_months():
    found = lunar_dates("MONTHLY;INTERVAL=2", lunar_to_date(2025, 4, 1), date(2025, 11, 1))
    assert [month for _, month, _, _ in found] == [4, 6, 7, 9]


def test_the_last_month_falls_in_the_next_gregorian_year():
    eve = lunar_dates("YEARLY;BYMONTH=12;BYMONTHDAY=-1", date(2027, 1, 6), date(2027, 12, 1))
    assert [lunar_to_date(*day) for day in eve] == [date(2027, 2, 5)]

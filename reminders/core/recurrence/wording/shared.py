"""What every language needs to know about a rule."""

from collections.abc import Sequence
from datetime import datetime, time

from ..rule import Rule
from ..syntax import Weekday

MONDAY_TO_FRIDAY = tuple(Weekday(day) for day in range(5))


def clock(moment: time | datetime) -> str:
    # Quick-add takes a bare 6:30 for the afternoon, and 06:30 for the morning.
    hour = f"{moment.hour:02}" if moment.hour < 7 else moment.hour
    return f"{hour}:{moment:%M:%S}" if moment.second else f"{hour}:{moment:%M}"


def hour_spans(hours: Sequence[int]) -> list[tuple[str, str]]:
    """Runs of hours as their first and last minute: 9, 10 and 11 are 9:00 to 11:59."""
    starts = [hour for hour in hours if hour - 1 not in hours]
    ends = [hour for hour in hours if hour + 1 not in hours]
    return [
        (clock(time(start)), clock(time(end, 59))) for start, end in zip(starts, ends, strict=True)
    ]


def listed_times(rule: Rule) -> list[str]:
    """Empty unless the rule settles both the hours and the minutes."""
    known = rule.exact_times or (rule.hours and rule.minutes and not rule.sub_daily)
    return [clock(moment) for moment in rule.times_of_day()] if known else []


def every_day_of_a_kind(rule: Rule) -> bool:
    """Whether it comes to just "every weekday" or "every statutory workday"."""
    return (
        rule.frequency in ("DAILY", "WEEKLY")
        and rule.interval == 1
        and not (rule.months or rule.month_days or rule.positions)
        and rule.weekdays == (() if rule.workdays_only else MONDAY_TO_FRIDAY)
    )


def counts_in_year(rule: Rule) -> bool:
    """Whether "the first Monday" is the year's and not each month's."""
    counted = any(weekday.nth for weekday in rule.weekdays)
    return counted and rule.frequency == "YEARLY" and not rule.months


def picks_days(rule: Rule) -> bool:
    """Whether BYSETPOS counts just weekdays or workdays, as in "the last workday"."""
    others = (rule.month_days, rule.year_days, rule.week_numbers, rule.hours, rule.minutes)
    return (
        bool(rule.positions)
        and rule.names_days
        and not any(others)
        and not any(weekday.nth for weekday in rule.weekdays)
        and not (rule.workdays_only and rule.weekdays)
        and len(rule.months) <= (1 if rule.frequency == "YEARLY" else 0)
    )


def week_start_matters(rule: Rule) -> bool:
    if not rule.week_start:
        return False
    if rule.frequency == "WEEKLY":
        before_start = {weekday.day < rule.week_start for weekday in rule.weekdays}
        straddles = len(before_start) > 1 or rule.workdays_only
        return straddles and (rule.interval > 1 or bool(rule.positions))
    return bool(rule.week_numbers)

"""Rules in English."""

from collections.abc import Iterable
from datetime import date, datetime

from ..rule import Rule
from ..syntax import Month, Weekday
from .shared import (
    MONDAY_TO_FRIDAY,
    clock,
    counts_in_year,
    every_day_of_a_kind,
    hour_spans,
    listed_times,
    picks_days,
    week_start_matters,
)

UNITS = {
    "MINUTELY": "minute",
    "HOURLY": "hour",
    "DAILY": "day",
    "WEEKLY": "week",
    "MONTHLY": "month",
    "YEARLY": "year",
}
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
ORDINALS = {1: "first", 2: "second", 3: "third", 4: "fourth", 5: "fifth", -1: "last"}
WORKDAY = "statutory workday"


def describe(rule: Rule) -> str:
    text = " ".join(filter(None, (_every_and_days(rule), _times(rule))))
    if rule.positions and not picks_days(rule):
        text += f", only the {_places(rule.positions)} of these each {UNITS[rule.frequency]}"
    if week_start_matters(rule):
        text += f", with weeks starting on {WEEKDAYS[rule.week_start]}"
    if rule.count:
        text += f", {rule.count} {'time' if rule.count == 1 else 'times'}"
    if rule.until:
        text += f" until {_until(rule.until)}"
    return text


def _every_and_days(rule: Rule) -> str:
    if rule.lunar:
        return f"{_every(rule)} {_lunar_days(rule)}".rstrip()
    if picks_days(rule):
        month = f" of {_months(rule)}" if rule.months else ""
        return f"{_every(rule)} on the {_places(rule.positions)} {_counted_day(rule)}{month}"
    if every_day_of_a_kind(rule):
        return f"every {_counted_day(rule)}"
    return f"{_every(rule)} {_days(rule)}".rstrip()


def _every(rule: Rule) -> str:
    unit = f"lunar {UNITS[rule.frequency]}" if rule.lunar else UNITS[rule.frequency]
    if rule.interval == 1:
        return f"every {unit}"
    if rule.interval == 2 and not rule.sub_daily:
        return f"every other {unit}"
    return f"every {rule.interval} {unit}s"


def _lunar_days(rule: Rule) -> str:
    months = _join(map(_lunar_month, rule.months))
    if not rule.month_days:
        return f"in the {months}" if months else ""
    if rule.frequency == "YEARLY" and not months:
        return f"on the {_month_days(rule)} of each month"
    return f"on the {_month_days(rule)}" + (f" of the {months}" if months else "")


def _lunar_month(month: Month) -> str:
    return f"{'leap ' if month.leap else ''}{_nth(month.number)} month"


def _counted_day(rule: Rule) -> str:
    if rule.workdays_only:
        return WORKDAY
    if rule.weekdays == MONDAY_TO_FRIDAY:
        return "weekday"
    names = _join(WEEKDAYS[weekday.day] for weekday in rule.weekdays)
    return names if len(rule.weekdays) == 1 else f"instance of {names}"


def _days(rule: Rule) -> str:
    """The first way that the rule names days leads, and each other one narrows it."""
    months = _months(rule)
    ways = []
    if rule.month_days:
        ways.append(_dates(rule))
        months = ""
    if rule.year_days:
        ways.append(f"the {_join(map(_day_place, rule.year_days))} day of the year")
    if rule.weekdays:
        ways.append(_weekdays(rule, narrowing=bool(ways)))
    if rule.workdays_only:
        ways.append(f"a {WORKDAY}" if ways else f"{WORKDAY}s")
    phrases = ["on " + " if it is ".join(ways[:2]), *ways[2:]] if ways else []
    text = " and ".join(phrases)
    if rule.week_numbers:
        text += f" in {_weeks(rule)}"
    return f"{text} in {months}".strip() if months else text.strip()


def _dates(rule: Rule) -> str:
    if len(rule.months) == 1 and min(rule.month_days) > 0:
        return f"{_months(rule)} {_join(map(_nth, rule.month_days))}"
    if rule.months:
        return f"the {_month_days(rule)} of {_months(rule)}"
    suffix = "" if rule.frequency == "MONTHLY" else " of each month"
    return f"the {_month_days(rule)}{suffix}"


def _month_days(rule: Rule) -> str:
    return _join(map(_day_place, rule.month_days)) + (" day" if min(rule.month_days) < 0 else "")


def _weekdays(rule: Rule, narrowing: bool) -> str:
    if rule.weekdays == MONDAY_TO_FRIDAY:
        return "a weekday" if narrowing else "weekdays"
    names = _join(map(_weekday, rule.weekdays), "or" if narrowing else "and")
    return f"{names} of the year" if rule.month_days and counts_in_year(rule) else names


def _weekday(weekday: Weekday) -> str:
    name = WEEKDAYS[weekday.day]
    return f"the {_place(weekday.nth)} {name}" if weekday.nth else name


def _weeks(rule: Rule) -> str:
    return _join(
        f"week {number}" if number > 0 else f"the {_place(number)} week"
        for number in rule.week_numbers
    )


def _months(rule: Rule) -> str:
    return _join(MONTHS[month.number - 1] for month in rule.months)


def _times(rule: Rule) -> str:
    if times := listed_times(rule):
        return f"at {_join(times)}"
    phrases = []
    if rule.minutes:
        phrases.append(f"at {_join(f':{minute:02}' for minute in rule.minutes)}")
    if rule.hours and rule.sub_daily:
        phrases.append(_join(f"from {start} to {end}" for start, end in hour_spans(rule.hours)))
    elif rule.hours:
        hours = _join(f"{hour:02}:00" for hour in rule.hours)
        phrases.append(f"in the {'hours' if len(rule.hours) > 1 else 'hour'} from {hours}")
    return " ".join(phrases)


def _until(until: date | datetime) -> str:
    day = f"{MONTHS[until.month - 1]} {until.day}, {until.year}"
    if isinstance(until, datetime):
        return f"{day} at {clock(until)}{' UTC' if until.tzinfo else ''}"
    return day


def _places(numbers: Iterable[int]) -> str:
    return _join(map(_place, numbers))


def _day_place(number: int) -> str:
    return _nth(number) if number > 0 else _place(number)


def _place(number: int) -> str:
    if number < -1:
        return f"{_place(-number)} to last"
    return ORDINALS.get(number) or _nth(number)


def _nth(number: int) -> str:
    suffix = (
        "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    )
    return f"{number}{suffix}"


def _join(items: Iterable[str], conjunction: str = "and") -> str:
    words = list(items)
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"

"""Says a series that is under way as a rule that starts at its due value."""

from calendar import monthrange
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime

from reminders.core.moments import Due, from_iso, local_day
from reminders.core.recurrence import Rule, Series
from reminders.core.recurrence.days import with_implied_days
from reminders.core.recurrence.series import LAST_DAY
from reminders.core.repeating import Course

SHORTEST_MONTH = 28
COMMON_YEAR = 2001


def from_here(course: Course) -> Rule:
    """In our own terms: with what is left of its count, and any day that only its anchor holds."""
    rule = course.rule
    if not course.repeat.from_completion:
        meant = with_implied_days(rule, from_iso(course.repeat.anchor[:10]))
        if meant != with_implied_days(rule, local_day(course.due, course.zone)):
            rule = meant
    if rule.count:
        return replace(rule, count=max(1, rule.count - max(0, course.count_used())))
    return rule


def standard(course: Course) -> Rule | None:
    """A rule that any program expands to our occurrences, if RFC 5545 can say one."""
    rule = with_implied_days(course.rule, from_iso(course.repeat.anchor[:10]))
    if course.repeat.from_completion or not _is_standard(rule) or not _is_in_step(course, rule):
        return None
    if rule.count or rule.until:
        # Programs differ on whether a start outside the rule counts, and UNTIL has one valid type.
        rule = replace(rule, count=None, until=course.latest(LAST_DAY))
    return _with_month_ends(rule)


def coming(course: Course, since: Due, most: int, last_day: date) -> Iterator[Due]:
    """The occurrences after both `since` and the due value."""
    for _ in range(most):
        following = course.after(since)
        if following is None or local_day(following, course.zone) > last_day:
            return
        yield (since := following)


def _is_standard(rule: Rule) -> bool:
    ours_alone = rule.lunar or rule.workdays_only or rule.exact_times
    # These are in the RFC, but programs disagree on them.
    mixes_weekdays = len({bool(weekday.nth) for weekday in rule.weekdays}) > 1
    disputed = (
        mixes_weekdays or rule.week_numbers or (rule.positions and rule.frequency == "WEEKLY")
    )
    return not (ours_alone or disputed or (rule.sub_daily and rule.restricted))


def _is_in_step(course: Course, rule: Rule) -> bool:
    """Not so when the due value was moved to another time of day, or to a week that is left out."""
    start = course.due
    if isinstance(start, datetime):
        start = start.astimezone(course.zone).replace(tzinfo=None)
        if start.fold:
            return False
    if isinstance(start, datetime) != course.timed:
        return False
    afresh, moment = (
        Series(replace(rule, count=None) if rule.count else rule, start, course.zone),
        course.due,
    )
    for occurrence in coming(course, moment, 2, LAST_DAY):
        if afresh.after(moment) != occurrence:
            return False
        moment = occurrence
    return True


def _with_month_ends(rule: Rule) -> Rule | None:
    """Where we fall on a short month's last day, the RFC skips the month."""
    months = [month.number for month in rule.months] or range(1, 13)
    shortest = min(monthrange(COMMON_YEAR, month)[1] for month in months)
    if all(day <= shortest for day in rule.month_days):
        return rule
    day, *others = rule.month_days
    if others or rule.weekdays or rule.year_days or rule.positions:
        return None
    if day == 31 or list(months) == [2]:
        return replace(rule, month_days=(-1,))
    if rule.frequency == "MONTHLY" and len(rule.times_of_day()) == 1:
        return replace(rule, month_days=tuple(range(SHORTEST_MONTH, day + 1)), positions=(-1,))
    return None

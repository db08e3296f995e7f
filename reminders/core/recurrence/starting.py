"""Chooses an anchor: for a new series, or afresh after each completion."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date, datetime, timedelta, tzinfo
from types import MappingProxyType

from reminders.core.moments import Due

from .days import with_implied_days
from .errors import RuleError
from .rule import Rule
from .series import LAST_DAY, Series, as_wall_time, end_of_day
from .timetable import Timetable

NO_OVERRIDES: Mapping[date, bool] = MappingProxyType({})


def start_series(
    rule: Rule, start: date | datetime, zone: tzinfo, workdays: Mapping[date, bool] = NO_OVERRIDES
) -> Series:
    """The series that begins at the first match from `start` on, whatever the interval.

    A rule that needs a time reads a date as its midnight.
    """
    series = Series(rule, as_wall_time(start) if rule.needs_time else start, zone, workdays)
    if rule.restricted or rule.positions or as_wall_time(start).fold:  # Else the start matches.
        match = _first_match(series)
        if match is None:
            raise RuleError("never")
        series = _anchored_at(match, series)
    if series.first() is None:
        raise RuleError("never")
    return series


def after_completion(
    rule: Rule,
    done_at: datetime,
    previous_due: Due,
    zone: tzinfo,
    workdays: Mapping[date, bool] = NO_OVERRIDES,
) -> Due | None:
    """The next due value of a to-do that repeats from its completion. COUNT is the caller's."""
    anchor, passed = _restart(rule, done_at, previous_due, zone)
    series = Series(replace(rule, count=None), anchor, zone, workdays)
    # Counted from some days, an interval never meets the named ones. That must not end a repeat.
    if rule.restricted:
        endless = replace(series, rule=replace(series.rule, until=None))
        if endless.after(passed) is None:
            series = replace(series, rule=replace(series.rule, interval=1))
    due = series.after(passed)
    if due == previous_due and (rule.names_days or len(rule.times_of_day()) > 1):
        return series.after(previous_due)  # done early, so that occurrence is spent
    return due


def _first_match(series: Series) -> datetime | None:
    """On the wall clock, so that a time which the clocks skip that day is not shifted for good."""
    rule, start = replace(series.rule, interval=1), as_wall_time(series.anchor)
    for day, times in Timetable(rule, start, series.workdays).entries(start.date(), LAST_DAY):
        match = datetime.combine(day, times[0])
        # The start's seconds are kept unless the rule moves it to a minute of its own.
        moved_to_named_minute = match != start and (rule.minutes or rule.exact_times)
        return match.replace(second=0) if moved_to_named_minute else match
    return None


def _anchored_at(match: datetime, series: Series) -> Series:
    """Anchors at the match, or before it if it is a clamped day that would forget the 31st."""
    start = as_wall_time(series.anchor)
    meant = with_implied_days(series.rule, start.date())

    def anchored(wall: datetime) -> Series:
        return replace(series, anchor=wall if series.timed else wall.date())

    at_match = anchored(match)
    for days_before in range((match.date() - start.date()).days + 1):
        wall = match - timedelta(days=days_before)
        keeps_day = with_implied_days(series.rule, wall.date()) == meant
        if keeps_day and (wall == match or anchored(wall).first() == at_match.first()):
            return anchored(wall)
    return at_match


def _restart(rule: Rule, done_at: datetime, previous_due: Due, zone: tzinfo) -> tuple[Due, Due]:
    """The anchor to count from, and the moment that the next occurrence must follow."""
    done = done_at.astimezone(zone).replace(tzinfo=None)
    if rule.sub_daily:
        return (done.replace(second=0) if rule.minutes else done), done_at
    if isinstance(previous_due, datetime):
        clock = previous_due.astimezone(zone).time().replace(fold=0)
        anchor = datetime.combine(done.date(), clock)
    elif rule.needs_time:
        anchor = as_wall_time(done.date())
    else:
        return done.date(), done.date()
    if len(times := rule.times_of_day(anchor.time())) > 1:
        return datetime.combine(done.date(), times[0]), done_at
    return anchor, end_of_day(done.date(), zone)

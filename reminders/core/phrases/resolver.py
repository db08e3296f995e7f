"""Turn what was said into a due value and a rule, given the time and place."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from reminders.core.moments import FIRST_YEAR, LAST_YEAR, Due, instant
from reminders.core.recurrence import Rule, RuleError, start_series

from . import days, rules
from .meaning import Clock, Duration, Period, Repeat, When

# Said in the afternoon, "at 3" does not mean the middle of the night.
_WAKING_HOUR = 5
# Until when a part of the day is still today's.
_PERIOD_ENDS = {Period.SMALL_HOURS: 6, Period.MORNING: 12, Period.NOON: 14, Period.AFTERNOON: 18}


class Setting(NamedTuple):
    now: datetime
    zone: tzinfo
    workdays: Mapping[date, bool]

    @property
    def today(self) -> date:
        return self.now.date()

    @property
    def this_minute(self) -> datetime:
        return self.now.replace(second=0, microsecond=0)

    def local(self, moment: datetime) -> datetime:
        return moment.astimezone(self.zone).replace(tzinfo=None)


class Schedule(NamedTuple):
    due: Due | None = None
    repeat: str | None = None
    after_completion: bool = False
    refused: RuleError | None = None


def resolve(when: When, setting: Setting) -> Schedule:
    """An empty schedule if there is no such date."""
    try:
        if when.repeat and when.repeat.recurs:
            schedule = _series(when, when.repeat, setting)
        elif when.clocks and len(when.clocks) > 1:
            # Several times are that day's, or without a day every day's.
            occurrences = len(set(when.clocks)) if when.day else None
            schedule = _series(when, Repeat(True, "DAILY", occurrences=occurrences), setting)
        else:
            schedule = Schedule(_once(when, setting))
    except RuleError as error:
        return Schedule(refused=error)
    except (ValueError, OverflowError):
        return Schedule()
    return schedule if schedule.due and FIRST_YEAR <= schedule.due.year <= LAST_YEAR else Schedule()


def _once(when: When, setting: Setting) -> Due | None:
    if when.zone and when.clocks:
        return _in_other_zone(when, when.zone, setting)
    if when.delay:
        return _after(when.delay, setting)
    day = _named_day(when, setting)
    if when.clocks:
        clock = when.clocks[0].during(when.period)
        return _at(day, clock.by_day()) if day else _next_time(clock, setting)
    if when.period:
        return _part_of_day(day, when.period, setting)
    return day


def _zone(name: str) -> tzinfo:
    return (datetime.strptime(name, "%z").tzinfo or UTC) if name[0] in "+-" else ZoneInfo(name)


def _on_own_clocks(
    times: list[time], zone: tzinfo, setting: Setting, *, any_day: bool
) -> list[time]:
    """A repeat's times in another zone. Raises ValueError unless they convert alike all year."""
    noon = datetime.combine(setting.today, time(12))
    noons = (noon + timedelta(weeks=week) for week in range(53))
    gap, *other_gaps = {setting.local(each.replace(tzinfo=zone)) - each for each in noons}
    own = [datetime.combine(setting.today, at) + gap for at in times]
    if other_gaps or not (any_day or all(each.date() == setting.today for each in own)):
        raise ValueError("no rule on the person's clocks follows that zone")
    return sorted(each.time() for each in own)


def _in_other_zone(when: When, name: str, setting: Setting) -> Due | None:
    zone = _zone(name)
    there = instant(setting.now, setting.zone).astimezone(zone).replace(tzinfo=None)
    day = _named_day(when, setting)
    when = When(days.fixed(day) if day else None, when.clocks, period=when.period)
    due = _once(when, setting._replace(now=there))
    return setting.local(due.replace(tzinfo=zone)) if isinstance(due, datetime) else due


def _after(delay: Duration, setting: Setting) -> datetime:
    now = setting.now.replace(microsecond=0)
    wall = datetime.combine(days.add(now.date(), delay), now.time())
    return setting.local(instant(wall, setting.zone) + timedelta(seconds=delay.seconds))


def _named_day(when: When, setting: Setting) -> date | None:
    if when.statutory_days:
        rule = Rule.parse(f"FREQ=DAILY;X-WORKDAYS=CN;COUNT={when.statutory_days}")
        series = start_series(rule, setting.today + timedelta(1), setting.zone, setting.workdays)
        return series.latest(date(LAST_YEAR, 1, 1))
    if when.start and when.until:
        return days.through(when.start, when.until).find(setting.today)
    day = when.day or when.start or when.until
    return day.find(setting.today) if day else None


def _at(day: date, clock: Clock) -> datetime:
    return datetime.combine(day, time.min) + timedelta(hours=clock.hour, minutes=clock.minute)


def _next_time(clock: Clock, setting: Setting) -> datetime:
    hours = [clock.hour % 24] if clock.settled else [clock.hour % 12, clock.hour % 12 + 12]
    if not clock.settled and hours[0] < _WAKING_HOUR <= setting.now.hour:
        del hours[0]
    moments = (
        _at(setting.today, Clock(hour + day, clock.minute)) for day in (0, 24) for hour in hours
    )
    return next(moment for moment in moments if moment >= setting.this_minute)


def _part_of_day(day: date | None, period: Period, setting: Setting) -> Due:
    """Said late in the evening, "tonight" is today: a time that has passed would never remind."""
    due = _at(day or setting.today, period.clock)
    if due.date() != setting.today or due >= setting.this_minute:
        return due
    if day or setting.now.hour < _PERIOD_ENDS.get(period, 24):
        return setting.today
    return due + timedelta(1)


def _series(when: When, repeat: Repeat, setting: Setting) -> Schedule:
    if when.day and when.day.movable and repeat.frequency == "YEARLY":
        return Schedule()
    if when.day and (narrowed := rules.narrowed(repeat, when.day.selects)):
        # A birthday may come with its year. Only a year still to come delays the series.
        delays = when.day.dated and when.day.find(setting.today) > setting.today
        repeat, when = narrowed, when if delays else when._replace(day=None)
    if when.skipped:
        repeat = rules.without(repeat, when.skipped)
    rule = rules.to_rule(repeat)
    times = rules.times_of_day(when, repeat)
    if when.zone and times:
        times = _on_own_clocks(times, _zone(when.zone), setting, any_day=str(rule) == "FREQ=DAILY")
    if rule.sub_daily and when.closing and times:
        rule, times = rules.within_hours(rule, times[0], when.closing)
    elif len(times) > 1:
        rule = rule.at_times(times)

    start = _start(when, rule, times, setting)
    first = _first(rule, start, setting)
    if until := _last_day(when, repeat, first, setting):
        rule = Rule.parse(str(replace(rule, until=until)))
        first = _first(rule, start, setting)
    return Schedule(first, str(rule), bool(repeat.after_completion))


def _start(when: When, rule: Rule, times: list[time], setting: Setting) -> Due:
    """Where to look for the first occurrence from."""
    if when.delay:
        return _after(when.delay, setting)
    day = _named_day(when._replace(until=None), setting) or setting.today
    is_today = day == setting.today
    if times:
        coming = [datetime.combine(day + timedelta(ahead), at) for ahead in (0, 1) for at in times]
        return next(moment for moment in coming if not is_today or moment >= setting.this_minute)
    if not rule.sub_daily:
        return day
    if not is_today:
        return _at(day, Period.MORNING.clock)
    # Nobody wants "every 2 hours" to ring while they are still typing it.
    step = rule.interval * (3600 if rule.frequency == "HOURLY" else 60)
    wait = Duration(seconds=60 if rule.names_times else step)
    return _after(wait, setting).replace(second=0)


def _first(rule: Rule, start: Due, setting: Setting) -> Due:
    if not (rule.restricted or rule.until):
        return start  # as it is, with its fold
    series = start_series(rule, start, setting.zone, setting.workdays)
    first = series.first()
    if not isinstance(first, datetime):
        return first or start
    # A time that the clocks skip on the first day must stay the series' time on the others.
    anchor = series.anchor
    is_anchor = isinstance(anchor, datetime) and instant(anchor, setting.zone) == first
    return anchor if is_anchor else setting.local(first)


def _last_day(when: When, repeat: Repeat, first: Due, setting: Setting) -> Due | None:
    first_day = first.date() if isinstance(first, datetime) else first
    if when.until:
        start = when.start.find(setting.today) if when.start else setting.today
        last = when.until.find(setting.today)
        return last if last >= start else when.until.find(start)
    if not repeat.lasting:
        return None
    if repeat.lasting.seconds:
        return _after(repeat.lasting, setting)
    return days.add(first_day, repeat.lasting) - timedelta(1)

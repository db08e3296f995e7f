"""A series on the wall clock: which days it falls on, and at what times."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from itertools import groupby

from reminders.core.moments import MINUTES_A_DAY

from . import lunar
from .days import named_days, with_implied_days
from .rule import Rule
from .workdays import is_workday

Entry = tuple[date, Sequence[time]]

LONGEST_PERIOD = {"WEEKLY": timedelta(7), "MONTHLY": timedelta(31), "YEARLY": timedelta(366)}


class Timetable:
    """Knows nothing of zones, COUNT or UNTIL. Its cost does not depend on the anchor's age."""

    def __init__(self, rule: Rule, anchor: datetime, workdays: Mapping[date, bool]) -> None:
        self.rule = with_implied_days(rule, anchor.date())
        self.anchor = anchor
        self.workdays = workdays
        self._anchor_period = self._period(anchor.date())
        self._times = [] if rule.sub_daily else rule.times_of_day(anchor.time())
        self._times_by_phase: dict[int, list[time]] = {}
        # Rules that differ only in these parts share their expanded years.
        is_bare = rule.interval == 1 and not (rule.count or rule.until)
        self._day_rule = (
            self.rule if is_bare else replace(self.rule, interval=1, count=None, until=None)
        )

    def entries(self, first: date, last: date, backwards: bool = False) -> Iterator[Entry]:
        """Each day from `first` to `last` that has times, with those times in rising order."""
        first = max(first, self.anchor.date())
        if self.rule.sub_daily:
            days = self._days(first, last, backwards)
            entries: Iterable[Entry] = ((day, self._sub_daily_times(day)) for day in days)
        else:
            entries = self._periodic_entries(first, last, backwards)
        for day, times in entries:
            if day == self.anchor.date():
                times = [clock for clock in times if clock >= self.anchor.time()]
            if times and first <= day <= last:
                yield day, times

    def _days(self, first: date, last: date, backwards: bool) -> Iterator[date]:
        days = named_days(self._day_rule, first, last, backwards)
        if self.rule.workdays_only:
            return (day for day in days if is_workday(day, self.workdays))
        return days

    def _sub_daily_times(self, day: date) -> list[time]:
        elapsed_days = (day - self.anchor.date()).days
        if self.rule.frequency == "HOURLY":
            phase = self.anchor.hour - elapsed_days * 24
        else:
            phase = self.anchor.hour * 60 + self.anchor.minute - elapsed_days * MINUTES_A_DAY
        phase %= self.rule.interval
        if phase not in self._times_by_phase:
            self._times_by_phase[phase] = self._times_from(phase)
        return self._times_by_phase[phase]

    def _times_from(self, phase: int) -> list[time]:
        """A day's times when its first step comes `phase` hours or minutes after midnight."""
        rule = self.rule
        if rule.frequency == "HOURLY":
            minutes = rule.minutes or [self.anchor.minute]
            steps = [
                (hour, minute) for hour in range(phase, 24, rule.interval) for minute in minutes
            ]
        else:
            steps = [divmod(minute, 60) for minute in range(phase, MINUTES_A_DAY, rule.interval)]
        return [
            time(hour, minute, self.anchor.second)
            for hour, minute in steps
            if (not rule.hours or hour in rule.hours)
            and (not rule.minutes or minute in rule.minutes)
        ]

    def _periodic_entries(self, first: date, last: date, backwards: bool) -> Iterator[Entry]:
        picks = bool(self.rule.positions) and self.rule.frequency != "DAILY"
        # BYSETPOS counts within whole periods, even one that the range cuts.
        margin = LONGEST_PERIOD[self.rule.frequency] if picks else timedelta()
        days = self._days(first - margin, last + margin, backwards)
        for period, group in groupby(days, self._period):
            if (period - self._anchor_period) % self.rule.interval:
                continue
            if picks:
                yield from sorted(self._pick(sorted(group)), reverse=backwards)
            else:
                yield from ((day, self._times) for day in group)

    def _period(self, day: date) -> int:
        """The number of the day, week, month or year that holds `day`."""
        if self.rule.lunar:
            month = lunar.month_around(day)
            return month.year if self.rule.frequency == "YEARLY" else month.serial
        match self.rule.frequency:
            case "YEARLY":
                return day.year
            case "MONTHLY":
                return day.year * 12 + day.month
            case "WEEKLY":
                return (day.toordinal() - 1 - self.rule.week_start) // 7  # day 1 was a Monday
            case _:
                return day.toordinal()

    def _pick(self, days: Sequence[date]) -> Iterable[Entry]:
        """BYSETPOS counts every BYHOUR and BYMINUTE of each day, but X-TIMES come after it."""
        if self.rule.exact_times:
            return [(days[index], self._times) for index in self.rule.picked_indexes(len(days))]
        picked: dict[date, list[time]] = {}
        for index in self.rule.picked_indexes(len(days) * len(self._times)):
            day, clock = divmod(index, len(self._times))
            picked.setdefault(days[day], []).append(self._times[clock])
        return picked.items()

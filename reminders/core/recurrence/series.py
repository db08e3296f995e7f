"""A rule with a start and a zone, and so with occurrences."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta, tzinfo
from functools import cached_property, lru_cache
from itertools import islice
from typing import TypeVar, cast

from reminders.core.moments import FIRST_YEAR, LAST_YEAR, Due, instant, instant_on, local_day

from .errors import RuleError
from .rule import Rule
from .timetable import Timetable

D = TypeVar("D", bound=Due)

DAY = timedelta(days=1)
LAST_DAY = date(LAST_YEAR, 12, 31)


@dataclass(frozen=True)
class Series:
    """With a date for `anchor`, takes and gives dates; with a naive local time, UTC instants."""

    rule: Rule
    anchor: date | datetime
    zone: tzinfo = field(hash=False)
    workdays: Mapping[date, bool] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        if not FIRST_YEAR <= self.anchor.year <= LAST_YEAR:
            raise RuleError("bad_start", first=FIRST_YEAR, last=LAST_YEAR)
        if isinstance(self.anchor, datetime):
            if self.anchor.tzinfo:
                raise TypeError("An anchor is a local time, without a zone.")
            object.__setattr__(self, "anchor", self.anchor.replace(microsecond=0))
        elif self.rule.needs_time:
            raise RuleError("needs_time")
        # Answers are cached, so a later change to the caller's mapping must not reach them.
        overrides = dict(self.workdays) if self.rule.workdays_only else {}
        object.__setattr__(self, "workdays", overrides)

    @property
    def timed(self) -> bool:
        return isinstance(self.anchor, datetime)

    def first(self) -> Due | None:
        return next(self._walk(self._floor, self._ceiling), None)

    def after(self, due: D) -> D | None:
        later = (found for found in self._walk(due, self._end) if found > due)
        return cast(D | None, next(later, None))

    def latest(self, due: D) -> D | None:
        earlier = self._walk(self._floor, min(due, self._end), backwards=True)
        return cast(D | None, next(earlier, None))

    def between(self, start: D, end: D) -> Iterator[D]:
        """From `start` up to, but without, `end`."""
        found = self._walk(start, min(end, self._end))
        return cast(Iterator[D], (due for due in found if due < end))

    @cached_property
    def _floor(self) -> Due:
        """No occurrence is earlier. A day early, as a skipped anchor can shift past later times."""
        if isinstance(self.anchor, datetime):
            return instant(self.anchor, self.zone) - DAY
        return self.anchor

    @cached_property
    def _ceiling(self) -> Due:
        """No occurrence is later, going by UNTIL and the last year."""
        until = self.rule.until or LAST_DAY
        if not isinstance(until, datetime):
            return end_of_day(until, self.zone) if self.timed else until
        last = min(instant(until, self.zone), end_of_day(LAST_DAY, self.zone))
        return last if self.timed else local_day(last, self.zone)

    @cached_property
    def _end(self) -> Due:
        return _last_counted(self) if self.rule.count else self._ceiling

    @cached_property
    def _timetable(self) -> Timetable:
        return Timetable(self.rule, as_wall_time(self.anchor), self.workdays)

    def _walk(self, low: Due, high: Due, backwards: bool = False) -> Iterator[Due]:
        """The occurrences from `low` to `high`, both included."""
        low = max(low, self._floor)
        if low > high:
            return iter(())
        if not (isinstance(low, datetime) and isinstance(high, datetime)):
            return (day for day, _ in self._timetable.entries(low, high, backwards))
        if self.rule.counts_real_time:
            return self._steps(low, high, backwards)
        return self._instants(low, high, backwards)

    def _steps(self, low: datetime, high: datetime, backwards: bool) -> Iterator[datetime]:
        origin = instant(as_wall_time(self.anchor), self.zone)
        unit = timedelta(hours=1) if self.rule.frequency == "HOURLY" else timedelta(minutes=1)
        step = unit * self.rule.interval
        numbers = range(max(0, -((origin - low) // step)), (high - origin) // step + 1)
        return (origin + step * number for number in (reversed(numbers) if backwards else numbers))

    def _instants(self, low: datetime, high: datetime, backwards: bool) -> Iterator[datetime]:
        # A clock change near midnight can carry an occurrence into a neighbouring day.
        first, last = local_day(low, self.zone) - DAY, local_day(high, self.zone) + DAY
        daily = (
            {instant_on(day, clock, self.zone) for clock in times}
            for day, times in self._timetable.entries(first, last, backwards)
        )
        return (found for found in _in_order(daily, backwards) if low <= found <= high)


def as_wall_time(start: date | datetime) -> datetime:
    return start if isinstance(start, datetime) else datetime.combine(start, time.min)


def end_of_day(day: date, zone: tzinfo) -> datetime:
    return instant_on(day + DAY, time.min, zone) - timedelta.resolution


@lru_cache(maxsize=4096)
def _last_counted(series: Series) -> Due:
    """Where COUNT ends a series. Finding it costs the same at any age."""
    counted = islice(series._walk(series._floor, series._ceiling), series.rule.count)
    return max(counted, default=series._floor)


def _in_order(days: Iterable[set[datetime]], backwards: bool) -> Iterator[datetime]:
    """Times that the clocks skip move on, so they can meet or pass the ones after them."""
    held: list[datetime] = []
    for instants in days:
        merged = sorted(instants.union(held), reverse=backwards)
        settled = merged.index(max(instants) if backwards else min(instants))
        yield from merged[:settled]
        held = merged[settled:]
    yield from held

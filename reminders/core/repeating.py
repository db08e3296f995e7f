"""Where a repeating to-do stands: its stored repeat, and the occurrences not yet settled."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cached_property, lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from reminders.core.moments import Due, from_iso, instant, instant_on, local_day, spell
from reminders.core.recurrence import Rule, Series, after_completion, start_series

Workdays = Mapping[date, bool]

parse_rule = lru_cache(maxsize=1024)(Rule.parse)


@dataclass(frozen=True)
class Repeat:
    """Stored as JSON beside a to-do's due value."""

    rule: str
    # A date, or a time on the clocks of `timezone`. It holds what the rule leaves unsaid.
    anchor: str
    timezone: str
    from_completion: bool = False
    pinned: bool = False
    # How much of the rule's COUNT was used before this anchor.
    spent: int = 0
    # The occurrence that the due value stands for, if that one was moved.
    moved_from: str | None = None

    def as_json(self) -> dict[str, Any]:
        return dict(vars(self))


@dataclass(frozen=True)
class Course:
    """`due` is the oldest occurrence that nobody has ticked or skipped; the rest follow it."""

    due: Due
    repeat: Repeat
    workdays: Workdays = field(default_factory=dict)

    @classmethod
    def begin(cls, start: Due, repeat: Repeat, workdays: Workdays, *, keep_start: bool) -> "Course":
        """Anchors `repeat` at `start`, a date or a time on its zone's clocks. Raises `RuleError`.

        With `keep_start`, a start that the rule does not name is still the first occurrence.
        """
        rule, zone = parse_rule(repeat.rule), ZoneInfo(repeat.timezone)
        series = start_series(rule, start, zone, workdays)
        first = series.first()
        assert first is not None
        given = instant(start, zone) if isinstance(start, datetime) else start
        due = given if keep_start else first
        extra = due != first and not repeat.from_completion
        anchored = replace(
            repeat, anchor=series.anchor.isoformat(), spent=repeat.spent + extra, moved_from=None
        )
        return cls(due, anchored, workdays)

    @property
    def rule(self) -> Rule:
        return parse_rule(self.repeat.rule)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.repeat.timezone)

    @property
    def timed(self) -> bool:
        return "T" in self.repeat.anchor

    @property
    def slot(self) -> Due:
        """The due value as the series has it, before any move."""
        return from_iso(self.repeat.moved_from) if self.repeat.moved_from else self.due

    def after(self, moment: Due) -> Due | None:
        """The first occurrence after both `moment` and the due value."""
        since = max(self._as_ours(moment), self._floor)
        return self._series.after(since) if self._series else None

    def latest(self, moment: Due) -> Due:
        """The last occurrence up to `moment`, else the due value."""
        moment = self._as_ours(moment)
        found = self._series.latest(moment) if self._series and moment > self._floor else None
        return found if found and found > self._floor else self.due

    def current(self, now: datetime, zone: tzinfo) -> Due:
        """What a tick by someone in `zone` means: the latest that is due, else the coming one."""
        return self.latest(now if self.timed else local_day(now, zone))

    def includes(self, occurrence: Due) -> bool:
        return occurrence in (self.due, self.latest(occurrence))

    def before(self, occurrence: Due, most: int) -> list[Due]:
        """The last `most` unsettled occurrences before this one, oldest first."""
        step = timedelta(seconds=1) if self.timed else timedelta(days=1)
        found: list[Due] = []
        while occurrence != self.due and len(found) < most:
            occurrence = self.latest(occurrence - step)
            found.append(occurrence)
        return found[::-1]

    def settled(self, occurrence: Due, done_at: datetime | None) -> "Course | None":
        """What is left once `occurrence` is done, or with no `done_at` skipped."""
        repeat = replace(self.repeat, moved_from=None)
        if not repeat.from_completion:
            following = self.after(occurrence)
        elif repeat.spent + 1 >= (self.rule.count or float("inf")):
            following = None
        else:
            repeat = replace(repeat, spent=repeat.spent + 1)
            following = self._from_completion(done_at)
        return Course(following, repeat, self.workdays) if following else None

    def resumed(self, since: Due) -> "Course | None":
        """From the first occurrence after `since`, whatever the due value was."""
        since = self._as_ours(since)
        if self.repeat.from_completion:
            # It has no occurrences ahead, so it takes the next time that its clock comes round.
            rule = (
                replace(self.rule, count=None) if self.rule.needs_time else parse_rule("FREQ=DAILY")
            )
            due = Series(rule, from_iso(self.repeat.anchor), self.zone, self.workdays).after(since)
        else:
            due = self._series.after(since) if self._series else None
        return Course(due, replace(self.repeat, moved_from=None), self.workdays) if due else None

    def passed_by(self, now: datetime, zone: tzinfo) -> Due:
        """The last moment that is over: now, or for a series of dates yesterday."""
        return now if self.timed else local_day(now, zone) - timedelta(days=1)

    def is_behind(self, moment: Due) -> bool:
        return self._as_ours(self.due) <= self._as_ours(moment)

    def moved(self, due: Due) -> "Course":
        """With the due value alone somewhere else. Occurrences that it jumps over are dropped."""
        stands_for = self.repeat.moved_from or spell(self.due, UTC)
        return Course(due, replace(self.repeat, moved_from=stands_for), self.workdays)

    def at(self, occurrence: Due) -> "Course":
        """With the occurrences before this one put behind it."""
        if occurrence == self.due:
            return self
        return Course(occurrence, replace(self.repeat, moved_from=None), self.workdays)

    def retimed(self, due: Due) -> "Course":
        """At `due`'s time of day from now on. The anchor keeps its day, which may be a 31st."""
        anchor = from_iso(self.repeat.anchor[:10])
        if isinstance(due, datetime):
            anchor = datetime.combine(anchor, due.astimezone(self.zone).time())
        repeat = replace(self.repeat, anchor=anchor.isoformat(), moved_from=None)
        return Course(due, repeat, self.workdays)

    def seen_from(self, timezone: str) -> "Course | None":
        """The same instants on another zone's clocks, if the rule means the same there."""
        anchor = from_iso(self.repeat.anchor)
        if timezone == self.repeat.timezone or not isinstance(anchor, datetime):
            return Course(self.due, replace(self.repeat, timezone=timezone), self.workdays)
        there = instant(anchor, self.zone).astimezone(ZoneInfo(timezone)).replace(tzinfo=None)
        if self.rule.needs_time or (self.rule.names_days and there.date() != anchor.date()):
            return None
        repeat = replace(self.repeat, timezone=timezone, anchor=there.isoformat())
        return Course(self.due, repeat, self.workdays)

    def in_zone(self, timezone: str) -> "Course":
        """At the same wall-clock times, on another zone's clocks."""

        def shifted(due: Due) -> Due:
            if not isinstance(due, datetime):
                return due
            return instant(due.astimezone(self.zone).replace(tzinfo=None), ZoneInfo(timezone))

        slot = self.repeat.moved_from and spell(shifted(from_iso(self.repeat.moved_from)), UTC)
        repeat = replace(self.repeat, timezone=timezone, moved_from=slot)
        return Course(shifted(self.due), repeat, self.workdays)

    def count_used(self) -> int:
        """How much of the rule's COUNT came before the due value."""
        if not (self.rule.count and self._series and (first := self._series.first())):
            return self.repeat.spent
        slot = self._as_ours(self.slot)
        if slot < first:
            return self.repeat.spent - 1
        return self.repeat.spent + len(list(self._series.between(first, slot)))

    @cached_property
    def _series(self) -> Series | None:
        """None when nothing is scheduled past the due value."""
        left = self.rule.count - self.repeat.spent if self.rule.count else None
        if self.repeat.from_completion or (left is not None and left <= 0):
            return None
        rule = replace(self.rule, count=left) if self.repeat.spent else self.rule
        return Series(rule, from_iso(self.repeat.anchor), self.zone, self.workdays)

    @cached_property
    def _floor(self) -> Due:
        return max(self._as_ours(self.slot), self._as_ours(self.due))

    def _as_ours(self, moment: Due) -> Due:
        """As an instant if this series has times, else as a date."""
        return self._as_instant(moment) if self.timed else local_day(moment, self.zone)

    def _as_instant(self, moment: Due) -> datetime:
        return moment if isinstance(moment, datetime) else instant_on(moment, time.min, self.zone)

    def _from_completion(self, done_at: datetime | None) -> Due | None:
        """A skip counts from the due value."""
        done_at = (done_at or self._as_instant(self.due)).replace(microsecond=0)
        previous, anchor = self._as_ours(self.slot), from_iso(self.repeat.anchor)
        if isinstance(previous, datetime) and isinstance(anchor, datetime):
            # A time that the clocks skipped once must not stay shifted.
            shifted = previous.astimezone(self.zone).time() != anchor.time()
            if shifted and not self.rule.needs_time:
                previous = instant(anchor, self.zone)
        return after_completion(self.rule, done_at, previous, self.zone, self.workdays)


@dataclass(frozen=True)
class ZoneMove:
    """A series following its owner. It carries older stored values onto the new clocks."""

    old: Repeat
    new: Repeat

    @classmethod
    def between(
        cls, before: Mapping[str, Any] | None, after: Mapping[str, Any] | None
    ) -> "ZoneMove | None":
        """Only following its owner changes the zone of a series that is not pinned."""
        if not (before and after):
            return None
        old, new = Repeat(**before), Repeat(**after)
        followed = old.timezone != new.timezone and not (old.pinned or new.pinned)
        return cls(old, new) if followed else None

    def due(self, stored: str | None) -> str | None:
        due = from_iso(stored) if stored else None
        if not isinstance(due, datetime):
            return stored
        wall = due.astimezone(ZoneInfo(self.old.timezone)).replace(tzinfo=None)
        # The anchor shifts only if the series was set up on other clocks than its owner's.
        shift = datetime.fromisoformat(self.new.anchor) - datetime.fromisoformat(self.old.anchor)
        return spell(instant(wall + shift, ZoneInfo(self.new.timezone)), UTC)

    def repeat(self, stored: Mapping[str, Any]) -> dict[str, Any]:
        repeat = Repeat(**stored)
        anchor = self.new.anchor if repeat.anchor == self.old.anchor else repeat.anchor
        slot = self.due(repeat.moved_from)
        return replace(repeat, timezone=self.new.timezone, anchor=anchor, moved_from=slot).as_json()


def course_of(
    due: Due | None, stored: Mapping[str, Any] | None, workdays: Workdays
) -> Course | None:
    return Course(due, Repeat(**stored), workdays) if stored and due else None

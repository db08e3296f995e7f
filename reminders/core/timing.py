"""When a person is reminded of one to-do."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta, tzinfo
from typing import NamedTuple, TypedDict

from reminders.core.moments import GRACE, Due, instant_on, local_day
from reminders.core.repeating import Course, parse_rule

URGENT_ABOVE = 5
PRIORITY_HORIZON = timedelta(days=7)
EVENING = time(18)
LAST_CALL = timedelta(hours=1)
NO_LEAD = timedelta()


class RemindRule(TypedDict, total=False):
    """A lead or a fixed time, as it is stored: `at` is an ISO instant."""

    before_minutes: int
    at: str


AT_DUE_TIME: list[RemindRule] = [{"before_minutes": 0}]


class Plan(NamedTuple):
    """All that decides the firings of one reminder. `rules` of None is the default."""

    due: Due | None
    rules: list[RemindRule] | None
    zone: tzinfo
    morning: time
    planned_at: datetime
    snoozed_until: datetime | None = None
    course: Course | None = None

    def first_firing(self, now: datetime) -> datetime | None:
        """A time up to a minute past fires at once; an older one never does."""
        return self.firing_after(now - GRACE - timedelta.resolution)

    def firing_after(self, moment: datetime) -> datetime | None:
        if self.snoozed_until and self.snoozed_until > moment:
            return self.snoozed_until
        if self.rules is None and self.course is None:  # Most are just this, and it is quick.
            due = self.due
            when = due if due is None or isinstance(due, datetime) else self._before(due, NO_LEAD)
            return when if when and when > moment else None
        return min((when for when in self._instants(moment) if when > moment), default=None)

    def occurrence_at(self, now: datetime) -> Due | None:
        """Which occurrence a firing now is about: the one whose reminder time came last."""
        if self.course is None:
            return self.due
        rung = [
            (self._due_time(occurrence) - lead, -lead, occurrence)
            for lead in self._leads()
            for occurrence in [self.course.latest(self._reached(now + lead))]
        ]
        passed = [each for each in rung if each[0] <= now]
        return max(passed)[2] if passed else self.course.current(now, self.zone)

    def as_set(self, when: datetime, *, own_time: bool) -> datetime | None:
        """`when`, if the person chose it as a one-off or daily time. They set an `own_time` due."""
        if when == self.snoozed_until or when in fixed_times(self.rules):
            return when
        often = self.course is not None and parse_rule(self.course.repeat.rule).sub_daily
        return when if own_time and isinstance(self.due, datetime) and not often else None

    def has_rung_for_due(self, now: datetime) -> bool:
        due = self.due
        return due is not None and any(self._due_time(due) - lead <= now for lead in self._leads())

    def had_time(self, when: datetime) -> bool:
        """Whether `when`, which has passed, is one of its times."""
        as_it_was = self._replace(planned_at=min(self.planned_at, when))
        return as_it_was.firing_after(when - timedelta.resolution) == when

    def _instants(self, moment: datetime) -> Iterator[datetime]:
        """The fixed times, and each lead for the due value and for one later occurrence."""
        yield from fixed_times(self.rules)
        if self.due is None:
            return
        for lead in self._leads():
            yield from (self._before(each, lead) for each in self._planned_for(self.due))
            if self.course and (later := self.course.after(self._reached(moment + lead))):
                yield self._due_time(later) - lead

    def _planned_for(self, due: Due) -> Iterator[Due]:
        """The due value, and the occurrence that was next when the plan was made."""
        yield due
        if self.course and self.course.is_behind(
            passed := self.course.passed_by(self.planned_at, self.zone)
        ):
            yield from filter(None, [self.course.after(passed)])

    def _leads(self) -> list[timedelta]:
        rules = AT_DUE_TIME if self.rules is None else self.rules
        return [timedelta(minutes=rule["before_minutes"]) for rule in rules if "at" not in rule]

    def _due_time(self, due: Due) -> datetime:
        return due if isinstance(due, datetime) else instant_on(due, self.morning, self.zone)

    def _reached(self, moment: datetime) -> Due:
        """`moment`, or for a series of dates the last day whose morning has come by then."""
        if self.course and self.course.timed:
            return moment
        day = local_day(moment, self.zone)
        return day if self._due_time(day) <= moment else day - timedelta(days=1)

    def _before(self, due: Due, lead: timedelta) -> datetime:
        """The lead's time, else the due time, else a last call for a date that is today."""
        due_time = self._due_time(due)
        earliest = self.planned_at - GRACE
        if due_time - lead >= earliest:
            return due_time - lead
        if due_time < earliest and due == local_day(self.planned_at, self.zone):
            in_an_hour = (self.planned_at + LAST_CALL).replace(microsecond=0)
            return max(instant_on(due, EVENING, self.zone), in_an_hour)
        return due_time


def fixed_times(rules: list[RemindRule] | None) -> list[datetime]:
    return [datetime.fromisoformat(rule["at"]) for rule in rules or () if "at" in rule]


def earliest(*moments: datetime | None) -> datetime | None:
    return min(filter(None, moments), default=None)


def next_nag(rang: datetime, minutes: int, now: datetime) -> datetime:
    """On the beat, unless that has passed: nags that downtime missed are not made up."""
    gap = timedelta(minutes=minutes)
    return (
        rang + gap if now - rang <= GRACE and rang + gap > now else now.replace(microsecond=0) + gap
    )


def escalation_time(minutes: int | None, now: datetime) -> datetime:
    return now.replace(microsecond=0) + timedelta(minutes=minutes or 0)


def next_morning(after: datetime, morning: time, zone: tzinfo) -> datetime:
    today = local_day(after, zone)
    todays = instant_on(today, morning, zone)
    return todays if todays > after else instant_on(today + timedelta(days=1), morning, zone)


def priority_morning(due: Due | None, coming: datetime, morning: time, zone: tzinfo) -> datetime:
    """The first morning that names an urgent to-do: none until a week before it is due."""
    if due is None:
        return coming
    return max(coming, instant_on(local_day(due, zone) - PRIORITY_HORIZON, morning, zone))

"""When a person is reminded of one to-do."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, time, timedelta, tzinfo
from typing import TypedDict

from reminders.core.moments import GRACE, Due, instant_on, local_day

URGENT_ABOVE = 5
PRIORITY_HORIZON = timedelta(days=7)
EVENING = time(18)
LAST_CALL = timedelta(hours=1)


class RemindRule(TypedDict, total=False):
    """A lead or a fixed time, as it is stored: `at` is an ISO instant."""

    before_minutes: int
    at: str


AT_DUE_TIME: list[RemindRule] = [{"before_minutes": 0}]


@dataclass(frozen=True, slots=True)
class Plan:
    """All that decides the firings of one reminder. `rules` of None is the default."""

    due: Due | None
    rules: list[RemindRule] | None
    zone: tzinfo
    morning: time
    planned_at: datetime
    snoozed_until: datetime | None = None

    def first_firing(self, now: datetime) -> datetime | None:
        """A time up to a minute past fires at once; an older one never does."""
        return self.firing_after(now - GRACE - timedelta.resolution)

    def firing_after(self, moment: datetime) -> datetime | None:
        if self.snoozed_until and self.snoozed_until > moment:
            return self.snoozed_until
        return min((when for when in self._instants() if when > moment), default=None)

    def _instants(self) -> Iterator[datetime]:
        for rule in AT_DUE_TIME if self.rules is None else self.rules:
            if "at" in rule:
                yield datetime.fromisoformat(rule["at"])
            elif self.due:
                yield self._before(self.due, timedelta(minutes=rule["before_minutes"]))

    def _before(self, due: Due, lead: timedelta) -> datetime:
        """The lead's time, else the due time, else a last call for a date that is today."""
        due_time = due if isinstance(due, datetime) else instant_on(due, self.morning, self.zone)
        earliest = self.planned_at - GRACE
        if due_time - lead >= earliest:
            return due_time - lead
        if due_time < earliest and due == local_day(self.planned_at, self.zone):
            in_an_hour = (self.planned_at + LAST_CALL).replace(microsecond=0)
            return max(instant_on(due, EVENING, self.zone), in_an_hour)
        return due_time


def next_morning(after: datetime, morning: time, zone: tzinfo) -> datetime:
    today = local_day(after, zone)
    todays = instant_on(today, morning, zone)
    return todays if todays > after else instant_on(today + timedelta(days=1), morning, zone)


def priority_morning(due: Due | None, after: datetime, morning: time, zone: tzinfo) -> datetime:
    """The first morning that names an urgent to-do: none until a week before it is due."""
    coming = next_morning(after, morning, zone)
    if due is None:
        return coming
    return max(coming, instant_on(local_day(due, zone) - PRIORITY_HORIZON, morning, zone))

"""When a person is not to be disturbed: their quiet hours, and a pause."""

from datetime import datetime, time, timedelta, tzinfo
from typing import NamedTuple

from reminders.core.moments import instant_on, local_day
from reminders.core.timing import Plan, earliest, fixed_times


class Peace(NamedTuple):
    zone: tzinfo
    quiet_start: time | None = None
    quiet_end: time | None = None
    paused_until: datetime | None = None

    def release(self, moment: datetime, set_for: datetime | None = None) -> datetime:
        """When a message that is ready at `moment` may go.

        `set_for` is the time that the person chose for it. One inside quiet hours rings in them.
        """
        moment = max(moment, self.paused_until or moment)
        if set_for and self.quiet_until(set_for):
            return moment
        return self.quiet_until(moment) or moment

    def rings_sooner(
        self, plan: Plan, moment: datetime, until: datetime, *, own_time: bool
    ) -> datetime | None:
        """While a firing is held from `moment`, the first later time that rings all the same."""
        awake = max(moment, (self.paused_until or moment) - timedelta.resolution)
        later = filter(None, [plan.firing_after(awake), *fixed_times(plan.rules)])
        within = (each for each in later if moment < each < until)
        return earliest(
            *(t for t in within if self.release(t, plan.as_set(t, own_time=own_time)) == t)
        )

    def is_paused(self, moment: datetime) -> bool:
        return self.paused_until is not None and moment < self.paused_until

    def quiet_until(self, moment: datetime) -> datetime | None:
        """The end of the quiet hours that `moment` is in."""
        if self.quiet_start is None or self.quiet_end is None:
            return None
        today = local_day(moment, self.zone)
        overnight = timedelta(days=self.quiet_end < self.quiet_start)
        for day in (today - overnight, today):
            end = instant_on(day + overnight, self.quiet_end, self.zone)
            if instant_on(day, self.quiet_start, self.zone) <= moment < end:
                return end
        return None

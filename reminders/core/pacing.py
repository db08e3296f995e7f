"""Keeps to a service's rate limit: a burst, then one message at each interval."""

from datetime import datetime, timedelta
from typing import NamedTuple


class Rate(NamedTuple):
    burst: int
    seconds: float

    def next_turn(self, rested_at: datetime) -> datetime:
        """`rested_at` is when the whole burst would be allowed again."""
        return rested_at - timedelta(seconds=self.seconds * (self.burst - 1))

    def after_one(self, rested_at: datetime, now: datetime) -> datetime:
        return max(rested_at, now) + timedelta(seconds=self.seconds)

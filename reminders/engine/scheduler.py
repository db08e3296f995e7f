"""Sleeps until the earliest firing and sees that it is fired. Two schedulers are harmless."""

import threading
from collections.abc import Callable
from datetime import timedelta
from time import monotonic

import structlog
from django.db import connection
from django.utils import timezone

from reminders.engine.claims import earliest_firing
from reminders.engine.tasks import fire_due_reminders, tidy_up
from reminders.models import Heartbeat

LONGEST_SLEEP_SECONDS = 0.25
BUSY_SLEEP_SECONDS = 0.02
DRAINING_SLEEP_SECONDS = 0.1
UNDER_WAY = timedelta(seconds=0.1)
RETRY_SECONDS = 0.5
TIDY_SECONDS = 3600
BETWEEN_TIDY_TURNS_SECONDS = 1
HEARTBEAT_SECONDS = 15
# What workers leave waiting for this long, the scheduler's own process fires and sends.
PATIENCE = timedelta(seconds=2)

log = structlog.get_logger()


class Scheduler:
    """`call_workers` says whether it reached the broker. Without it, tasks run here."""

    def __init__(self, call_workers: Callable[[], bool] | None = None) -> None:
        self._call_workers = call_workers
        self._stopping = threading.Event()
        self._next_beat = 0.0
        self._threads = [
            threading.Thread(target=self._repeat, args=[step], name=step.__name__, daemon=True)
            for step in (self._tick_and_beat, self._tidy)
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._stopping.set()
        for thread in self._threads:
            thread.join()

    def tick(self) -> float:
        """Does what is due, and says how many seconds to sleep."""
        earliest = earliest_firing()
        now = timezone.now()
        if earliest is None:
            return LONGEST_SLEEP_SECONDS
        if earliest > now:
            return min((earliest - now).total_seconds(), LONGEST_SLEEP_SECONDS)
        called = self._call_workers is not None and self._call_workers()
        if not called or now - earliest >= PATIENCE:
            fire_due_reminders.apply(throw=True)
        # Workers drain by themselves, so once they are under way they need less watching.
        under_way = called and now - earliest > UNDER_WAY
        return DRAINING_SLEEP_SECONDS if under_way else BUSY_SLEEP_SECONDS

    def _tick_and_beat(self) -> float:
        pause = self.tick()
        if monotonic() > self._next_beat:
            Heartbeat.objects.update_or_create(role="scheduler", defaults={"seen": timezone.now()})
            self._next_beat = monotonic() + HEARTBEAT_SECONDS
        return pause

    def _tidy(self) -> float:
        more_left = tidy_up.apply(throw=True).result
        connection.close()
        return BETWEEN_TIDY_TURNS_SECONDS if more_left else TIDY_SECONDS

    def _repeat(self, step: Callable[[], float]) -> None:
        pause = 0.0
        while not self._stopping.wait(pause):
            try:
                pause = step()
            except Exception as error:
                log.warning("scheduler will try again", error=repr(error))
                connection.close()
                pause = RETRY_SECONDS
        connection.close()

"""The faults. Each begins and ends within its call, and mends only what an init system would."""

import os
import resource
import time
from collections.abc import Callable
from typing import NamedTuple

from tests.faults.strikes import freeze_worker, kill
from tests.faults.traps import FIRING, RECORDING, SENDING

OUTAGE_SECONDS = 6


class Fault(NamedTuple):
    name: str
    cause: Callable
    # Reminders are to arrive within this long of their time or of the fault, whichever is later.
    within: float | None = None


class Clock:
    def __init__(self, path):
        self.path, self._latest, self._offset = path, 0, 0
        self.move(0)

    def move(self, offset):
        self._latest = max(self._latest, self.now())
        self._offset = offset
        self.path.with_suffix(".new").write_text(str(offset))
        os.replace(self.path.with_suffix(".new"), self.path)

    def now(self):
        return time.time() + self._offset

    def latest(self):
        """The latest that it has ever shown."""
        return max(self._latest, self.now())


def kill_at_random(role):
    def cause(run):
        time.sleep(run.chance.uniform(0, 3))
        run.restart(run.chance.choice(run.running[role]), role)

    return cause


def flush_redis(run):
    for _ in range(20):
        run.redis.client.flushall()
        time.sleep(0.1)


def restart_redis(run):
    run.redis.stop()
    time.sleep(OUTAGE_SECONDS)
    run.redis.start()


def restart_postgresql(run):
    run.postgres.stop()
    time.sleep(1)
    run.postgres.start()


def fill_the_disk(run):
    """Every write of the process fails, which needs no file system of its own."""
    pid = run.running["serve"][0].popen.pid
    limits = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    time.sleep(OUTAGE_SECONDS)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, limits)


def move_the_clock(run):
    for offset in (4, -4):
        run.clock.move(offset)
        time.sleep(OUTAGE_SECONDS / 2)
    run.clock.move(0)


def trouble_receivers(run):
    run.books.troubled = True
    time.sleep(OUTAGE_SECONDS)
    run.books.troubled = False


CLOCK = Fault("the clock jumps on and back", move_the_clock)
RECEIVERS = Fault("receivers hang, fail and throttle", trouble_receivers, 3)
REDIS = Fault("stop and restart Redis", restart_redis, 3)
POSTGRESQL = Fault("restart PostgreSQL", restart_postgresql)
MOMENTS = (FIRING, SENDING, RECORDING)
KILL_WORKER = {at: Fault(f"kill -9 a worker, {at}", kill("worker", at), 7) for at in MOMENTS}
FREEZE = {at: Fault(f"freeze a worker, {at}", freeze_worker(at), 7) for at in MOMENTS}
OF_A_CLUSTER = [
    *KILL_WORKER.values(),
    *FREEZE.values(),
    Fault("kill -9 a worker at random", kill_at_random("worker"), 7),
    Fault("kill -9 the scheduler at random", kill_at_random("scheduler"), 7),
    Fault("flush Redis", flush_redis, 3),
    REDIS,
    POSTGRESQL,
    CLOCK,
    RECEIVERS,
]
OF_SERVE = [
    *(Fault(f"kill -9 serve, {at}", kill("serve", at), 7) for at in MOMENTS),
    Fault("kill -9 serve at random", kill_at_random("serve"), 7),
    Fault("fill the disk", fill_the_disk),
    CLOCK,
    RECEIVERS,
]

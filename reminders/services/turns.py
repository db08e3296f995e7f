"""Long jobs take turns, because SQLite has one writer and reminders must not wait for them."""

import fcntl
import gc
import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from django.db import connection

ROWS_PER_TURN = 500
MOST_ROWS_PER_TURN = 5000
TURN_SECONDS = 0.35
# A waiting writer tries again every 100 ms, so a shorter gap may never let it in.
GAP_SECONDS = 0.11
# A thread waits this long for the interpreter after each read or write, if another keeps it busy.
QUICK_SWITCH_SECONDS = 0.0002
# More than a turn makes, so that its objects are gone before anything searches them for garbage.
YOUNG_OBJECTS = 250_000

_lock = threading.Lock()
# For each job under way, the interpreter's settings from before the first of them.
_usual: list[tuple[float, int]] = []

Item = TypeVar("Item")


def in_turns(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    """The caller makes a transaction of each turn, and must be safe to run again if cut short."""
    for start in range(0, len(items), ROWS_PER_TURN):
        if start and _must_leave_gaps():
            time.sleep(GAP_SECONDS)
        yield items[start : start + ROWS_PER_TURN]


@contextmanager
def giving_way() -> Iterator[None]:
    """For a long computation in the process that also sends reminders."""
    with _lock:
        _usual.append(_usual[0] if _usual else (sys.getswitchinterval(), gc.get_threshold()[0]))
        _tune(QUICK_SWITCH_SECONDS, YOUNG_OBJECTS)
    try:
        yield
    finally:
        with _lock:
            usual = _usual.pop()
            if not _usual:
                _tune(*usual)


def _tune(switch_seconds: float, young_objects: int) -> None:
    sys.setswitchinterval(switch_seconds)
    gc.set_threshold(young_objects)


class Pace:
    """For the longest jobs: turns are sized by the clock, and work between them counts as gap."""

    def __init__(self, first: int = ROWS_PER_TURN) -> None:
        self._rows = first
        self._took: float | None = None

    def portions(
        self, items: Iterable[Item], rows_of: Callable[[Item], int] = lambda item: 1
    ) -> Iterator[list[Item]]:
        """`rows_of` says how many ordinary rows an item is as much work as."""
        portion, rows = [], 0
        for item in items:
            portion.append(item)
            rows += rows_of(item)
            if rows >= self._rows:
                yield portion
                if self._took:
                    fitting = int(rows * TURN_SECONDS / self._took)
                    self._rows = min(fitting, 2 * rows, MOST_ROWS_PER_TURN)
                portion, rows = [], 0
        if portion:
            yield portion

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Goes around the transaction that writes one portion."""
        with _after_a_gap():
            started = time.perf_counter()
            yield
            self._took = time.perf_counter() - started


@contextmanager
def _after_a_gap() -> Iterator[None]:
    """Jobs queue on a file whose time is the last turn's end, or one would fill another's gaps."""
    if not _must_leave_gaps():
        yield
        return
    with Path(f"{connection.settings_dict['NAME']}-turns").open("a") as queue:
        fcntl.flock(queue, fcntl.LOCK_EX)
        since = time.time() - os.fstat(queue.fileno()).st_mtime
        time.sleep(min(GAP_SECONDS, max(0, GAP_SECONDS - since)))
        yield
        os.utime(queue.fileno())


def _must_leave_gaps() -> bool:
    return connection.vendor == "sqlite" and not connection.in_atomic_block

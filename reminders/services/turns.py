"""Long jobs take turns, because SQLite has one writer and reminders must not wait for them."""

import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

from django.db import connection

ROWS_PER_TURN = 500
# A waiting writer tries again every 100 ms, so a shorter gap may never let it in.
GAP_SECONDS = 0.11

Item = TypeVar("Item")


def in_turns(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    """The caller makes a transaction of each turn, and must be safe to run again if cut short."""
    for start in range(0, len(items), ROWS_PER_TURN):
        if start and connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(GAP_SECONDS)
        yield items[start : start + ROWS_PER_TURN]

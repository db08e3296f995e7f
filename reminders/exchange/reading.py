"""The contract of a reader: a module with a `FORMAT`, which turns a `Source` into entries."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any
from zoneinfo import ZoneInfo

import orjson

from reminders.errors import InvalidError
from reminders.exchange.records import Entry


class UnreadableError(InvalidError):
    """Refuses the whole file. A fault in one to-do is a `Skipped` instead."""

    def __init__(self, message: str) -> None:
        super().__init__("file", message)


@dataclass
class Source:
    """A file, or one member of a zip, and whose clocks to read it by."""

    name: str
    data: bytes
    zone: ZoneInfo
    now: datetime

    @cached_property
    def json(self) -> Any:
        """None unless the file is JSON."""
        return orjson.loads(self.data) if self.data.lstrip()[:1] in (b"{", b"[") else None


@dataclass(frozen=True)
class Format:
    name: str
    # The app or format, as people know it.
    label: str
    recognises: Callable[[Source], bool]
    read: Callable[[Source], Iterable[Entry]]

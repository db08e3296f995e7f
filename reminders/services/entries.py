"""To-dos in brief, which is how a calendar and the other dates of a series are shown."""

from datetime import datetime
from typing import NamedTuple

from reminders.core.moments import Due


class Entry(NamedTuple):
    """Times are in the reader's zone."""

    id: int
    title: str
    priority: int
    list_id: int
    due: Due
    # An occurrence after the to-do's due value. It cannot be ticked or moved yet.
    later: bool = False
    done_at: datetime | None = None

    @property
    def clock(self) -> str:
        return f"{self.due:%H:%M}" if isinstance(self.due, datetime) else ""

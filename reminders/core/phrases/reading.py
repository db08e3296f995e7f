"""What a line was understood to say."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from reminders.core.moments import Due
from reminders.core.recurrence import RuleError

Field = Literal["due", "repeat", "remind", "nag_minutes", "priority", "list", "tags", "assignee"]


class Span(NamedTuple):
    """Where in the original text a field was read, in code points."""

    field: Field
    start: int
    end: int


@dataclass(frozen=True)
class Reading:
    """A to-do as typed. A `due` with a time is naive and local.

    `refused` says why the line's repeat cannot be kept. Then `due` and `repeat` are None and the
    words stay in the title; their span is still given, so that it can be passed to `ignore`.
    """

    title: str
    due: Due | None = None
    repeat: str | None = None
    repeat_from: Literal["due", "completion"] = "due"
    priority: int | None = None
    list: str | None = None
    tags: tuple[str, ...] = ()
    assignee: str | None = None
    leads: tuple[int, ...] = ()
    nag_minutes: int | None = None
    spans: tuple[Span, ...] = ()
    refused: RuleError | None = None

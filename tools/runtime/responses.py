"""What a tool gives back, and what its caller gets."""

from dataclasses import dataclass, field
from typing import Any, Literal, Self

from pydantic import BaseModel, PrivateAttr

Status = Literal[
    "SUCCESS",
    "INVALID",
    "DENIED",
    "NOT_FOUND",
    "NEEDS_CONFIRMATION",
    "TIMEOUT",
    "FAILED",
    "UNKNOWN",
]


class Action(BaseModel):
    """A call that can be made as it stands."""

    label: str
    tool: str
    arguments: dict[str, Any]


class Template(BaseModel):
    """What to show or say to the person."""

    name: str
    channel: str
    text: str


class InjectedReminder(BaseModel):
    type: Literal["text", "action"]
    kind: Literal["deadline", "priority", "unblocked"]
    text: str
    todo: str
    actions: list[Action] = []


class Metadata(BaseModel):
    tool: str
    version: str | None = None
    conversation_id: str | None = None
    trace_id: str = ""
    duration_ms: int = 0
    replayed: bool = False
    changed: bool = False


class ToolResponse(BaseModel):
    status: Status
    summary: str
    data: dict[str, Any] = {}
    template: Template | None = None
    reminders: list[InjectedReminder] = []
    actions: list[Action] = []
    next_hints: list[str] = []
    retryable: bool = False
    metadata: Metadata


@dataclass
class Telling:
    """How a result is told. All of it is optional."""

    summary: str = ""
    # The template's name and its text, from `context.wording`.
    template: tuple[str, str] | None = None
    actions: list[Action] = field(default_factory=list)
    next_hints: list[str] = field(default_factory=list)
    # What to show the person if this may not happen without their approval.
    ask_first: str = ""
    # What an approval must find the same, beyond the to-dos that it changes.
    touches: Any = None
    # Set if it cannot be undone, although it changed to-dos.
    final: bool = False
    # For a change that is not to a to-do and has no `reverse`.
    changed: bool = False
    # JSON for the tool's `undo` function.
    reverse: Any = None


class Output(BaseModel):
    """An output that also says how it is told. Any other pydantic model gets plain wording."""

    _telling: Telling = PrivateAttr(default_factory=Telling)

    def told(self, telling: Telling) -> Self:
        self._telling = telling
        return self


def telling_of(output: BaseModel | None) -> Telling:
    return output._telling if isinstance(output, Output) else Telling()

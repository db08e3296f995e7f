"""What every transport is given, and how it fails."""

from dataclasses import dataclass
from datetime import timedelta
from typing import TYPE_CHECKING, Any, Protocol, TypedDict

if TYPE_CHECKING:
    from reminders.destinations.http import GuardedClient

Config = dict[str, Any]


class MessageTodo(TypedDict):
    id: str
    title: str
    due: str | None


class MessageAction(TypedDict):
    name: str
    todo: str
    label: str
    url: str


@dataclass(frozen=True, slots=True)
class Message:
    """A notification in one destination's wording. `id` stays the same across retries."""

    id: str
    kind: str
    channel: str
    text: str
    late: bool
    todos: list[MessageTodo]
    actions: list[MessageAction]


class SendError(Exception):
    """The message did not arrive. The text is shown to the person, so it holds no secret."""

    def __init__(
        self,
        reason: str,
        *,
        gone: bool = False,
        wait: timedelta | None = None,
        no_effect: bool = False,
    ) -> None:
        super().__init__(reason)
        self.gone = gone
        self.wait = wait
        # Whether the receiver certainly did not act on it.
        self.no_effect = no_effect


@dataclass(frozen=True)
class Setup:
    """A checked destination: what to keep sealed, a name for it, and what is shown only once."""

    config: Config
    name: str
    shown_once: dict[str, str]


class Transport(Protocol):
    default_channel: str

    def set_up(self, fields: dict[str, Any]) -> Setup:
        """Checks what the person entered, raising `InvalidError`. Sends nothing."""

    async def send(self, message: Message, config: Config, client: "GuardedClient") -> None:
        """Returns once the receiver has the message, or raises `SendError`."""

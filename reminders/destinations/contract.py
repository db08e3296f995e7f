"""What every transport is given, and how it fails."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict

from django.utils.translation import gettext as _

from reminders.core import limits
from reminders.core.pacing import Rate
from reminders.errors import InvalidError
from reminders.models import Channel, Lane

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from reminders.destinations.http import GuardedClient

Config = dict[str, Any]

APP_NAME = "Todo AI"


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
    # For the service's high priority.
    urgent: bool
    # What a tap opens, and the words for it.
    link: str
    link_label: str
    # The same for messages about one to-do, so that a newer can replace an older.
    thread: str
    language: str
    destination_id: int

    @property
    def buttons(self) -> list[MessageAction]:
        """Where there is room for one to-do's only. The others' are behind `link`."""
        return self.actions if len(self.todos) == 1 else []


class SendError(Exception):
    """The message did not arrive. The reason is shown to the person, so it holds no secret.

    A lazy one is put into their language when it is recorded.
    """

    def __init__(
        self,
        reason: "StrOrPromise",
        *,
        gone: bool = False,
        wait: timedelta | None = None,
        no_effect: bool = False,
        on_our_side: bool = False,
        status: int | None = None,
    ) -> None:
        super().__init__(reason)
        self.gone = gone
        self.wait = wait
        self.status = status
        # Whether the receiver certainly did not act on it.
        self.no_effect = no_effect
        # As when the operator's mail server is down, which is not held against a destination.
        self.on_our_side = on_our_side


class Field(NamedTuple):
    """Something that a person enters to set a destination up."""

    name: str
    label: "StrOrPromise"
    example: str = ""
    pattern: str = "[!-~]+"
    required: bool = True


@dataclass(frozen=True)
class Setup:
    """A checked destination. `config` is kept sealed; `name` is shown, so it holds no secret."""

    config: Config
    name: str
    # What makes two of this kind the same place, if not the whole of `config`.
    place: str = ""
    # Shown once, when it is made.
    secret: str | None = None
    # Others read it too, so it can only be a list's.
    group: bool = False


class Transport(ABC):
    title: "StrOrPromise"
    # Where to find what `fields` ask for.
    how: "StrOrPromise"
    fields: tuple[Field, ...]
    default_channel = Channel.MOBILE
    lane = Lane.HTTP
    rate: Rate | None = None
    for_people = True
    for_lists = True
    needs_confirming = False

    def check(self, entered: Mapping[str, object]) -> Setup:
        """Raises `InvalidError`. Sends nothing."""
        if unknown := entered.keys() - {each.name for each in self.fields}:
            raise InvalidError(min(unknown), _("This field is not known."))
        return self.set_up({each.name: _text(each, entered.get(each.name)) for each in self.fields})

    @abstractmethod
    def set_up(self, values: dict[str, str]) -> Setup:
        """Each value fits its field's pattern, or is blank if it may be."""

    @abstractmethod
    async def send(self, message: Message, config: Config, client: "GuardedClient") -> None:
        """Returns once the service has the message, or raises `SendError`."""

    def shared_limit(self, config: Config) -> str | None:
        """A name for the rate limit, where several destinations count against one."""
        return None


def _text(field: Field, value: object) -> str:
    if not isinstance(value, str | None):
        raise InvalidError(field.name, _("This must be text."))
    text = (value or "").strip()
    if text and len(text) <= limits.URL and re.fullmatch(field.pattern, text):
        return text
    if text or field.required:
        message = _("%(label)s: write it like %(example)s")
        raise InvalidError(field.name, message % {"label": field.label, "example": field.example})
    return ""

"""A leased delivery, with all that sending it needs."""

from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import F

from reminders.destinations.contract import SendError
from reminders.models import Notification
from reminders.services.deliveries import Told
from reminders.wording import Subject
from reminders.wording.overrides import Overrides

# Sent because the person asked just now, and is waiting for the answer.
TRIED_ONCE = (Notification.Kind.TEST, Notification.Kind.CONFIRM)
STATES_THAT_TAKE = {"test": ("active", "paused"), "confirm": ("unconfirmed",)}


class Parcel(NamedTuple):
    todos: list[Subject]
    overrides: Overrides

    id: int
    attempt: int
    lane: int
    first_failure: datetime | None
    notification_id: UUID
    kind: str
    todo_ids: list[int]
    occurrences: dict[str, str] | None
    replaced: list[int] | None
    nags: dict[str, list[int]] | None
    news: dict[str, list[str]] | None
    unlisted: int
    sender: str
    meant_for: datetime
    destination_id: int
    transport: str
    channel: str
    sealed_config: str
    destination_state: str
    priority_only: bool
    failures: int
    user_id: int
    user_is_active: bool
    language: str
    timezone: str
    chat_of: int | None

    @property
    def told(self) -> Told:
        return Told(
            self.user_id,
            self.todo_ids,
            self.occurrences,
            None,  # What is withdrawn is read last.
            self.replaced,
            self.nags,
            self.news,
        )

    @property
    def can_go(self) -> bool:
        states = STATES_THAT_TAKE.get(self.kind, ("active",))
        has_news = bool(self.todos) or not self.todo_ids
        return has_news and self.user_is_active and self.destination_state in states


COLUMNS = (
    "id",
    F("attempts") + 1,
    "lane",
    "first_failure",
    "notification",
    "notification__kind",
    "notification__todo_ids",
    "notification__occurrences",
    "notification__replaced",
    "notification__nags",
    "notification__news",
    "notification__unlisted",
    "notification__sender",
    "notification__meant_for",
    "destination",
    "destination__kind",
    "destination__channel",
    "destination__sealed_config",
    "destination__state",
    "destination__priority_only",
    "destination__failures",
    "destination__user",
    "destination__user__is_active",
    "destination__user__language",
    "destination__user__timezone",
    "destination__user__chat_of",
)


class Result(NamedTuple):
    parcel: Parcel
    error: SendError | None

"""One message being answered. The reply is built from what its tool calls really did."""

import re
from copy import copy
from dataclasses import replace
from datetime import datetime
from typing import Any

from django.conf import settings
from django.utils import timezone

from reminders.models import User
from reminders.wording import titles
from todo_ai.assistant.models import Exchange
from tools.runtime import ToolContext, ToolResponse
from tools.runtime.calling import call_tool

CHINESE = re.compile("[\u3400-\u9fff]")
LATIN_WORD = re.compile("[A-Za-z]{2}")
TODO_LISTS = ("todos", "overdue", "today")


class Turn:
    def __init__(self, exchange: Exchange, user: User, channel: str, now: datetime) -> None:
        self.exchange, self.conversation = exchange, exchange.conversation
        self.message, self.channel, self.now = exchange.message, channel, now
        self.memory: dict[str, Any] = self.conversation.memory
        self.has_model = settings.MODEL is not None
        self.language = language_of(self.message) or user.language
        # Never saved: it only makes the tools answer in the language that was spoken.
        self.user = copy(user)
        self.user.language = self.language
        self.context = ToolContext(self.user, "chat", now, channel, self.conversation.id)
        self.wording = self.context.wording
        self.results: list[ToolResponse] = []
        self.lines: list[str] = []

    def call(self, name: str, arguments: Any) -> ToolResponse:
        """For a plain command: runs a tool and tells the person how it went."""
        response = self.run(name, arguments, step=f"plain.{len(self.results)}")
        self.tell(response)
        return response

    def run(
        self, name: str, arguments: Any, step: str, *, only_propose: bool = False
    ) -> ToolResponse:
        context = replace(
            self.context,
            now=timezone.now(),
            proposed_at=self.exchange.created,
            step=f"{self.exchange.id}.{step}",
            only_propose=only_propose,
        )
        response = call_tool(name, arguments, context)
        self.results.append(response)
        if shown := todo_ids_in(response):
            self.memory["shown"] = shown
        return response

    def tell(self, response: ToolResponse) -> None:
        for messages in (
            response.data.get("errors", {}).values() if response.status != "SUCCESS" else ()
        ):
            self.say(self.wording.prose(" ".join(messages)))
        if response.template:
            self.say(response.template.text)
        if response.status == "NEEDS_CONFIRMATION" and self.channel == "standard":
            self.lines += response.data["changes"]

    def say(self, text: str) -> None:
        if text:
            is_spoken = self.channel == "voice"
            self.lines.append(titles.as_sentence(text, self.language) if is_spoken else text)

    @property
    def changed(self) -> bool:
        return any(each.metadata.changed for each in self.results)


def language_of(text: str) -> str | None:
    if CHINESE.search(text):
        return User.Language.CHINESE.value
    return User.Language.ENGLISH.value if LATIN_WORD.search(text) else None


def todo_ids_in(response: ToolResponse) -> list[str]:
    listed = (response.data.get(name) for name in TODO_LISTS)
    todos = (todo for each in listed if isinstance(each, list) for todo in each)
    return [
        todo["id"] for todo in todos if isinstance(todo, dict) and isinstance(todo.get("id"), str)
    ]

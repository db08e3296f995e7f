"""Messages in words, for each channel and language.

The words are Jinja macros in `templates/reminders/<channel>/<language>.jinja`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo
from functools import cache
from typing import Any, NamedTuple

from django.conf import settings
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from reminders.core.moments import Due, is_overdue
from reminders.core.timing import URGENT_ABOVE
from reminders.wording import dates, titles

LISTED = 5


class Subject(NamedTuple):
    """What a message needs to know of a to-do."""

    id: int
    title: str
    priority: int
    due: Due | None
    repeats: bool = False
    reminder: datetime | None = None


class Progress(NamedTuple):
    steps_done: int
    steps: int
    left_today: int


@dataclass(slots=True)
class Wording:
    """Words for one reader at one moment."""

    channel: str
    language: str
    zone: tzinfo
    now: datetime

    def notification(
        self,
        kind: str,
        todos: Sequence[Subject],
        *,
        late: bool = False,
        unlisted: int = 0,
        sender: str = "",
    ) -> str:
        count = len(todos) + unlisted
        lines = [self._facts(todo, crowded=count > 1) for todo in todos[:LISTED]]
        if sender:
            name = titles.fit(sender, self.channel, self.language, crowded=True)
            return self._render(kind, name, lines, count, count - len(lines))
        return self._render(kind, lines, count, count - len(lines), late)

    def todo(self, todo: Subject) -> str:
        return self._render("todo", self._facts(todo, crowded=False))

    def count(self, count: int) -> str:
        return self._render("todo_count", count)

    def receipt(self, deed: str, todos: Sequence[Subject], progress: Progress | None = None) -> str:
        """What was done to these to-dos. `deed` is a key of the language's `deeds`."""
        shown = todos if deed == "added" and self.channel == "standard" else todos[:LISTED]
        lines = [self._facts(todo, crowded=len(todos) > 1) for todo in shown]
        return self._render("receipt", deed, lines, len(todos) - len(lines), progress)

    def phrase(self, name: str, **values: str) -> str:
        """A sentence that is the same on every channel, with names fitted to this one."""
        fitted = {
            k: titles.fit(v, self.channel, self.language, crowded=False) for k, v in values.items()
        }
        return str(_macros(f"words/{self.language}").phrases[name].format(**fitted))

    def prose(self, text: str) -> str:
        """Words from elsewhere, such as a model's, made fit for this channel."""
        return titles.fit_prose(text, self.channel, self.language)

    def action(self, name: str) -> str:
        return _action_label(self.language, name)

    def _facts(self, todo: Subject, *, crowded: bool) -> "_Facts":
        overdue = is_overdue(todo.due, self.zone, self.now)
        say = dates.spoken if self.channel == "voice" else dates.written
        return _Facts(
            title=titles.fit(todo.title, self.channel, self.language, crowded=crowded),
            due=say(todo.due, self.language, self.zone, self.now) if todo.due else "",
            reminder=say(todo.reminder, self.language, self.zone, self.now)
            if todo.reminder
            else "",
            overdue=overdue,
            urgent=overdue or todo.priority > URGENT_ABOVE,
        )

    def _render(self, name: str, *arguments: object) -> str:
        text: str = getattr(_macros(f"{self.channel}/{self.language}"), name)(*arguments)
        return text.strip()


class _Facts(NamedTuple):
    title: str
    due: str
    reminder: str
    overdue: bool
    urgent: bool


@cache
def _action_label(language: str, name: str) -> str:
    return str(_macros(f"words/{language}").actions[name])


@cache
def _macros(name: str) -> Any:
    """Compiled once per process. The output is plain text; whoever shows it escapes it."""
    environment = Environment(
        loader=FileSystemLoader(settings.TEMPLATE_ROOT / "reminders"),
        undefined=StrictUndefined,
        autoescape=False,
    )
    return environment.get_template(f"{name}.jinja").module

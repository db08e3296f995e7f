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
from reminders.models import Channel, User
from reminders.wording import dates, overrides, titles
from reminders.wording.facts import MessageFacts, TodoFacts
from reminders.wording.facts import Progress as Progress
from reminders.wording.overrides import Overrides

LISTED = 5
# On a lock screen.
LISTED_WITH_NAMES = 3
LISTED_WITH_NEWS = 2


class Subject(NamedTuple):
    """What a message needs to know of a to-do."""

    id: int
    title: str
    priority: int
    due: Due | None
    repeats: bool = False
    reminder: datetime | None = None
    # Which nag this is, and how many there may be.
    nag: int = 0
    nags: int = 0
    # Named only in a group chat.
    assignee: str = ""
    # A viewer of its list may only snooze it.
    may_finish: bool = True
    # Among others in one message: the kind that it would have come as alone, and from whom.
    news: str = ""
    sender: str = ""


@dataclass(slots=True)
class Wording:
    """Words for one reader at one moment."""

    channel: str
    language: str
    zone: tzinfo
    now: datetime
    overrides: Overrides | None = None

    @classmethod
    def to(cls, user: User, channel: str, now: datetime) -> "Wording":
        return cls(channel, user.language, user.zone, now, overrides.stored())

    def notification(
        self,
        kind: str,
        todos: Sequence[Subject],
        *,
        late: bool = False,
        unlisted: int = 0,
        sender: str = "",
    ) -> str:
        facts = self.facts(todos, unlisted=unlisted, listed=self._room_for(todos[:LISTED]))
        facts.late = late
        facts.sender = sender and titles.fit(sender, self.channel, self.language, crowded=True)
        return self.render(kind, facts)

    def todo(self, todo: Subject) -> str:
        return self._todo_facts(todo, crowded=False).line

    def count(self, count: int) -> str:
        return self.render("todo_count", MessageFacts(self, (), count))

    def receipt(self, deed: str, todos: Sequence[Subject], progress: Progress | None = None) -> str:
        """What was done to these to-dos. `deed` is a key of the language's `deeds`."""
        in_full = deed == "added" and self.channel == "standard"
        facts = self.facts(todos, listed=len(todos) if in_full else LISTED)
        facts.done, facts.progress = deed, progress
        return self.render("receipt", facts)

    def deed(self, name: str) -> str:
        return str(_macros(f"words/{self.language}").deeds[name])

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
        return action_label(self.language, name)

    def facts(
        self, todos: Sequence[Subject], *, unlisted: int = 0, listed: int = LISTED
    ) -> MessageFacts:
        count = len(todos) + unlisted
        shown = [self._todo_facts(todo, crowded=count > 1) for todo in todos[:listed]]
        return MessageFacts(self, shown, count, todos)

    def render(self, template: str, facts: TodoFacts | MessageFacts) -> str:
        source = self.overrides and self.overrides.get((self.channel, self.language, template))
        if source and (own := overrides.render_or_none(template, source, facts)):
            return own
        text: str = _macro(self.channel, self.language, template)(facts)
        return text.strip()

    def _room_for(self, todos: Sequence[Subject]) -> int:
        if self.channel != "mobile":
            return LISTED
        if any(todo.news for todo in todos):
            return LISTED_WITH_NEWS
        return LISTED_WITH_NAMES if any(todo.assignee for todo in todos) else LISTED

    def _news(self, todo: Subject) -> str:
        words = _macros(f"{self.channel}/{self.language}").news[todo.news]
        return str(words.format(sender=titles.fit_name(todo.sender, self.channel, self.language)))

    def _todo_facts(self, todo: Subject, *, crowded: bool) -> TodoFacts:
        overdue = is_overdue(todo.due, self.zone, self.now)
        say = dates.spoken if self.channel == "voice" else dates.written
        return TodoFacts(
            self,
            titles.fit(todo.title, self.channel, self.language, crowded=crowded),
            say(todo.due, self.language, self.zone, self.now) if todo.due else "",
            say(todo.reminder, self.language, self.zone, self.now) if todo.reminder else "",
            overdue,
            overdue or todo.priority > URGENT_ABOVE,
            todo.assignee and titles.fit_name(todo.assignee, self.channel, self.language),
            todo.nag,
            todo.nags,
            todo.news and self._news(todo),
        )


def load_templates() -> None:
    """At start-up, so that the first reminder of a busy process does not wait for them."""
    for language in User.Language.values:
        action_label(language, "open")
        for channel in Channel.values:
            _macros(f"{channel}/{language}")


@cache
def action_label(language: str, name: str) -> str:
    return str(_macros(f"words/{language}").actions[name])


@cache
def _macro(channel: str, language: str, template: str) -> Any:
    return getattr(_macros(f"{channel}/{language}"), template)


@cache
def _macros(name: str) -> Any:
    """Compiled once per process. The output is plain text; whoever shows it escapes it."""
    environment = Environment(
        loader=FileSystemLoader(settings.TEMPLATE_ROOT / "reminders"),
        undefined=StrictUndefined,
        autoescape=False,
    )
    # Jinja would also try each name as a key, which costs a fifth of wording a message.
    environment.getattr = getattr  # type: ignore[assignment]
    return environment.get_template(f"{name}.jinja").module

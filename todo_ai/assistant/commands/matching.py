"""Which to-dos a person's words mean. Only reads."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from reminders.core import limits
from reminders.core.moments import is_overdue
from reminders.core.text import fold
from reminders.services import finding, todo_views
from reminders.services.finding import TodoQuery
from reminders.services.inputs import parse
from reminders.services.todo_views import TodoView
from todo_ai.assistant.commands.hearing import Hearing, Period
from todo_ai.assistant.commands.shapes import Command

HAN = "\u3400-\u9fff"
WORD = re.compile(rf"[{HAN}]+|[^\W{HAN}]+")
MOST_LOOSE_SEARCHES = 6
SHORTEST_LOOSE_WORD = 3
MOST_TITLES_READ = 5000


class _Title(NamedTuple):
    id: int
    title: str


Titled = TypeVar("Titled", TodoView, _Title)


@dataclass
class Match:
    """Unless it is `sure`, the to-dos are only what the person might mean."""

    todos: list[TodoView] = field(default_factory=list)
    sure: bool = False
    # Each title has all of the words.
    alike: bool = False
    # No to-do was named at all, as in "delete an item".
    unnamed: bool = False


def match(command: Command, hearing: Hearing) -> Match:
    if (pointed := pointed_at(command.what, hearing)) is not None:
        return pointed
    list_id = hearing.list_id(command.list_name) if command.list_name else None
    if command.list_name and list_id is None:
        return Match()
    # A title may hold a date or "all" itself, so the words are first tried as they stand.
    says_all = hearing.language.everything.fullmatch(command.what)
    named = None if says_all else _by_title(command.what, list_id, hearing)
    return named or _described(command, list_id, hearing)


def pointed_at(words: str, hearing: Hearing) -> Match | None:
    """For "it", "them" and "the second one"; None for any other words."""
    language, memory = hearing.language, hearing.turn.memory
    shown = memory.get("shown", [])
    if ordinal := language.ordinal.fullmatch(words):
        said = fold(ordinal["position"])
        position = int(said) if said.isdecimal() else language.positions.get(said, 0)
        # A model may have told its results in another order, so only our own numbers count.
        numbered = memory.get("numbered", [] if hearing.turn.has_model else shown)
        ids = numbered[-1:] if position < 0 else numbered[position - 1 : position]
    elif language.it.fullmatch(words) or language.them.fullmatch(words):
        ids = shown
    else:
        return None
    todos = by_ids(ids, hearing)
    sure = len(ids) == 1 or bool(language.them.fullmatch(words))
    return Match(todos, sure=sure and bool(todos), unnamed=not ids)


def by_ids(ids: list[str], hearing: Hearing) -> list[TodoView]:
    """Without those that have since been deleted."""
    there = set(hearing.access.todos().filter(id__in=ids).values_list("id", flat=True))
    kept = [int(each) for each in ids if int(each) in there]
    return todo_views.get(hearing.turn.user, kept, hearing.turn.now)


def is_mentioned(words: str, list_id: int | None, hearing: Hearing) -> bool:
    todos = finding.matching(hearing.access, _query(words, list_id), hearing.turn.now)
    return bool(words) and todos.exists()


def titled(text: str, todos: Sequence[Titled], hearing: Hearing) -> list[Titled]:
    """Those with just this title, or else those whose title has every word whole."""
    wanted = keywords(text, hearing)
    exact = [todo for todo in todos if keywords(todo.title, hearing) == wanted]
    if exact or not wanted:
        return exact
    return [todo for todo in todos if all(_has_word(todo.title, word) for word in wanted)]


def keywords(text: str, hearing: Hearing) -> list[str]:
    return WORD.findall(hearing.language.filler.sub(" ", fold(text)))


def falls_in(todo: TodoView, period: Period, hearing: Hearing) -> bool:
    if period.overdue:
        return is_overdue(todo.due, hearing.turn.user.zone, hearing.turn.now)
    dues = (due for due in (todo.due, todo.occurrence) if due)
    return any(period.first <= hearing.day_of(due) <= period.last for due in dues)


def _by_title(text: str, list_id: int | None, hearing: Hearing) -> Match | None:
    if not (words := " ".join(keywords(text, hearing))):
        return None
    todos = finding.matching(hearing.access, _query(words, list_id), hearing.turn.now)
    rows = todos.order_by("id").values_list("id", "title")[:MOST_TITLES_READ]
    candidates = list(map(_Title._make, rows))
    ids = [str(each.id) for each in titled(text, candidates, hearing)]
    sure = len(ids) == 1 and len(candidates) < MOST_TITLES_READ
    return Match(by_ids(ids[: limits.BATCH], hearing), sure, alike=True) if ids else None


def _described(command: Command, list_id: int | None, hearing: Hearing) -> Match:
    """By day, by "all", or by only some of the words."""
    language = hearing.language
    text, period = hearing.split_period(command.what)
    text, says_all = language.everything.subn(" ", text)
    words = keywords(language.generic.sub(" ", text), hearing)
    page = finding.find(hearing.access, _query(" ".join(words), list_id, period), hearing.turn.now)
    todos = page.results
    if not words:
        # Everything at once needs a day or a list, or else the approval that deleting has.
        bounded = period or list_id or command.verb == "delete"
        # "All my meetings" are not all the to-dos.
        sure = bool(says_all and bounded and todos) and not (page.cursor or keywords(text, hearing))
        return Match(todos, sure=sure, unnamed=not (says_all or period))
    if whole := titled(text, todos, hearing):
        return Match(whole, sure=(len(whole) == 1 or bool(says_all)) and not page.cursor)
    return Match(todos or _resembling(words, list_id, hearing))


def _resembling(words: list[str], list_id: int | None, hearing: Hearing) -> list[TodoView]:
    """Those whose titles have at least half of the words, the likest first."""
    pieces = [piece for word in words for piece in _pieces(word)]
    found = {
        todo.id: todo
        for piece in pieces[:MOST_LOOSE_SEARCHES]
        for todo in finding.find(hearing.access, _query(piece, list_id), hearing.turn.now).results
    }
    shared = {each: sum(p in fold(found[each].title) for p in pieces) for each in found}
    likest = sorted(found, key=lambda each: -shared[each])
    return [found[each] for each in likest if shared[each] * 2 >= len(pieces)]


def _pieces(word: str) -> list[str]:
    """Chinese has no spaces, so pairs of characters stand in for its words."""
    if _is_han(word):
        return [word[at : at + 2] for at in range(len(word) - 1)]
    return [word.removesuffix("s")] if len(word) >= SHORTEST_LOOSE_WORD else []


def _query(words: str, list_id: int | None, period: Period | None = None) -> TodoQuery:
    days = period.filters if period else {}
    query = parse(TodoQuery, {"q": words[: limits.SEARCH], "limit": limits.BATCH, **days})
    return query.model_copy(update={"list": list_id})


def _has_word(title: str, word: str) -> bool:
    if _is_han(word):
        return len(word) > 1 and word in fold(title)
    return word in WORD.findall(fold(title))


def _is_han(word: str) -> bool:
    return bool(re.match(f"[{HAN}]", word))

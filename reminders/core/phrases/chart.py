"""Find every phrase that the grammars allow among a line's tokens.

The chart is filled from the right, so that whatever a rule needs after its first slot is already
there. A phrase has a longest length and is kept once per category and extent. That bounds the
work at each token, so time is linear in the line's length.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import product
from operator import itemgetter
from typing import Any, NamedTuple

from . import figures
from .grammar import Build, Grammar, Production
from .tokens import END, Token, split

_MOST_TOKENS = 96
_MOST_ENDS = 5

# The phrases that start at one token: category, then the token after the phrase, then its value.
Cell = dict[str, dict[int, Any]]

Found = tuple[str, int, Any]


class Ending(NamedTuple):
    category: str
    build: Build
    # Picks the function's arguments from the slots' values, which end with a None for absent ones.
    arguments: Callable[[tuple[Any, ...]], tuple[Any, ...]]


@dataclass(slots=True)
class Node:
    """A place part-way through all the patterns that begin alike."""

    children: dict[str, "Node"] = field(default_factory=dict)
    steps: dict[str, list["Node"]] = field(default_factory=dict)
    tests: list[tuple[bool, frozenset[str], list["Node"]]] = field(default_factory=list)
    endings: list[Ending] = field(default_factory=list)


@dataclass(slots=True)
class Spelling:
    """A place part-way through all the words that begin alike."""

    following: dict[str, "Spelling"] = field(default_factory=dict)
    meanings: dict[str, Any] = field(default_factory=dict)


class Charter:
    """Grammars, compiled."""

    def __init__(self, grammars: Iterable[Grammar]) -> None:
        self.variants: dict[str, str] = {}
        self.acronyms: set[str] = set()
        self._patterns = Node()
        self._words = Spelling()
        for grammar in grammars:
            self.variants |= grammar.variants
            self.acronyms |= grammar.acronyms
            for word in grammar.lexicon:
                self._add_word(word.category, word.text, word.value)
            for production in grammar.productions:
                self._add_production(production)

    def chart(self, tokens: list[Token], day_first: bool) -> list[Cell]:
        cells = [_traits(tokens, at) for at in range(len(tokens))]
        for at in reversed(range(len(tokens))):
            text = tokens[at].text
            if text in self._words.following or "0" <= text[0] <= "9":
                self._fill(cells, at, self._look_up(tokens, at, day_first))
        return cells

    def _add_word(self, category: str, text: str, value: Any) -> None:
        spelling = self._words
        for token in split(text):
            spelling = spelling.following.setdefault(token, Spelling())
        spelling.meanings.setdefault(category, value)

    def _add_production(self, production: Production) -> None:
        """Add a pattern once for each choice of its optional slots."""
        slots = production.pattern.split()
        choices = [(True, False) if _is_optional(slot) else (True,) for slot in slots]
        for presence in product(*choices):
            node, consumed = self._patterns, 0
            arguments: list[int] = []
            for slot, present in zip(slots, presence, strict=True):
                if slot[0].isupper():
                    arguments.append(consumed if present else -1)
                if present:
                    node = self._child(node, slot[:-1] if _is_optional(slot) else slot)
                    consumed += not _is_test(slot)
            node.endings.append(Ending(production.category, production.build, _picker(arguments)))

    def _child(self, node: Node, slot: str) -> Node:
        if slot in node.children:
            return node.children[slot]
        child = node.children[slot] = Node()
        symbols = (slot[1:] if _is_test(slot) else slot).split("|")
        for symbol in symbols:
            if not (symbol[0].isupper() or symbol[0] == "<"):
                self._add_word(symbol, symbol, True)
        if _is_test(slot):
            node.tests.append((slot[0] == ">", frozenset(symbols), [child]))
        else:
            for symbol in symbols:
                node.steps.setdefault(symbol, []).append(child)
        return child

    def _look_up(self, tokens: list[Token], at: int, day_first: bool) -> list[Found]:
        """The words and figures that start at a token."""
        found: list[Found] = []
        if "0" <= tokens[at].text[0] <= "9":
            meanings = figures.read(tokens[at].text, day_first)
            found += [(category, at + 1, value) for category, value in meanings]
        spelling = self._words
        while tokens[at].text in spelling.following:
            spelling = spelling.following[tokens[at].text]
            at += 1
            for category, value in spelling.meanings.items():
                found.append((category, at, value))
        return found

    def _fill(self, cells: list[Cell], start: int, found: list[Found]) -> None:
        cell, first_steps = cells[start], self._patterns.steps
        # `found` grows as each phrase completes rules that begin with it.
        for category, end, value in found:
            if end - start > _MOST_TOKENS or end in cell.get(category, ()):
                continue
            cell.setdefault(category, {})[end] = value
            if category in first_steps:
                _follow(first_steps[category], cells, end, (value,), found)
        _keep_longest(cell)


def _keep_longest(cell: Cell) -> None:
    """A long list can end at any of its items, but only the last few are ever meant."""
    for category, phrases in cell.items():
        if len(phrases) > _MOST_ENDS:
            cell[category] = dict(sorted(phrases.items())[-_MOST_ENDS:])


def _follow(
    nodes: list[Node], cells: list[Cell], at: int, values: tuple[Any, ...], found: list[Found]
) -> None:
    """Go on with the patterns that have matched as far as `at`, and add the phrases they make."""
    cell = cells[at]
    for node in nodes:
        for category, build, arguments in node.endings:
            value = build(*arguments((*values, None)))
            if value is not None:
                found.append((category, at, value))
        for wanted, symbols, children in node.tests:
            if cell.keys().isdisjoint(symbols) != wanted:
                _follow(children, cells, at, values, found)
        steps = node.steps
        for symbol in steps if len(steps) < len(cell) else cell:
            if symbol in cell and symbol in steps:
                for end, value in cell[symbol].items():
                    _follow(steps[symbol], cells, end, (*values, value), found)


def _traits(tokens: list[Token], at: int) -> Cell:
    """What a rule may ask of a token, beside its categories. Only <capitalised> can be consumed."""
    text, start, _, capitalised = tokens[at]
    if text == END:
        return {"<end>": {}, "<close>": {}}
    cell: Cell = {}
    if at and tokens[at - 1].end == start:
        cell["<glued>"] = {}
    if text.isalpha():
        cell["<letter>"] = {}
        if text.isascii():
            cell["<latin>"] = {}
    if capitalised:
        cell["<capitalised>"] = {at + 1: True}
    return cell


def _picker(slots: list[int]) -> Callable[[tuple[Any, ...]], tuple[Any, ...]]:
    """A function that takes these items of a tuple, and gives a tuple however few they are."""
    if len(slots) > 1:
        return itemgetter(*slots)
    return itemgetter(slice(slots[0], slots[0] + 1 or None) if slots else slice(0))


def _is_optional(slot: str) -> bool:
    return len(slot) > 1 and slot.endswith("?")


def _is_test(slot: str) -> bool:
    return len(slot) > 1 and slot[0] in ">!"

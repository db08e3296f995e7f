"""How a language is written down: tables of words, and rules over them.

A pattern is a row of slots with spaces between them. A slot holds alternatives, `a|b`:

    next, 下个, from_now   words as typed, in lower case (`_` is a space)
    WEEKDAY                a category; its value is passed to the rule's function
    <measure>              a kind of word, which has no value
    slot?                  optional; an absent category is passed as None
    >slot  !slot           must, or must not, come next; nothing is consumed

A rule's function returns the value of the new phrase, or None if there is no such phrase.
Categories are shared by all languages, which is how mixed lines are read.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Build = Callable[..., Any]


class Production(NamedTuple):
    category: str
    pattern: str
    build: Build


class Word(NamedTuple):
    category: str
    text: str
    value: Any


@dataclass
class Grammar:
    """One file's share of a language."""

    productions: list[Production] = field(default_factory=list)
    lexicon: list[Word] = field(default_factory=list)
    # Characters that are read as others, such as traditional forms.
    variants: dict[str, str] = field(default_factory=dict)
    # Words that mean something else in capitals, such as SAT.
    acronyms: set[str] = field(default_factory=set)

    @property
    def has_own_script(self) -> bool:
        """Whether none of its words is in Latin letters, so that ASCII lines can skip it."""
        spelt = "".join(word.text for word in self.lexicon)
        return bool(spelt) and not any("a" <= char <= "z" for char in spelt)

    def words(self, category: str, table: Mapping[str, Any]) -> None:
        """Add words to a category. A key holds synonyms, with spaces between them."""
        for synonyms, value in table.items():
            self.lexicon.extend(Word(category, text, value) for text in synonyms.split())

    def kind(self, name: str, words: str) -> None:
        self.words(name, {words: True})

    def rule(self, category: str, pattern: str, build: Build | None = None) -> None:
        """Add a rule. Without a function, its value is that of its first category."""
        self.productions.append(Production(category, pattern, build or _first))

    def plain(self, pattern: str) -> None:
        """Mark a phrase that looks like part of a date and is not."""
        self.rule("PLAIN", pattern, lambda *_: True)

    def plain_after(self, cue: str, pattern: str) -> None:
        """The same, but only a few words after a word of the kind `cue`: "raise it by 5"."""
        self.rule("CUED", pattern, lambda *_: cue)


def _first(first: Any = True, *_: Any) -> Any:
    return first

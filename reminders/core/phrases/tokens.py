"""A line as tokens: words, figures and single other characters, each with its place."""

import re
import unicodedata
from collections.abc import Container, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

# Two tokens that no text can be: a place where the line stops or starts, and hidden text.
END = " end"
OPAQUE = " opaque"

_LETTERS = r"a-z\u00df-\u00f6\u00f8-\u024f\u0370-\u052f"
_FIGURE = r"[0-9]+(?:[-/.:][0-9]+|,[0-9]{3}(?![0-9]))*"
_TOKEN = re.compile(rf"[{_LETTERS}]+|{_FIGURE}|\S")

_LOOKALIKES = {"’": "'", "‘": "'", "–": "-", "—": "-", "〜": "~", "∶": ":"}


class Token(NamedTuple):
    text: str
    start: int
    end: int
    capitalised: bool = False


def fold(text: str, variants: Mapping[str, str]) -> str:
    """Lower-case, half-width text of the same length, so that offsets hold for both."""
    if text.isascii():
        return text.lower()
    return "".join([variants.get(char) or _fold_char(char) for char in text])


def tokenize(
    text: str, folded: str, covers: Iterable[Token], acronyms: Container[str]
) -> list[Token]:
    """The line's tokens and a final END. Each of `covers` stands in for the text under it."""
    tokens: list[Token] = []
    position = 0
    shouted = text.isupper()
    for cover in [*sorted(covers, key=lambda c: c.start), Token(END, len(text), len(text))]:
        for match in _TOKEN.finditer(folded, position, max(position, cover.start)):
            start, end = match.span()
            typed = text[start:end]
            word = typed if typed in acronyms and not shouted else match[0]
            tokens.append(Token(word, start, end, typed.istitle()))
        tokens.append(cover)
        position = max(position, cover.end)
    return tokens


def split(words: str) -> list[str]:
    """The tokens of a word as a language's table spells it."""
    return [words] if words.isupper() else _TOKEN.findall(words.replace("_", " "))


def is_word(token: Token) -> bool:
    """Whether the token says something, unlike punctuation."""
    return token.text[0].isalnum() or token.text == OPAQUE


@lru_cache(maxsize=8192)
def _fold_char(char: str) -> str:
    if char in _LOOKALIKES:
        return _LOOKALIKES[char]
    # Only width is folded: ² and ① are not digits of a date.
    narrow = unicodedata.normalize("NFKC", char) if "\uff00" <= char <= "\uffef" else char
    folded = narrow.lower()
    return folded if len(folded) == 1 else char

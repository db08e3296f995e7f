"""Text that the grammar does not read: #list, @tag and +assignee; links and quotations."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from .reading import Field, Span
from .tokens import fold

Range = tuple[int, int]

_LITERAL = re.compile(
    r"""
      (?:https?://|www\.)[!-~]+                       # a link
    | (?<![a-z0-9._+-])[a-z0-9._+-]{1,64}@[a-z0-9-]+\.[a-z0-9.-]*[a-z]    # an e-mail address
    | 《[^《》]*》 | 「[^「」]*」 | “[^“”]*” | `[^`]*`
    | (?<![a-z0-9])"[^"]*"
    """,
    re.VERBOSE,
)
# A sign that follows a Latin word is part of it: C#, C++, page#anchor.
_SIGN = re.compile(r"(?<![a-z0-9#@+/&=_\\])[#@+](?=[^\s#@+])")
_NAME = re.compile(r"\w+(?:[-./]\w+)*")
_FIELDS: dict[str, Field] = {"#": "list", "@": "tags", "+": "assignee"}
_COLOUR = re.compile(r"(?=.*\d)[0-9a-f]{6}")
# "@5pm" is a time, "#2nd" a rank and "+1h" an amount; "#2027-plans" is a name.
_QUANTITY = re.compile(r"[\d.-]+(?:[a-z]{0,3}|[点时号楼].*)|noon|midnight")


class Marker(NamedTuple):
    span: Span
    name: str


def literal_ranges(folded: str) -> list[Range]:
    return [match.span() for match in _LITERAL.finditer(folded)]


def find_markers(
    text: str,
    folded: str,
    hidden: Iterable[Range],
    known: Mapping[Field, Iterable[str] | None],
    variants: Mapping[str, str],
) -> Iterator[Marker]:
    """Every tag, and the first list and assignee. A field with known names takes only those."""
    signs = list(_SIGN.finditer(folded))
    if not signs:
        return
    spellings = {
        field: sorted(((fold(name, variants), name) for name in names), key=lambda n: -len(n[0]))
        for field, names in known.items()
        if names is not None
    }
    is_hidden = {at for start, end in hidden for at in range(start, end)}
    taken: set[Field] = set()
    position = 0
    for sign in signs:
        field, start = _FIELDS[sign[0]], sign.end()
        if field in taken or sign.start() < position:
            continue
        if field in spellings:
            name = _known_name(text, folded, start, spellings[field])
        else:
            name = _plausible_name(text, folded, start, field)
        if name and is_hidden.isdisjoint(range(sign.start(), start + len(name))):
            position = start + len(name)
            yield Marker(Span(field, sign.start(), position), name)
            if field != "tags":
                taken.add(field)


def _known_name(text: str, folded: str, start: int, spellings: list[tuple[str, str]]) -> str | None:
    """The longest name that is written here in whole words. Of equals, the one in this case."""
    matches = [
        name
        for spelling, name in spellings
        if spelling and folded.startswith(spelling, start)
        if not _inside_word(folded, start + len(spelling))
    ]
    return max(matches, key=lambda name: (len(name), text.startswith(name, start)), default=None)


def _inside_word(folded: str, at: int) -> bool:
    around = folded[at - 1 : at + 1]
    return len(around) == 2 and around.isascii() and around.replace("_", "a").isalnum()


def _plausible_name(text: str, folded: str, start: int, field: Field) -> str | None:
    match = _NAME.match(folded, start)
    if not match or _QUANTITY.fullmatch(match[0]) or _COLOUR.fullmatch(match[0]):
        return None
    # Between words, and before a figure, + means "and": 牛奶+面包, +86.
    follows_word = start > 1 and folded[start - 2].isalnum()
    if field == "assignee" and (follows_word or match[0][0].isdigit()):
        return None
    return text[start : match.end()]

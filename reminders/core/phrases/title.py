"""What is left of a line once the phrases that were read are cut out."""

from collections.abc import Iterable

from .markers import Range
from .selection import Line, Phrase
from .tokens import is_word

_SEPARATORS = " \t\r\n\u3000,;:，；：、-–—"
_FULL_STOPS = ".。!！?？"
_BRACKETS = {"(": ")", "（": "）", "[": "]", "【": "】"}


def lead_ins(line: Line, taken: list[Phrase]) -> list[Phrase]:
    """The words that ask for the to-do: those before the title, and "remind me" beside a date."""
    ends = {phrase.start: phrase.end for phrase in taken}
    found: list[Phrase] = []
    nags = {phrase.start for phrase in taken if phrase.category == "NAG"}
    at, asked = 0, False
    while at < len(line.tokens):
        if at in ends:
            # "nag me every hour to call" asks for it as "remind me" does.
            at, asked = ends[at], asked or at in nags
        elif lead_in := _lead_in_at(line, at, after_another=asked or bool(found), limit=ends):
            found.append(lead_in)
            at = lead_in.end
        elif is_word(line.tokens[at]):
            break
        else:
            at += 1
    later = [phrase for phrase in line.of("ASK") if phrase.start >= at]
    if later:
        body = line.body(without=taken + later)
        borders = {*ends, *ends.values()}
        found += [ask for ask in later if ask.start >= body.stop or {ask.start, ask.end} & borders]
    return found


def remainder(text: str, cuts: Iterable[Range]) -> str:
    """The text without the cuts, and without the punctuation that they leave stranded."""
    pieces, position = [], 0
    for start, end in sorted(cuts):
        pieces.append(text[position:start])
        position = max(position, end)
    title, *rest = [*pieces, text[position:]]
    for piece in rest:
        title = _mend(title, piece)
    if rest and not rest[-1].strip(_SEPARATORS + _FULL_STOPS + "".join(_BRACKETS.values())):
        title = title.rstrip(_SEPARATORS)
    return title.strip()


def _lead_in_at(line: Line, at: int, after_another: bool, limit: dict[int, int]) -> Phrase | None:
    categories = ("ASK", "OPENER", "LINK") if after_another else ("ASK", "OPENER")
    ends = [
        end
        for category in categories
        for end in line.cells[at].get(category, ())
        if limit.keys().isdisjoint(range(at, end)) and not line.cuts_word(end)
    ]
    return Phrase("OPENER", at, max(ends), True) if ends else None


def _mend(before: str, after: str) -> str:
    left, right = before.rstrip(), after.lstrip()
    if left and _BRACKETS.get(left[-1]) == right[:1]:
        return _mend(left[:-1], right[1:])
    if not right.strip(_SEPARATORS + _FULL_STOPS):
        return before
    if not left.strip(_SEPARATORS):
        # A full stop that touches the next word is part of it: .NET, .env.
        stray = _SEPARATORS + _FULL_STOPS.replace(".", "")
        return right.lstrip(stray).removeprefix(". ")
    if right[0] in _SEPARATORS + _FULL_STOPS:
        gap = " " if right[0] in "-–—" else ""
        return left.rstrip(_SEPARATORS) + gap + right
    spaced = left != before or right != after or (left[-1] + right[0]).isascii()
    return f"{left} {right}" if spaced else left + right

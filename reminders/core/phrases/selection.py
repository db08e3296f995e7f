"""Which of the phrases in a chart the line means.

A language says how far each phrase of time can be trusted by the category that it gives it:

    SURE      anywhere                                          tomorrow, at 3pm
    LIKELY    at either end of the line, or beside another      3/4, sat, 三点
    POSSIBLE  beside another, or as the whole line              morning, Easter
    DETAIL    only as part of a repeat                          for 3 weeks, last Friday
    PLAIN     never: it only keeps the others from matching     the 7pm show, 2号楼
    CUED      as PLAIN, a few words after its cue               raise the budget by 5
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from . import days
from .chart import Cell
from .meaning import Day, Unit, When, combine, every
from .tokens import END, Token, is_word

TRUST = ("SURE", "LIKELY", "POSSIBLE", "DETAIL")
# Words about the to-do, not of it. A phrase with only these beyond it is at the end of the line.
ASIDES = ("LEAD", "BARE_LEAD", "NAG", "PRIORITY", "LIKELY_PRIORITY", "ASK", "OPENER")
# Of two phrases of one extent, the earlier category wins.
_RANKS = {category: rank for rank, category in enumerate(("CUED", *TRUST, *ASIDES, "PLAIN"))}
_MOST_PHRASES = 12
_CUE_REACH = 6  # in tokens


class Phrase(NamedTuple):
    category: str
    start: int  # in tokens
    end: int
    value: Any


class Group(NamedTuple):
    """Phrases that say one thing together."""

    phrases: tuple[Phrase, ...]
    when: When

    @property
    def start(self) -> int:
        return self.phrases[0].start

    @property
    def end(self) -> int:
        return self.phrases[-1].end

    @property
    def recurs(self) -> bool:
        return bool(self.when.repeat and self.when.repeat.recurs)


class Line:
    """A line's tokens, tiled with the phrases that explain the most of it."""

    def __init__(self, tokens: list[Token], cells: list[Cell]) -> None:
        self.tokens = tokens
        self.cells = cells
        self.phrases = _tile(tokens, cells)

    def of(self, *categories: str) -> list[Phrase]:
        return [phrase for phrase in self.phrases if phrase.category in categories]

    def body(self, without: list[Phrase]) -> range:
        """From the first word to the last, not counting some phrases."""
        skipped = {at for phrase in without for at in range(phrase.start, phrase.end)}
        words = [at for at, token in enumerate(self.tokens) if at not in skipped and is_word(token)]
        return range(words[0], words[-1] + 1) if words else range(0)

    def cuts_word(self, at: int) -> bool:
        return _cuts_word(self.tokens, at)

    def adjacent(self, end: int, start: int) -> bool:
        """Whether nothing but a comma, a joining word or a marker lies between two places."""
        while end < start:
            if self.tokens[end].text == END:
                end += 1
            elif "<joiner>" in self.cells[end]:
                end = max(self.cells[end]["<joiner>"])
            else:
                return False
        return True


def choose_when(line: Line) -> list[Group]:
    """The groups that make up the line's due date and repeat; the leading one is first."""
    groups = list(_groups(line, line.of(*TRUST)))
    if line.of("DETAIL") and not any(group.recurs for group in groups):
        groups = list(_groups(line, line.of("SURE", "LIKELY", "POSSIBLE")))
    if not groups:
        return []
    body = line.body(without=line.of(*ASIDES))
    trusted = [group for group in groups if _is_trusted(group, body)]
    if not trusted:
        return []
    asked = {at for ask in line.of("ASK") for at in (ask.start, ask.end)}
    leading = max(trusted, key=lambda group: _prominence(group, body, asked))
    chosen, when = [leading], leading.when
    for group in groups:
        if (
            len(chosen) < _MOST_PHRASES
            and group is not leading
            and _adds_to(leading, group, body)
            and (both := join(when, group.when))
        ):
            chosen.append(group)
            when = both
    return chosen


def join(first: When, second: When) -> When | None:
    """Two sayings as one, if they agree."""
    if first.day and second.day:
        day = _one_day(first.day, second.day)
        if day is None:
            return None
        first, second = first._replace(day=day), second._replace(day=None)
    if first.repeat and second.repeat:
        first, second = _without_daily(first, second), _without_daily(second, first)
    both = combine(first, second)
    if (
        both
        and both.delay
        and (both.clocks or both.period or (both.day and both.day is not days.TODAY))
    ):
        return None
    return both


def _tile(tokens: list[Token], cells: list[Cell]) -> list[Phrase]:
    """The phrases that cover the most tokens without overlapping; of equals, the fewest."""
    scores = [(0, 0)] * (len(tokens) + 1)
    choices: dict[int, Phrase] = {}
    for start in reversed(range(len(tokens))):
        categories = _RANKS.keys() & cells[start].keys()
        if not categories or _cuts_word(tokens, start):
            scores[start] = scores[start + 1]
            continue
        best = (*scores[start + 1], -len(_RANKS))
        for category in categories:
            for end, value in cells[start][category].items():
                covered, fewness = scores[end]
                score = (covered + end - start, fewness - 1, -_RANKS[category])
                if category == "CUED" and not _follows(value, cells, start):
                    continue
                if score > best and not _cuts_word(tokens, end):
                    best, choices[start] = score, Phrase(category, start, end, value)
        scores[start] = best[:2]
    phrases: list[Phrase] = []
    for start in sorted(choices):
        if not phrases or start >= phrases[-1].end:
            phrases.append(choices[start])
    return phrases


def _follows(cue: str, cells: list[Cell], at: int) -> bool:
    return any(cue in cell for cell in cells[max(at - _CUE_REACH, 0) : at])


def _cuts_word(tokens: list[Token], at: int) -> bool:
    """Whether the place before a token is inside something like B2, #friday or may.pdf."""
    if at == 0 or tokens[at - 1].end != tokens[at].start:
        return False
    if tokens[at - 1].text == "#" or not tokens[at].text.isascii():
        return tokens[at - 1].text == "#"
    for start, end in ((at - 1, at + 1), (at - 1, at + 2), (at - 2, at + 1)):
        run = tokens[max(start, 0) : end]
        if len(run) != end - start or not (_is_latin(run[0]) and _is_latin(run[-1])):
            continue
        unspaced = run[-1].end - run[0].start == sum(len(token.text) for token in run)
        if unspaced and (len(run) == 2 or run[1].text in "-_./\\'=+"):
            return True
    return False


def _is_latin(token: Token) -> bool:
    return token.text.isascii() and token.text.isalnum()


def _groups(line: Line, phrases: list[Phrase]) -> Iterator[Group]:
    group: Group | None = None
    for phrase in phrases:
        if group and (longer := _extended(line, group, phrase)):
            group = longer
            continue
        if group:
            yield group
        group = Group((phrase,), phrase.value)
    if group:
        yield group


def _extended(line: Line, group: Group, phrase: Phrase) -> Group | None:
    if len(group.phrases) == _MOST_PHRASES or not line.adjacent(group.end, phrase.start):
        return None
    both = join(group.when, phrase.value)
    return Group((*group.phrases, phrase), both) if both else None


def _one_day(first: Day, second: Day) -> Day | None:
    """Beside a date, a weekday is ignored."""
    if (first.weekday is None) == (second.weekday is None):
        return None
    return first if first.weekday is None else second


def _without_daily(when: When, other: When) -> When:
    """Beside "every 2 hours", "every day" adds nothing."""
    if when.repeat == every(Unit.DAY) and other.repeat and other.repeat.is_sub_daily:
        return when._replace(repeat=None)
    return when


def _is_trusted(group: Group, body: range) -> bool:
    is_whole_line = group.start <= body.start and group.end >= body.stop
    if group.when.day and group.when.day.past:
        return is_whole_line  # "the book I borrowed last Friday"
    categories = {phrase.category for phrase in group.phrases}
    if "SURE" in categories:
        return True
    if "LIKELY" in categories:
        return len(group.phrases) > 1 or _at_an_end(group, body)
    return "POSSIBLE" in categories and is_whole_line


def _at_an_end(group: Group, body: range) -> bool:
    return group.start <= body.start or group.end >= body.stop


def _prominence(group: Group, body: range, asked: set[int]) -> tuple[bool, ...]:
    when = group.when
    return (
        group.recurs,
        group.start in asked or group.end in asked,
        any(phrase.category == "SURE" for phrase in group.phrases),
        bool(when.delay or (when.day and (when.clocks or when.period))),
        _at_an_end(group, body),
    )


def _adds_to(leading: Group, group: Group, body: range) -> bool:
    """Whether a group from elsewhere in the line may fill in what the leading one lacks."""
    if all(phrase.category == "DETAIL" for phrase in group.phrases):
        return leading.recurs and (group.end >= body.stop or group.when.skipped is not None)
    if group.when.day and leading.when.day:
        return False
    if group.when.day and leading.recurs and not _picks_days_of(leading, group.when.day):
        return _is_trusted(group, body) and _at_an_end(group, body)
    return _is_trusted(group, body)


def _picks_days_of(leading: Group, day: Day) -> bool:
    """A day of the year, such as a holiday, picks the days only of a yearly repeat."""
    yearly = leading.when.repeat is not None and leading.when.repeat.frequency == "YEARLY"
    return day.selects is not None and (yearly or not day.selects.months)

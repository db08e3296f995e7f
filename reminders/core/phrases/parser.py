"""Read one line."""

from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime, tzinfo
from functools import cache
from types import MappingProxyType

from reminders.core import limits

from . import days, languages
from .chart import Charter
from .markers import Marker, Range, find_markers, literal_ranges
from .meaning import When
from .reading import Field, Reading, Span
from .resolver import Schedule, Setting, resolve
from .selection import ASIDES, Group, Line, Phrase, choose_when, join
from .title import lead_ins, remainder
from .tokens import END, OPAQUE, Token, fold, tokenize


def parse(
    text: str,
    now: datetime,
    *,
    zone: tzinfo = UTC,
    day_first: bool = False,
    lists: Iterable[str] | None = None,
    people: Iterable[str] | None = None,
    workdays: Mapping[date, bool] = MappingProxyType({}),
    ignore: Iterable[Range] = (),
) -> Reading:
    """Read a line typed at `now`, a naive time on the clocks of `zone`.

    With `lists` or `people`, #list and +assignee take only those names. `workdays` overrides the
    statutory calendar. Text in the (start, end) ranges of `ignore` stays in the title.
    """
    charter = _charter(text.isascii())
    folded = fold(text, charter.variants)
    hidden = literal_ranges(folded) + _clipped(ignore, len(text))
    known: dict[Field, Iterable[str] | None] = {"list": lists, "assignee": people}
    markers = list(find_markers(text, folded, hidden, known, charter.variants))
    covers = [Token(OPAQUE, *extent) for extent in hidden]
    covers += [Token(END, marker.span.start, marker.span.end) for marker in markers]
    tokens = tokenize(text, folded, covers, charter.acronyms)
    line = Line(tokens, charter.chart(tokens, day_first))

    groups = choose_when(line)
    schedule = _schedule(line, groups, Setting(now, zone, workdays))
    spans = [marker.span for marker in markers] + _timing_spans(line, groups, schedule)
    groups = groups if schedule.due else []
    timing = [phrase for group in groups for phrase in group.phrases]
    leads = _leads(line, timing)
    priority = _priority(line, timing)
    nags = line.of("NAG")[-1:]

    spans += [Span("remind", *_extent(line, phrase)) for phrase in leads]
    spans += [Span("priority", *_extent(line, phrase)) for phrase in priority]
    spans += [Span("nag_minutes", *_extent(line, phrase)) for phrase in nags]
    whole_groups = [Phrase("SURE", group.start, group.end, group.when) for group in groups]
    cuts = [*whole_groups, *leads, *nags, *priority]
    cuts += lead_ins(line, cuts)
    extents = [_extent(line, cut) for cut in cuts] + [marker.span[1:] for marker in markers]
    return Reading(
        title=remainder(text, extents),
        due=schedule.due,
        repeat=schedule.repeat,
        repeat_from="completion" if schedule.after_completion else "due",
        priority=priority[0].value if priority else None,
        list=next(iter(_names(markers, "list")), None),
        tags=_names(markers, "tags"),
        assignee=next(iter(_names(markers, "assignee")), None),
        leads=tuple(dict.fromkeys(minutes for phrase in leads for minutes in phrase.value)),
        nag_minutes=nags[0].value if nags else None,
        spans=tuple(sorted(spans, key=lambda span: span.start)),
        refused=schedule.refused,
    )


@cache
def _charter(ascii_only: bool) -> Charter:
    return Charter(
        each for each in languages.grammars() if not (ascii_only and each.has_own_script)
    )


def _clipped(ranges: Iterable[Range], length: int) -> list[Range]:
    clipped = [(max(start, 0), min(end, length)) for start, end in ranges]
    return [(start, end) for start, end in clipped if start < end]


def _schedule(line: Line, groups: list[Group], setting: Setting) -> Schedule:
    if not groups:
        return Schedule()
    when = groups[0].when
    for group in groups[1:]:
        when = join(when, group.when) or when
    if any("<at-dawn>" in cell for cell in line.cells):
        when = _at_dawn(when)
    return resolve(when, setting)


def _at_dawn(when: When) -> When:
    """Today's dawn is most likely past, so "today" keeps its afternoon."""
    if not when.clocks or when.period or when.day is days.TODAY or not (when.day or when.repeat):
        return when
    return when._replace(
        clocks=tuple(c._replace(settled=True) if 4 <= c.hour <= 6 else c for c in when.clocks)
    )


def _timing_spans(line: Line, groups: list[Group], schedule: Schedule) -> list[Span]:
    """One span for each run of phrases about the same field, unless a marker interrupts it."""
    if not (schedule.due or schedule.refused):
        return []
    spans: list[Span] = []
    for group in groups:
        previous_end, previous_field = group.start, None
        for phrase in group.phrases:
            field = _timing_field(phrase.value, schedule)
            start, end = _extent(line, phrase)
            between = line.tokens[previous_end : phrase.start]
            if field == previous_field and all(token.text != END for token in between):
                start = spans.pop().start
            spans.append(Span(field, start, end))
            previous_end, previous_field = phrase.end, field
    return spans


def _timing_field(when: When, schedule: Schedule) -> Field:
    several_times = len(when.clocks or ()) > 1
    about_repeat = when.repeat or when.until or several_times or (when.day and when.day.selects)
    return "repeat" if schedule.refused or (schedule.repeat and about_repeat) else "due"


def _leads(line: Line, timing: list[Phrase]) -> list[Phrase]:
    """A bare "30 min before" is a lead only straight after the date, so not after "arrive"."""
    return [
        phrase
        for phrase in line.of("LEAD", "BARE_LEAD")
        if max(phrase.value) <= limits.LEAD_MINUTES
        if phrase.category == "LEAD"
        or any(
            other.end <= phrase.start and line.adjacent(other.end, phrase.start) for other in timing
        )
    ]


def _priority(line: Line, timing: list[Phrase]) -> list[Phrase]:
    """The last explicit priority, else a word such as "urgent" from either end of the title."""
    if explicit := line.of("PRIORITY"):
        return explicit[-1:]
    if likely := line.of("LIKELY_PRIORITY"):
        body = line.body(without=timing + line.of(*ASIDES))
        return [phrase for phrase in likely if phrase.start not in body][:1]
    return []


def _extent(line: Line, phrase: Phrase) -> Range:
    return line.tokens[phrase.start].start, line.tokens[phrase.end - 1].end


def _names(markers: list[Marker], field: Field) -> tuple[str, ...]:
    """A field's names in order, each once whatever its case."""
    names: dict[str, str] = {}
    for marker in markers:
        if marker.span.field == field:
            names.setdefault(marker.name.casefold(), marker.name)
    return tuple(names.values())

"""The components of an iCalendar file, one at a time.

icalendar reads parameters, durations and zones here. Its own tree of a whole file takes too much
time and memory for a large one, and would keep the file's time zones for every later caller.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _
from icalendar.parser import Parameters, split_on_unescaped_comma, unescape_backslash
from icalendar.timezone.windows_to_olson import WINDOWS_TO_OLSON

from reminders.exchange import limits
from reminders.exchange.reading.source import UnreadableError, too_deep
from reminders.services.inputs import zone_names

FOLDED_LINE = re.compile(r"[^\n]*+(?:\n[ \t][^\n]*+)*+\n?")
FOLD = re.compile(r"\n[ \t]?")
CONTENT_LINE = re.compile(r'\s*+([\w-]++)(?:;((?:[^":]++|"[^"]*+")*+))?:(.*)', re.DOTALL)
LONGEST_PARAMETERS = 2000


class Property(NamedTuple):
    value: str
    parameters: Mapping[str, Any]

    @property
    def text(self) -> str:
        return str(unescape_backslash(self.value)) if "\\" in self.value else self.value

    @property
    def texts(self) -> list[str]:
        escapes = "\\" in self.value
        return list(split_on_unescaped_comma(self.value)) if escapes else self.value.split(",")

    def parameter(self, name: str) -> str:
        return str(self.parameters.get(name, "")).upper()


@dataclass(slots=True)
class Component:
    name: str
    line: int
    properties: dict[str, list[Property]] = field(default_factory=dict)
    parts: list["Component"] = field(default_factory=list)

    def all(self, name: str) -> Sequence[Property]:
        return self.properties.get(name, ())

    def first(self, name: str) -> Property | None:
        return self.properties[name][0] if name in self.properties else None

    def value(self, name: str) -> str:
        return self.properties[name][0].value if name in self.properties else ""

    def text(self, name: str) -> str:
        return self.properties[name][0].text if name in self.properties else ""


def components(text: str) -> Iterator[tuple[Component, Component]]:
    """Each part of a calendar, after that calendar as far as it has been read."""
    opened = [Component("VCALENDAR", 1)]
    held = 0
    for number, name, given in _content_lines(text):
        if (held := held + 1) > limits.LINES_OF_ONE:
            message = _("The entry at line %(line)s has more than %(most)s properties.")
            raise UnreadableError(message % {"line": number, "most": f"{limits.LINES_OF_ONE:,}"})
        if name == "BEGIN":
            if len(opened) > limits.CALENDAR_DEPTH:
                raise too_deep(limits.CALENDAR_DEPTH)
            opened.append(Component(given.value.upper(), number))
        elif name != "END":
            opened[-1].properties.setdefault(name, []).append(given)
        elif len(opened) == 1 or opened[-1].name != given.value.upper():
            raise _unfinished(opened[-1])
        elif opened[-2].name == "VCALENDAR":
            held = 0
            yield opened[-2], opened.pop()
        else:
            opened[-2].parts.append(opened.pop())
    if len(opened) > 1:
        raise _unfinished(opened[-1])


@lru_cache(maxsize=256)
def zone_named(name: str) -> ZoneInfo | None:
    """Also by its Windows name, or behind a prefix such as /mozilla.org/20050126_1/."""
    path = WINDOWS_TO_OLSON.get(name, name).split("/")
    endings = ("/".join(path[-length:]) for length in (3, 2, 1))
    return next((ZoneInfo(each) for each in endings if each in zone_names()), None)


def _content_lines(text: str) -> Iterator[tuple[int, str, Property]]:
    # About half of a file's lines are the same in every entry.
    number, read = 1, lru_cache(maxsize=256)(_content_line)
    for found in FOLDED_LINE.finditer(text):
        if line := read(folded := found[0]):
            yield number, line[0], line[1]
        elif folded.strip():
            raise UnreadableError(_("Line %s is not iCalendar.") % number)
        number += folded.count("\n")


def _content_line(folded: str) -> tuple[str, Property] | None:
    line = CONTENT_LINE.match(FOLD.sub("", folded) if "\n" in folded[:-1] else folded)
    if line is None:
        return None
    name, parameters, value = line.groups()
    parameters = _parameters(parameters[:LONGEST_PARAMETERS]) if parameters else {}
    return name.upper(), Property(value[: limits.VALUE_CHARACTERS].strip(), parameters)


@lru_cache(maxsize=256)
def _parameters(text: str) -> Mapping[str, Any]:
    try:
        return dict(Parameters.from_ical(text))  # type: ignore[no-untyped-call]
    except ValueError:
        return {}


def _unfinished(component: Component) -> UnreadableError:
    message = _("The %(name)s that begins on line %(line)s has no end. Is the file cut short?")
    return UnreadableError(message % {"name": component.name[:20], "line": component.line})

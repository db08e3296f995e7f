"""One file of an import, as text or JSON, and the error that refuses it."""

import codecs
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, time
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any
from zoneinfo import ZoneInfo

import webencodings
from django.utils.translation import gettext as _

from reminders.errors import InvalidError
from reminders.exchange import limits

JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*[\[\]{"])')
NESTS = (dict, list)
BETWEEN_VALUES = re.compile(r"[\s,]*")
# Todoist's backups add an id to a name, and browsers a number to a second download.
NAME_SUFFIX = re.compile(r"( \[\w{1,30}\])?( ?\(\d{1,3}\))?$")
# Excel's Big5. The library's own has no euro sign, and reads some punctuation as other characters.
CODE_PAGES = {"big5": webencodings.Encoding("big5", codecs.lookup("cp950"))}  # type: ignore[no-untyped-call]


class UnreadableError(InvalidError):
    """Refuses the whole file. A fault in one to-do is a `Skipped` instead."""

    def __init__(self, message: str) -> None:
        super().__init__("file", message)


@dataclass
class Source:
    """A file, or one member of a zip, and whose clocks to read it by."""

    name: str
    data: bytes
    zone: ZoneInfo
    now: datetime
    morning: time = time(9)
    # How to read 3/4/2027, if the person said.
    day_first: bool | None = None
    # As the person said, unless the file has a BOM. The same bytes are text in many encodings.
    encoding: str = "utf-8"
    # For a member of a zip, a name that no other member has. See `archives`.
    key_in_zip: str | None = None

    @property
    def in_zip(self) -> bool:
        return self.key_in_zip is not None

    @cached_property
    def key(self) -> str:
        """What the file is known by in a later import."""
        return self.key_in_zip or self.stem

    @property
    def stem(self) -> str:
        return stem_of(self.name)

    @cached_property
    def text(self) -> str:
        """With every line end as a line feed."""
        text = _decoded(self.data, self.encoding).replace("\r\n", "\n").replace("\r", "\n")
        if text.count("\n") > limits.LINES:
            raise UnreadableError(_("A file may have at most %s lines.") % f"{limits.LINES:,}")
        return text

    @cached_property
    def json(self) -> Any:
        """None unless the file is JSON. Values that follow one another make a list."""
        if not JSON_START.match(self.text):
            return None
        if sum(map(self.text.count, ",[{")) > limits.JSON_VALUES:
            most = f"{limits.JSON_VALUES:,}"
            raise UnreadableError(_("A JSON file may have at most %s values.") % most)
        try:
            values = list(_json_values(self.text))
        except RecursionError:
            raise too_deep(limits.JSON_DEPTH) from None
        except ValueError as error:
            raise UnreadableError(_("This is not valid JSON: %s") % error) from None
        _check_depth(values)
        return values[0] if len(values) == 1 else values

    def lines(self) -> Iterator[str]:
        return (line[0] for line in re.finditer(r"[^\n]*\n|[^\n]+", self.text))


def check_count(todos: int) -> None:
    """Entries are counted as they come, but a reader that can count ahead refuses sooner."""
    if todos > limits.TODOS:
        raise UnreadableError(_("A file may hold at most %s to-dos.") % f"{limits.TODOS:,}")


def stem_of(name: str) -> str:
    """A file's name as a person would give it to a list."""
    return NAME_SUFFIX.sub("", PurePosixPath(name).stem)


def too_deep(most: int) -> UnreadableError:
    return UnreadableError(_("This file is nested more than %s levels deep.") % most)


def _decoded(data: bytes, encoding: str) -> str:
    codec = CODE_PAGES.get(encoding, encoding)
    try:
        text: str = webencodings.decode(data, codec, errors="strict")[0]  # type: ignore[no-untyped-call]
    except UnicodeDecodeError:
        raise _not_in(encoding) from None
    if "\0" in text:
        raise _not_in(encoding)
    return text


def _not_in(encoding: str) -> UnreadableError:
    message = _(
        "This is not text in %s. Save it as UTF-8 (in Excel, “CSV UTF-8”), or say how it was "
        "saved with the option for encoding. Chinese Excel's plain CSV is gb18030."
    )
    return UnreadableError(message % encoding.upper())


def _check_depth(values: list[Any]) -> None:
    for _level in range(limits.JSON_DEPTH):
        values = [
            inner
            for outer in values
            if isinstance(outer, NESTS)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, NESTS)
        ]
    if values:
        raise too_deep(limits.JSON_DEPTH)


def _json_values(text: str) -> Iterator[Any]:
    # With a hook written in Python, the threads that send reminders get to run meanwhile.
    decoder = json.JSONDecoder(object_hook=lambda value: value)
    position = 0
    while (gap := BETWEEN_VALUES.match(text, position)) and gap.end() < len(text):
        value, position = decoder.raw_decode(text, gap.end())
        yield value

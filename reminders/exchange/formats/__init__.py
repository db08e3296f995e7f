"""A reader for each format: any module here with a `FORMAT`, which turns a file into entries."""

import pkgutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cache
from importlib import import_module

from django.utils.translation import gettext as _

from reminders.exchange.reading.source import Source, UnreadableError
from reminders.exchange.records import Entry


class Likeness(IntEnum):
    """How sure `recognises` can be. Surer formats are asked first."""

    SIGNATURE = auto()
    HEADINGS = auto()
    ANY_TEXT = auto()


@dataclass(frozen=True)
class Format:
    name: str
    # The app or format, as people know it.
    label: str
    recognises: Callable[[Source], bool]
    read: Callable[[Source], Iterable[Entry]]
    likeness: Likeness = Likeness.SIGNATURE


@cache
def known_formats() -> list[Format]:
    modules = [import_module(each.name) for each in pkgutil.iter_modules(__path__, f"{__name__}.")]
    return sorted((module.FORMAT for module in modules), key=lambda each: each.likeness)


def format_of(source: Source) -> Format | None:
    return next((each for each in known_formats() if each.recognises(source)), None)


def unknown_format() -> UnreadableError:
    message = _(
        "No to-dos were recognised in this file. These can be imported: %(formats)s. "
        "A CSV file needs a column headed Title."
    )
    return UnreadableError(message % {"formats": ", ".join(f.label for f in known_formats())})

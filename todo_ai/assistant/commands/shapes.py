"""What a language's table is made of, and the command that a message is read as."""

import re
from dataclasses import dataclass
from typing import Literal

Pattern = re.Pattern[str]
Verb = Literal[
    "add",
    "offer",
    "list",
    "lists",
    "find",
    "next",
    "complete",
    "move",
    "snooze",
    "delete",
    "undo",
    "make_list",
    "delete_list",
    "hush",
    "none",
]


def pattern(source: str) -> Pattern:
    return re.compile(source, re.IGNORECASE)


@dataclass(frozen=True)
class Command:
    verb: Verb
    what: str = ""
    when: str = ""
    list_name: str = ""
    # The message speaks of the to-do list, so it is not meant for a lamp or a music player.
    ours: bool = False
    # Read by a `Guess`.
    loose: bool = False


@dataclass(frozen=True)
class Shape:
    """`source` must match all of a message, less its courtesies and the list that it names.

    Its groups that start with `what` are joined. An `ours` group says that the shape itself is
    about to-dos, and an `all` group that it means all of them. `needs` is what else the message
    must have: a named list, one that something comes off, any word for to-dos, or a date.
    """

    verb: Verb
    source: str
    needs: Literal["place", "source", "ours", "date"] | None = None


class Guess(Shape):
    """A shape that is usually right. A model can do better, so it gets these."""


@dataclass(frozen=True)
class Language:
    shapes: tuple[Shape, ...]

    # Around a command
    courtesy: Pattern
    # "I need to": before "finish the report" it starts a to-do, not a command.
    wish: Pattern
    place: Pattern
    bare_place: Pattern
    general_list: Pattern
    ours: Pattern
    # What assistants do besides to-dos.
    elsewhere: Pattern
    # After "add": a sum, something pointed at, or somewhere to add to that is not a list.
    other_adding: Pattern
    clause_break: Pattern
    request: Pattern

    # In a title
    stray: Pattern
    vague: Pattern
    needs_thought: Pattern

    # Naming to-dos
    filler: Pattern
    generic: Pattern
    it: Pattern
    them: Pattern
    everything: Pattern
    word_for_all: str
    ordinal: Pattern
    positions: dict[str, int]
    periods: dict[str, Pattern]

    # Dates
    possessive: Pattern
    before_when: Pattern
    length: Pattern
    after_length: str

    yes: Pattern
    no: Pattern

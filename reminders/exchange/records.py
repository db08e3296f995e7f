"""What every reader yields, whichever app wrote the file.

Readers only translate. Limits, loops and missing parents are dealt with once, in `importing`.
A time without an offset is on the clocks of the record's `timezone`, else the person's.
"""

import builtins
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from reminders.core.moments import Due
from reminders.core.repeating import Repeat
from reminders.core.timing import RemindRule

OWN_KEY = re.compile(r"todo-ai-(\d{1,18})-\d{8}T\d{6}Z", re.ASCII)

LOW, MEDIUM, HIGH, URGENT = 3, 5, 7, 9
# How much of a value a message repeats.
QUOTED = 60
MOST_WARNINGS = 10

# Readers name a label for every row and seldom use it, so they translate lazily.
Label = str | Promise


class Settled(NamedTuple):
    """How one occurrence of a series ended: `done`, `skipped` or `missed`."""

    due: Due
    state: str
    recorded: datetime | None = None
    user: str | None = None


@dataclass(slots=True, kw_only=True)
class Record:
    """One to-do."""

    # Its place in the file, as a person would look for it: "row 12".
    where: str
    title: str
    # What other records of the file call it.
    key: str | None = None
    # What names it in every later file too, as a UUID does and a row number does not.
    # With none, it is known again by its title and its time of creation, or its list.
    lasting_key: str | None = None
    # A list's name, or the key of a `ListRecord`. None is the Inbox.
    list: str | None = None
    notes: str = ""
    # Labelled values that have no field here. They are added to the notes.
    extras: builtins.list[tuple[Label, Label]] = field(default_factory=builtins.list)
    tags: Sequence[str] = ()
    priority: int = 0
    # Where the file's own order is not the list's.
    position: float | None = None

    due: Due | None = None
    # Words such as "tomorrow" that `due` was read from. They stay the same when it does not.
    due_words: str | None = None
    timezone: str | None = None
    # A rule starts its series at `due`. A `Repeat` is a series under way, and is kept as it is.
    repeat: str | Repeat | None = None
    from_completion: bool = False
    paused: bool = False
    last_done_at: datetime | None = None
    occurrences: Sequence[Settled] = ()
    # Occurrences that the rule names but the series leaves out. A date stands for its whole day.
    excluded: Sequence[Due] = ()

    # Keys of other records, which may come later in the file.
    parent: str | None = None
    blocked_by: Sequence[str] = ()

    created: datetime | None = None
    done: bool = False
    done_at: datetime | None = None
    deleted_at: datetime | None = None

    # Usernames, which hold only if those people are on the list.
    assignee: str | None = None
    escalate_to: str | None = None
    escalate_minutes: int | None = None
    nag_minutes: int | None = None
    nag_times: int | None = None

    # The importing person's own. A `remind` of None is the default, and an empty one is none.
    remind: builtins.list[RemindRule] | None = None
    following: bool = False
    muted: bool = False
    snoozed_until: datetime | None = None

    # What the person should look at, though the to-do is imported.
    warnings: tuple[str, ...] = ()

    def keep(self, label: Label, value: object) -> None:
        """Puts a value that has no field here into the notes."""
        if value:
            self.extras.append((label, value if isinstance(value, Promise) else str(value)))

    def warn(self, why: str) -> None:
        if len(self.warnings) < MOST_WARNINGS:
            self.warnings += (why,)

    def set_aside(self, label: Label, value: object) -> None:
        """Keeps a value that has a field here but cannot be used, and says so."""
        self.keep(label, value)
        message = _("%(field)s “%(value)s” could not be used, and is kept in the notes.")
        self.warn(message % {"field": label, "value": Truncator(str(value)).chars(QUOTED)})


@dataclass(frozen=True, slots=True, kw_only=True)
class ListRecord:
    """Needed only for a list that may be empty, shared or one of two with the same name."""

    key: str
    name: str
    following: bool = False
    # Nobody is invited. A shared list of this name is used only if it has no one but these.
    members: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Remark:
    where: str
    why: str


class Skipped(Remark):
    """A to-do of the file that is not imported."""


Entry = Record | ListRecord | Remark


def own_key(todo_id: int, created: datetime) -> str:
    """The id of a to-do in every format that we export, by which an import knows it is here."""
    return f"todo-ai-{todo_id}-{created.astimezone(UTC):%Y%m%dT%H%M%S}Z"

"""Reads a typed line with one person's zone, lists and teammates."""

import builtins
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, partial
from typing import Annotated, Any

from django.db import transaction
from django.utils.translation import gettext as _
from pydantic import Field

from reminders.core import phrases
from reminders.core.moments import Due, as_due, instant, localised
from reminders.core.repeating import Repeat, Workdays
from reminders.core.text import fold
from reminders.errors import InvalidError
from reminders.models import Membership, Role, User, Workday
from reminders.services import lists, todos
from reminders.services.inputs import Input, TimedMoment, parse
from reminders.services.todo_inputs import Line, NewTodo
from reminders.wording.repeats import in_words

SAID = ("title", "due", "repeat", "priority", "tags", "assignee", "remind", "nag_minutes")
INBOX_NAMES = ("Inbox", "收件箱")


class ParseRequest(Input):
    text: Line
    now: Annotated[TimedMoment | None, Field(description="Local; the present by default.")] = None


@dataclass
class SpanView:
    """Where in the text a field was read, in code points."""

    field: str
    start: int
    end: int


@dataclass
class Understood:
    """`list` is a name. Saving makes that list if `list_id` is null."""

    title: str
    due: Due | None
    repeat: str | None
    repeat_from: str
    repeat_text: str | None
    priority: int
    list: str | None
    list_id: str | None
    tags: builtins.list[str]
    assignee: str | None
    remind: builtins.list[dict[str, int]] | None
    nag_minutes: int | None
    spans: builtins.list[SpanView]


class Reader:
    """Looks up what it needs once, however many lines it reads."""

    def __init__(self, user: User) -> None:
        self.user = user

    def read(self, text: str, now: datetime, as_typed: Iterable[str] = ()) -> Understood:
        """Words in `as_typed` stay in the title. A repeat that cannot be kept is refused."""
        user = self.user
        read = partial(
            phrases.parse,
            text,
            now.astimezone(user.zone).replace(tzinfo=None, microsecond=0),
            zone=user.zone,
            day_first=user.day_first,
            people=self._teammates if "+" in fold(text) else (),
            workdays=self._workdays,
            ignore=[(text.find(w), text.find(w) + len(w)) for w in as_typed if w and w in text],
        )
        names_a_list = "#" in fold(text)
        reading = read(lists=self.list_ids if names_a_list else ())
        if names_a_list and reading.list is None:
            reading = read(lists=None)
        if reading.refused:
            raise InvalidError("repeat", reading.refused.message(user.language))
        return self._understood(reading)

    @cached_property
    def list_ids(self) -> dict[str, str]:
        """Of two lists with one name, the older. The Inbox answers to both its names."""
        writable = [each for each in lists.all_of(self.user) if each.role != Role.VIEWER]
        inbox = dict.fromkeys(INBOX_NAMES, writable[0].id)
        return {each.name: each.id for each in reversed(writable)} | inbox

    @cached_property
    def _teammates(self) -> set[str]:
        on_their_lists = Membership.objects.filter(list__members__user=self.user)
        return set(on_their_lists.values_list("user__username", flat=True))

    @cached_property
    def _workdays(self) -> Workdays:
        return Workday.overrides()

    def _understood(self, reading: phrases.Reading) -> Understood:
        zone = self.user.zone
        words = None
        if reading.repeat and reading.due:
            from_completion = reading.repeat_from == "completion"
            repeat = Repeat(reading.repeat, reading.due.isoformat(), zone.key, from_completion)
            words = in_words(repeat, self.user.language)
        return Understood(
            title=reading.title,
            due=localised(as_due(reading.due, zone), zone),
            repeat=reading.repeat,
            repeat_from=reading.repeat_from,
            repeat_text=words,
            priority=reading.priority or 0,
            list=reading.list,
            list_id=self.list_ids.get(reading.list) if reading.list else None,
            tags=list(reading.tags),
            assignee=reading.assignee,
            remind=[{"before_minutes": minutes} for minutes in reading.leads] or None,
            nag_minutes=reading.nag_minutes,
            spans=[SpanView(*span) for span in reading.spans],
        )


def understand(user: User, request: ParseRequest, now: datetime) -> Understood:
    """Saves nothing."""
    return Reader(user).read(request.text, instant(request.now, user.zone) if request.now else now)


@transaction.atomic
def add(user: User, wanted: Sequence[NewTodo], now: datetime) -> list[int]:
    """Adds to-dos, filling in each that has a `text` from what it says."""
    reader = Reader(user)
    filled = [
        fill_in(reader, reader.read(each.text, now), each) if each.given("text") else each
        for each in wanted
    ]
    return todos.add(user, filled, now)


def fill_in(reader: Reader, line: Understood, given: NewTodo) -> NewTodo:
    """`given`, and what the line says of its other fields. Makes the list if it is new."""
    if not (line.title or given.given("title")):
        raise InvalidError("text", _("Say what there is to do."))
    said: dict[str, Any] = {
        name: value for name in SAID if (value := getattr(line, name)) and not given.given(name)
    }
    if line.repeat:
        said["repeat_from"] = line.repeat_from
    if line.list and not given.given("list"):
        if line.list not in reader.list_ids:
            made = lists.create(reader.user, parse(lists.NewList, {"name": line.list}))
            reader.list_ids[line.list] = str(made)
        said["list"] = reader.list_ids[line.list]
    explicit = {name: getattr(given, name) for name in given.model_fields_set}
    return parse(NewTodo, said).model_copy(update=explicit)

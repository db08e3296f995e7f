"""Reads what `exporting.as_json` writes. docs/exporting.md describes the format."""

import builtins
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from django.utils.translation import gettext as _
from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, StrictInt, ValidationError

from reminders.core.repeating import Repeat
from reminders.exchange.formats import Format
from reminders.exchange.reading.shapes import drained, first_fault
from reminders.exchange.reading.source import Source, UnreadableError
from reminders.exchange.records import Entry, ListRecord, Record, Settled, Skipped
from reminders.services.inputs import Moment
from reminders.services.todo_inputs import Remind

NAME = "todo-ai"
# Raised whenever a field is added, since a reader refuses fields that it does not know.
VERSION = 1

Empty: Any = Field(default_factory=list)


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class ListPart(Part):
    id: str
    name: str
    following: bool = False
    members: list[str] = Empty


class OccurrencePart(Part):
    due: Moment
    state: Literal["done", "skipped", "missed"]
    recorded: AwareDatetime | None = None
    user: str | None = None


class TodoPart(Part):
    """Each field but `id` has the name and the default that it has in a `Record`."""

    id: str | None = None
    title: str
    list: str | None = None
    notes: str = ""
    tags: builtins.list[str] = Empty
    priority: StrictInt = 0
    due: Moment | None = None
    timezone: str | None = None
    repeat: Repeat | None = None
    paused: bool = False
    last_done_at: AwareDatetime | None = None
    occurrences: builtins.list[OccurrencePart] = Empty
    parent: str | None = None
    blocked_by: builtins.list[str] = Empty
    created: AwareDatetime | None = None
    done_at: AwareDatetime | None = None
    deleted_at: AwareDatetime | None = None
    assignee: str | None = None
    escalate_to: str | None = None
    escalate_minutes: StrictInt | None = None
    nag_minutes: StrictInt | None = None
    nag_times: StrictInt | None = None
    remind: builtins.list[Remind] | None = None
    following: bool = False
    muted: bool = False
    snoozed_until: AwareDatetime | None = None


class File(BaseModel):
    version: Annotated[int, Field(ge=1)]
    lists: list[ListPart] = Empty
    todos: list[Any]


def recognises(source: Source) -> bool:
    return isinstance(source.json, dict) and source.json.get("format") == NAME


def read(source: Source) -> Iterator[Entry]:
    version = source.json.get("version")
    if isinstance(version, int) and version > VERSION:
        raise UnreadableError(_("This file is from a newer version of Todo AI. Upgrade first."))
    file = File.model_validate(source.json)
    for each in file.lists:
        yield ListRecord(
            key=each.id, name=each.name, following=each.following, members=each.members
        )
    label = _("to-do %(number)s")
    for number, fields in enumerate(drained(file.todos), 1):
        where = label % {"number": number}
        try:
            yield _record(TodoPart.model_validate(fields), where)
        except ValidationError as error:
            yield Skipped(where, first_fault(error))


def _record(part: TodoPart, where: str) -> Record:
    fields = dict(vars(part))
    fields["occurrences"] = [Settled(**vars(each)) for each in part.occurrences]
    fields["remind"] = part.remind and [
        {"at": each.at.isoformat()} if each.at else {"before_minutes": each.before_minutes}
        for each in part.remind
    ]
    return Record(where=where, key=fields.pop("id"), done=part.done_at is not None, **fields)


FORMAT = Format(NAME, "Todo AI", recognises, read)

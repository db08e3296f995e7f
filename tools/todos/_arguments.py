"""Argument types that the tools share, and how a person's words become values."""

import contextlib
from datetime import datetime, time
from typing import Annotated, Any, Literal

from django.utils.translation import gettext as _
from pydantic import (
    BaseModel,
    BeforeValidator,
    Field,
    TypeAdapter,
    ValidationError,
    WithJsonSchema,
    model_validator,
)

from reminders.core import limits
from reminders.core.moments import Due, as_due, instant_on, local_day
from reminders.core.ranking import PRIORITIES
from reminders.core.text import fold
from reminders.errors import InvalidError, NotFoundError
from reminders.services.inputs import Moment, row_id
from reminders.services.quick_add import INBOX_NAMES, Reader
from tools.runtime import ToolContext


def _id(value: Any) -> int:
    """Models often send an id as a number."""
    return row_id(str(value) if type(value) is int else value)


# Length limits are checked by the services, which keeps them out of every prompt.
Id = Annotated[int, BeforeValidator(_id), WithJsonSchema({"type": "string"})]
Ids = Annotated[list[Id], Field(min_length=1, max_length=limits.BATCH)]
Words = Annotated[str, Field(max_length=limits.QUICK_ADD), WithJsonSchema({"type": "string"})]
Priority = Literal["none", "low", "medium", "high", "urgent"]
Leads = list[Annotated[int, Field(ge=0, le=limits.LEAD_MINUTES)]]

_ISO = TypeAdapter[Due](Moment)


class Arguments(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def without_blanks(cls, given: Any) -> Any:
        """Models fill what they do not mean with "", which must neither fail nor erase notes."""
        if not isinstance(given, dict):
            return given
        return {name: value for name, value in given.items() if value != "" or name == "title"}


class Details(Arguments):
    """What adding and updating both take."""

    notes: str | None = None
    priority: Priority | None = None
    tags: list[str] | None = None
    blocked_by: list[Id] | None = None
    parent: Id | None = None
    assignee: str | None = None
    list: str | None = None

    def service_fields(self, context: ToolContext) -> dict[str, Any]:
        fields = self.model_dump(include={"title", "notes", "tags", "assignee"}, exclude_none=True)
        if self.priority:
            fields["priority"] = PRIORITIES[self.priority]
        if self.list:
            fields["list"] = str(list_id(self.list, context))
        if self.parent is not None:
            fields["parent"] = str(self.parent)
        if self.blocked_by is not None:
            fields["blocked_by"] = [str(each) for each in self.blocked_by]
        return fields


def list_id(name: str, context: ToolContext) -> int:
    """By name, else by id."""
    names = context.access.names
    wanted = fold(name.strip().removeprefix("#"))
    if wanted in map(fold, INBOX_NAMES):
        return context.access.inbox_id
    found = [each for each in names if fold(names[each]) == wanted]
    if len(found) > 1:
        ids = ", ".join(map(str, found))
        raise InvalidError("list", f"Several lists have that name. Give one of the ids {ids}.")
    if found or row_id(wanted) in names:
        return found[0] if found else row_id(wanted)
    raise NotFoundError(
        "list", f"{_('There is no such list.')} These exist: {', '.join(names.values())}."
    )


def timing(words: str, reader: Reader, context: ToolContext, field: str = "when") -> dict[str, Any]:
    """A to-do's fields from an ISO value or a person's words. All of the words must be read."""
    with contextlib.suppress(ValidationError):
        return {"due": _ISO.validate_python(words.strip())}
    line = reader.read(words, context.said_at)
    unread = line.title or line.list or line.tags or line.assignee or line.priority
    if line.due is None or unread:
        fits = '"next Friday 3pm", "每周二晚上7点" or "2027-01-08T15:00"'
        raise InvalidError(field, f"This is not a date or time. Write it like {fits}.")
    fields: dict[str, Any] = {"due": line.due}
    if line.repeat:
        fields |= {"repeat": line.repeat, "repeat_from": line.repeat_from}
    if line.remind:
        fields["remind"] = line.remind
    if line.nag_minutes:
        fields["nag_minutes"] = line.nag_minutes
    return fields


def is_a_time_alone(words: str, reader: Reader, context: ToolContext) -> bool:
    """Such words mean today early in the day and tomorrow at its end, at the same clock time."""
    zone = context.user.zone
    today = local_day(context.said_at, zone)
    early, late = (
        reader.read(words, instant_on(today, each, zone)).due for each in (time.min, time.max)
    )
    if not (isinstance(early, datetime) and isinstance(late, datetime)):
        return False
    same_clock = (early.hour % 12, early.minute) == (late.hour % 12, late.minute)
    return same_clock and early.date() == today != late.date()


def moment(words: str, context: ToolContext, field: str) -> Due:
    """One date or instant, not a repeat."""
    fields = timing(words, Reader(context.user), context, field)
    due = as_due(fields["due"], context.user.zone)
    if len(fields) > 1 or due is None:
        raise InvalidError(field, "Give one date or time here, with no repeat or lead.")
    return due

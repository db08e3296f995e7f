"""The fields of a to-do, as a person or a program may set them."""

import builtins
from typing import Annotated, Literal, Self

from django.utils.translation import get_language
from django.utils.translation import gettext as _
from pydantic import AfterValidator, Field, model_validator

from reminders.core import limits
from reminders.core.recurrence import RuleError
from reminders.core.repeating import parse_rule
from reminders.services.inputs import (
    LEFT_OUT,
    Id,
    Input,
    Moment,
    NagTimes,
    TimedMoment,
    Zone,
    one_line,
)

Title = Annotated[str, Field(max_length=limits.TITLE), AfterValidator(one_line)]
TagName = Annotated[str, Field(max_length=limits.TAG), AfterValidator(one_line)]


Line = Annotated[str, Field(max_length=limits.QUICK_ADD)]


def _rule(text: str) -> str:
    try:
        return str(parse_rule(text))
    except RuleError as error:
        raise ValueError(error.message(str(get_language()))) from None


class Remind(Input):
    """A lead or a fixed time."""

    before_minutes: Annotated[int, Field(ge=0, le=limits.LEAD_MINUTES)] | None = None
    at: TimedMoment | None = None

    @model_validator(mode="after")
    def one_of_the_two(self) -> Self:
        if (self.before_minutes is None) == (self.at is None):
            raise ValueError(_("Give each reminder either before_minutes or at."))
        return self


class Escalate(Input):
    """Tells a member of the list if nobody acts on a reminder in time."""

    user: str
    after_minutes: Annotated[int, Field(ge=1, le=limits.ESCALATE_MINUTES)]


class TodoFields(Input):
    title: Title = LEFT_OUT
    notes: Annotated[str, Field(max_length=limits.NOTES)] = LEFT_OUT
    list: Id = LEFT_OUT
    tags: Annotated[builtins.list[TagName], Field(max_length=limits.TAGS)] = LEFT_OUT
    priority: Annotated[int, Field(ge=0, le=10)] = LEFT_OUT
    due: Moment | None = None
    repeat: (
        Annotated[str, AfterValidator(_rule), Field(examples=["FREQ=WEEKLY;BYDAY=TU"])] | None
    ) = None
    repeat_from: Literal["due", "completion"] = LEFT_OUT
    repeat_zone: Zone | None = Field(
        default=None, description="Pins a series to this zone. With null it follows its owner."
    )
    paused: bool = LEFT_OUT
    nag_minutes: Annotated[int, Field(ge=0, le=limits.NAG_MINUTES)] | None = Field(
        default=None, description="With null the person's own setting holds; 0 is no nagging."
    )
    nag_times: NagTimes | None = None
    escalate: Escalate | None = None
    done: bool = LEFT_OUT
    parent: Id | None = None
    blocked_by: Annotated[builtins.list[Id], Field(max_length=limits.BLOCKERS)] = LEFT_OUT
    assignee: str | None = None

    # The caller's own; a viewer may set these.
    remind: Annotated[builtins.list[Remind], Field(max_length=limits.REMIND_RULES)] | None = None
    following: bool = LEFT_OUT
    muted: bool = LEFT_OUT


class NewTodo(TodoFields):
    """Give `title`, or `text` for quick-add. Other fields win over what `text` says."""

    text: Line = LEFT_OUT


class TodoPatch(TodoFields):
    version: int | None = Field(
        default=None,
        description="The version you read. A field that has changed since then is a 409.",
    )


class NewTodos(Input):
    todos: Annotated[list[NewTodo], Field(min_length=1, max_length=limits.BATCH)]


class Completion(Input):
    due: Moment | None = Field(
        default=None,
        description="The occurrence that is meant. If it is settled or moved, nothing happens.",
    )


class Move(Input):
    due: Moment = Field(description="A date alone keeps the time of day.")


class Snooze(Input):
    until: Moment | None = Field(
        default=None, description="Ten minutes from now if left out; a date means its morning."
    )

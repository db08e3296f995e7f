"""The fields of a to-do, as a person or a program may set them."""

import builtins
from typing import Annotated, Literal, Self

from django.utils.translation import gettext as _
from pydantic import AfterValidator, Field, model_validator

from reminders.core import limits
from reminders.services.inputs import LEFT_OUT, Id, Input, Moment, TimedMoment, one_line

Title = Annotated[str, Field(max_length=limits.TITLE), AfterValidator(one_line)]
TagName = Annotated[str, Field(max_length=limits.TAG), AfterValidator(one_line)]


class Remind(Input):
    """A lead or a fixed time."""

    before_minutes: Annotated[int, Field(ge=0, le=limits.LEAD_MINUTES)] | None = None
    at: TimedMoment | None = None

    @model_validator(mode="after")
    def one_of_the_two(self) -> Self:
        if (self.before_minutes is None) == (self.at is None):
            raise ValueError(_("Give each reminder either before_minutes or at."))
        return self


class TodoFields(Input):
    title: Title = LEFT_OUT
    notes: Annotated[str, Field(max_length=limits.NOTES)] = LEFT_OUT
    list: Id = LEFT_OUT
    tags: Annotated[builtins.list[TagName], Field(max_length=limits.TAGS)] = LEFT_OUT
    priority: Annotated[int, Field(ge=0, le=10)] = LEFT_OUT
    due: Moment | None = None
    repeat: None = None
    repeat_from: Literal["due"] = LEFT_OUT
    nag_minutes: None = None
    done: bool = LEFT_OUT
    parent: Id | None = None
    blocked_by: Annotated[builtins.list[Id], Field(max_length=limits.BLOCKERS)] = LEFT_OUT
    assignee: str | None = None

    # The caller's own; a viewer may set these.
    remind: Annotated[builtins.list[Remind], Field(max_length=limits.REMIND_RULES)] | None = None
    following: bool = LEFT_OUT
    muted: bool = LEFT_OUT


class NewTodo(TodoFields):
    title: Title


class TodoPatch(TodoFields):
    version: int | None = Field(
        default=None,
        description="The version you read. A field that has changed since then is a 409.",
    )


class NewTodos(Input):
    todos: Annotated[list[NewTodo], Field(min_length=1, max_length=limits.BATCH)]


class Completion(Input):
    due: Moment | None = Field(
        default=None, description="Nothing happens unless this is still the to-do's due value."
    )


class Snooze(Input):
    until: Moment | None = Field(
        default=None, description="Ten minutes from now if left out; a date means its morning."
    )

from datetime import datetime
from typing import Annotated, Any

from pydantic import BaseModel, Field

from reminders.core import limits
from reminders.core.moments import instant_on
from reminders.errors import InvalidError
from reminders.services import todos
from reminders.services.inputs import parse
from reminders.services.todo_inputs import TodoPatch
from tools.runtime import Effect, ToolContext, tool
from tools.todos._arguments import Ids, Leads, Words, moment
from tools.todos._results import Todos, current, receipt


class Reminders(BaseModel):
    ids: Ids
    minutes_before: Leads | None = Field(None, description="0 is the due time; [] is none")
    at: Annotated[list[Words], Field(max_length=limits.REMIND_RULES)] | None = None
    nag_minutes: int | None = Field(None, description="Until done; 0 stops")
    muted: bool | None = None


@tool("set-reminders", "Replace the person's reminder times, nag or mute.", effect=Effect.WRITE)
def set_reminders(asked: Reminders, context: ToolContext) -> Todos:
    fields: dict[str, Any] = {}
    if asked.minutes_before is not None or asked.at is not None:
        leads = [{"before_minutes": each} for each in asked.minutes_before or ()]
        fields = {
            "remind": leads + [{"at": _time(each, context)} for each in asked.at or ()],
            "muted": False,
        }
    fields |= asked.model_dump(include={"muted", "nag_minutes"}, exclude_none=True)
    if not fields:
        raise InvalidError("minutes_before", "Give minutes_before, at, nag_minutes or muted.")
    todos.update(context.user, dict.fromkeys(asked.ids, parse(TodoPatch, fields)), context.now)
    return receipt("reminders", current(asked.ids, context), context)


def _time(words: str, context: ToolContext) -> datetime:
    """A date alone means its morning."""
    when, user = moment(words, context, "at"), context.user
    return when if isinstance(when, datetime) else instant_on(when, user.morning, user.zone)

from pydantic import BaseModel, Field

from reminders.services import progress
from tools.runtime import Effect, ToolContext, tool
from tools.todos._arguments import Ids, Words, moment
from tools.todos._results import Todos, current, receipt


class Snoozing(BaseModel):
    ids: Ids
    until: Words | None = Field(None, description='As in "in 2 hours"; 10 minutes if omitted')


@tool("snooze-reminders", "Remind again later. The due date stays.", effect=Effect.WRITE)
def snooze_reminders(asked: Snoozing, context: ToolContext) -> Todos:
    until = moment(asked.until, context, "until") if asked.until else None
    progress.snooze(context.user, asked.ids, until, context.now)
    return receipt("snoozed", current(asked.ids, context), context, hints=["reschedule-todos"])

from pydantic import BaseModel

from reminders.services import nudges
from tools.runtime import Effect, Telling, ToolContext, tool
from tools.runtime.responses import telling_of
from tools.todos._arguments import Ids
from tools.todos._results import Todos, current, receipt


class Nudging(BaseModel):
    ids: Ids


def _withdraw(todo_ids: list[int], context: ToolContext) -> Telling:
    nudges.withdraw(context.user, todo_ids)
    return Telling(context.wording.phrase("nudge_withdrawn"))


@tool("nudge", "Remind the assignees of these to-dos.", effect=Effect.WRITE, undo=_withdraw)
def nudge(asked: Nudging, context: ToolContext) -> Todos:
    nudges.send(context.user, asked.ids, context.now)
    result = receipt("nudged", current(asked.ids, context), context)
    telling_of(result).reverse = list(asked.ids)
    return result

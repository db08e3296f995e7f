from uuid import UUID

from pydantic import BaseModel

from reminders.services import nudges
from tools.runtime import Effect, Telling, ToolContext, tool
from tools.runtime.responses import telling_of
from tools.todos._arguments import Ids
from tools.todos._results import Todos, current, receipt


class Nudging(BaseModel):
    ids: Ids


def _withdraw(notification_ids: list[str], context: ToolContext) -> Telling:
    nudges.withdraw(context.user, [UUID(each) for each in notification_ids])
    return Telling(context.wording.phrase("nudge_withdrawn"))


@tool("nudge", "Remind the assignees of these to-dos now.", effect=Effect.WRITE, undo=_withdraw)
def nudge(asked: Nudging, context: ToolContext) -> Todos:
    sent = nudges.send(context.user, asked.ids, context.now)
    result = receipt("nudged", current(asked.ids, context), context)
    telling_of(result).reverse = [each.hex for each in sent]
    return result

from pydantic import BaseModel, Field

from reminders.core.moments import keeping_time
from reminders.services import repeats, todos
from reminders.services.inputs import parse
from reminders.services.quick_add import Reader
from reminders.services.todo_inputs import TodoPatch
from tools.runtime import Effect, ToolContext, tool
from tools.todos._arguments import Ids, Words, timing
from tools.todos._results import Todos, current, receipt


class Rescheduling(BaseModel):
    ids: Ids
    when: Words = Field(description="The person's own words. A new repeat replaces the old")
    whole_series: bool = False


@tool(
    "reschedule-todos",
    "Move to-dos to another day or time. Keeps the repeat and the time of day.",
    effect=Effect.WRITE,
)
def reschedule_todos(asked: Rescheduling, context: ToolContext) -> Todos:
    fields = timing(asked.when, Reader(context.user), context)
    due = fields.pop("due")
    patches = {}
    if asked.whole_series or "repeat" in fields:
        for view in current(asked.ids, context):
            when = keeping_time(due, view.due, context.user.zone)
            patches[int(view.id)] = parse(TodoPatch, fields | {"due": when})
    else:
        repeats.move(context.user, asked.ids, due, context.now)
        patches = dict.fromkeys(asked.ids, parse(TodoPatch, fields)) if fields else {}
    if patches:
        todos.update(context.user, patches, context.now)
    return receipt("rescheduled", current(asked.ids, context), context, hints=["set-reminders"])

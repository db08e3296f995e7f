from pydantic import BaseModel

from reminders.services import trash
from tools.runtime import Effect, ToolContext, tool
from tools.todos._arguments import Ids
from tools.todos._results import Todos, current, receipt


class Deletion(BaseModel):
    ids: Ids


@tool(
    "delete-todos",
    "Move to-dos to the trash, once the person approves. To finish one, use complete-todos.",
    effect=Effect.DANGEROUS,
    rehearse=True,
)
def delete_todos(deletion: Deletion, context: ToolContext) -> Todos:
    views = current(deletion.ids, context)
    trash.delete(context.user, deletion.ids, context.now)
    for view in views:
        view.next_reminder = None
    return receipt("deleted", views, context)

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from reminders.core import limits
from reminders.errors import InvalidError
from reminders.services import todos
from reminders.services.inputs import parse
from reminders.services.todo_inputs import TodoPatch
from tools.runtime import Effect, ToolContext, tool
from tools.todos._arguments import Details, Id
from tools.todos._results import Todos, current, receipt

Clearable = Literal["notes", "tags", "due", "repeat", "parent", "blocked_by", "assignee"]
EMPTY: dict[str, Any] = {"notes": "", "tags": [], "blocked_by": []}


class Update(Details):
    id: Id
    title: str | None = None
    paused: bool | None = None
    clear: list[Clearable] | None = None


class Updates(BaseModel):
    todos: Annotated[list[Update], Field(min_length=1, max_length=limits.BATCH)]


@tool(
    "update-todos", "Change fields other than the date. Omitted fields stay.", effect=Effect.WRITE
)
def update_todos(updates: Updates, context: ToolContext) -> Todos:
    wanted: dict[int, dict[str, Any]] = {}
    for index, update in enumerate(updates.todos):
        fields: dict[str, Any] = {name: EMPTY.get(name) for name in update.clear or ()}
        fields |= update.service_fields(context) | update.model_dump(
            include={"paused"}, exclude_none=True
        )
        if not fields:
            raise InvalidError(f"todos.{index}", "Give a field to change, or name one in clear.")
        wanted.setdefault(update.id, {}).update(fields)
    patches = {todo_id: parse(TodoPatch, fields) for todo_id, fields in wanted.items()}
    todos.update(context.user, patches, context.now)
    return receipt("updated", current(list(wanted), context), context)

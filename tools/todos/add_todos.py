from typing import Annotated

from pydantic import BaseModel, Field

from reminders.core import limits
from reminders.services import todos
from reminders.services.inputs import parse
from reminders.services.quick_add import Reader
from reminders.services.todo_inputs import NewTodos
from tools.runtime import Effect, ToolContext, tool
from tools.todos._arguments import Details, Leads, Words, timing
from tools.todos._results import Todos, current, receipt


class Essentials(BaseModel):
    title: str
    when: Words | None = Field(
        None, description='The person\'s own words, as in "next Friday 3pm" or "every Monday"'
    )


# In this order the essentials come first, which is what a small model mostly fills in.
class New(Details, Essentials):
    remind_minutes_before: Leads | None = Field(None, description="Only if asked for")
    nag_minutes: int | None = None


class Additions(BaseModel):
    todos: Annotated[list[New], Field(min_length=1, max_length=limits.BATCH)]


@tool(
    "add-todos",
    "Add new to-dos: exactly one item for each thing to do, with a short title.",
    effect=Effect.WRITE,
)
def add_todos(additions: Additions, context: ToolContext) -> Todos:
    reader, wanted = Reader(context.user), []
    for index, new in enumerate(additions.todos):
        fields = new.service_fields(context)
        if new.when:
            fields |= timing(new.when, reader, context, f"todos.{index}.when")
        if new.remind_minutes_before:  # Models fill it with [], which must not silence a to-do.
            fields["remind"] = [{"before_minutes": each} for each in new.remind_minutes_before]
        if new.nag_minutes is not None:
            fields["nag_minutes"] = new.nag_minutes
        wanted.append(fields)
    ids = todos.add(context.user, parse(NewTodos, {"todos": wanted}).todos, context.now)
    return receipt("added", current(ids, context), context, hints=["set-reminders"])

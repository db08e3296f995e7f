from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, Field

from reminders.services import finding, progress
from reminders.services.finding import TodoQuery
from reminders.services.todo_views import TodoView
from reminders.wording import Progress
from tools.runtime import Effect, ToolContext, tool
from tools.todos._arguments import Ids, Words, moment
from tools.todos._results import Todos, current, receipt, unchanged


class Completion(BaseModel):
    ids: Ids
    mark: Literal["done", "skipped", "reopened"] = "done"
    due: Words | None = Field(None, description="Only this occurrence of a repeat")


@tool("complete-todos", "Tick to-dos off, skip a repeat once, or reopen.", effect=Effect.WRITE)
def complete_todos(asked: Completion, context: ToolContext) -> Todos:
    user, now = context.user, context.now
    if asked.mark == "reopened":
        changed = progress.reopen(user, asked.ids, now)
    else:
        settle = progress.complete if asked.mark == "done" else progress.skip
        changed = settle(
            user, asked.ids, now, moment(asked.due, context, "due") if asked.due else None
        )
    views = [view for view in current(asked.ids, context) if int(view.id) in changed or not changed]
    if not changed:
        return unchanged(views, context)
    return receipt(
        asked.mark, views, context, hints=["plan-day"], progress=_progress(views, context)
    )


def _progress(views: Sequence[TodoView], context: ToolContext) -> Progress:
    """Steps are counted when all of these belong to one parent."""
    access, now = context.access, context.now
    parents = {view.parent for view in views}
    parent = parents.pop() if len(parents) == 1 else None
    done, steps = finding.steps(access, int(parent)) if parent else (0, 0)
    return Progress(done, steps, finding.count(access, TodoQuery(view="today"), now))

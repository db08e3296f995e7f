from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, Field

from reminders.core.moments import Due, keeping_time, sort_key, spell
from reminders.errors import InvalidError
from reminders.services import finding, progress
from reminders.services.finding import TodoQuery
from reminders.services.todo_views import TodoView
from reminders.wording import Progress
from tools.runtime import Effect, ToolContext, tool
from tools.todos._arguments import Ids, Words, moment
from tools.todos._results import Todos, current, receipt

SETTLE = {"done": progress.complete, "skipped": progress.skip}


class Completion(BaseModel):
    ids: Ids
    mark: Literal["done", "skipped", "reopened"] = "done"
    due: Words | None = Field(None, description="Only this occurrence of a repeat")


@tool("complete-todos", "Tick to-dos off, skip a repeat once, or reopen.", effect=Effect.WRITE)
def complete_todos(asked: Completion, context: ToolContext) -> Todos:
    user, now = context.user, context.now
    if asked.mark == "reopened":
        changed = progress.reopen(user, asked.ids, now)
    elif asked.due:
        changed = _settle_on(moment(asked.due, context, "due"), asked, context)
    else:
        changed = SETTLE[asked.mark](user, asked.ids, now)
    views = [view for view in current(asked.ids, context) if int(view.id) in changed or not changed]
    return receipt(
        asked.mark, views, context, hints=["plan-day"], progress=_progress(views, context)
    )


def _settle_on(when: Due, asked: Completion, context: ToolContext) -> set[int]:
    """A day alone means that day's occurrence. One that is settled already is left so."""
    user, changed = context.user, set()
    by_occurrence: dict[Due, list[TodoView]] = defaultdict(list)
    for view in current(asked.ids, context):
        by_occurrence[keeping_time(when, view.occurrence, user.zone)].append(view)
    for meant, views in by_occurrence.items():
        changed |= SETTLE[asked.mark](user, [int(view.id) for view in views], context.now, meant)
        for view in (each for each in views if not each.done and int(each.id) not in changed):
            settled = (
                view.repeat
                and view.due
                and sort_key(meant, user.zone) < sort_key(view.due, user.zone)
            )
            if not settled:
                due = spell(view.occurrence, user.zone)
                raise InvalidError(
                    "due", f'"{view.title}" is not due then, but {due}. Or leave due out.'
                )
    return changed


def _progress(views: Sequence[TodoView], context: ToolContext) -> Progress:
    """Steps are counted when all of these belong to one parent."""
    access, now = context.access, context.now
    parents = {view.parent for view in views}
    parent = parents.pop() if len(parents) == 1 else None
    done, steps = finding.steps(access, int(parent)) if parent else (0, 0)
    return Progress(done, steps, finding.count(access, TodoQuery(view="today"), now))

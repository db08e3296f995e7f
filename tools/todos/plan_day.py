from typing import Annotated

from pydantic import BaseModel, Field

from reminders.services import finding, ranking
from reminders.services.finding import TodoQuery
from reminders.services.reasons import why_next
from reminders.wording import Subject
from tools.runtime import Output, Telling, ToolContext, tool
from tools.todos._results import Todo, named, shown


class Planning(BaseModel):
    limit: Annotated[int, Field(ge=1, le=20)] = 5


class Step(Todo):
    reasons: list[str]


class Plan(Output):
    todos: list[Step]
    more: bool


@tool(
    "plan-day",
    "What to do next, ranked by deadline, priority and what each unblocks, with reasons.",
)
def plan_day(planning: Planning, context: ToolContext) -> Plan:
    page = finding.find(context.access, TodoQuery(view="next", limit=planning.limit), context.now)
    views = page.results
    unblocks = ranking.unblocks(context.access)
    steps = [
        Step(
            **vars(todo), reasons=why_next(view, unblocks[int(view.id)], context.user, context.now)
        )
        for view, todo in zip(views, shown(views, context), strict=True)
    ]
    telling = Telling(
        "Nothing can be started.", ("nothing_next", context.wording.phrase("nothing_next"))
    )
    if views:
        subjects = [
            Subject(int(each.id), each.title, each.priority, each.occurrence) for each in views
        ]
        summary = f"In order: {named(views)}." + (" There are more." if page.cursor else "")
        template = ("todo_planned", context.wording.receipt("planned", subjects))
        telling = Telling(summary, template, next_hints=["complete-todos", "reschedule-todos"])
    return Plan(todos=steps, more=bool(page.cursor)).told(telling)

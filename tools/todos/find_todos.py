from typing import Annotated, Literal

from pydantic import Field

from reminders.core import limits
from reminders.core.moments import local_day
from reminders.services import finding
from reminders.services.finding import TodoQuery
from reminders.services.inputs import parse
from tools.runtime import Action, Telling, ToolContext, tool
from tools.todos._arguments import Arguments, Words, list_id, moment
from tools.todos._results import Todos, shown


class Search(Arguments):
    query: str | None = Field(
        None, max_length=limits.SEARCH, description="Words in the title, notes or tags"
    )
    view: Literal["today", "overdue", "upcoming"] | None = None
    due_from: Words | None = Field(None, description='A day, as in "Friday"')
    due_until: Words | None = None
    state: Literal["open", "done", "all"] = "open"
    list: str | None = None
    tag: str | None = None
    limit: Annotated[int, Field(ge=1, le=100)] = 20
    cursor: str | None = None


class Found(Todos):
    count: int
    next_cursor: str | None


@tool("find-todos", "List or search to-dos. Gives the ids that other tools need.")
def find_todos(search: Search, context: ToolContext) -> Found:
    filters = search.model_dump(exclude={"query", "list"}) | {"q": search.query}
    if search.list:
        filters["list"] = str(list_id(search.list, context))
    for name in ("due_from", "due_until"):
        words = filters[name]
        filters[name] = (
            local_day(moment(words, context, name), context.user.zone) if words else None
        )
    query = parse(TodoQuery, filters)
    page = finding.find(context.access, query, context.now)
    count = finding.total(page, context.access, query, context.now)
    telling = Telling(
        summary=f"{count} found.",
        template=("todo_count", context.wording.count(count)),
        next_hints=["complete-todos", "reschedule-todos"] if count else ["add-todos"],
    )
    if page.cursor:
        telling.summary += (
            f" This page has {len(page.results)}; pass next_cursor as cursor for more."
        )
        arguments = search.model_dump(exclude_defaults=True) | {"cursor": page.cursor}
        telling.actions = [
            Action(label=context.wording.action("more"), tool="find-todos", arguments=arguments)
        ]
    return Found(todos=shown(page.results, context), count=count, next_cursor=page.cursor).told(
        telling
    )

from pydantic import BaseModel

from reminders.core.moments import spell
from reminders.services import finding
from reminders.services.finding import TodoQuery
from tools.runtime import Output, Telling, ToolContext, tool
from tools.todos._results import Todo, shown

SHOWN = 10


class Nothing(BaseModel):
    pass


class ListSummary(BaseModel):
    id: str
    name: str
    role: str


class Overview(Output):
    now: str | None
    timezone: str
    lists: list[ListSummary]
    counts: dict[str, int]
    overdue: list[Todo]
    today: list[Todo]


@tool("get-overview", "The person's time, lists, and what is overdue or due today. Start here.")
def get_overview(arguments: Nothing, context: ToolContext) -> Overview:
    access, now = context.access, context.now
    queries = {
        "overdue": TodoQuery(view="overdue", limit=SHOWN),
        "today": TodoQuery(view="today", limit=SHOWN),
    }
    pages = {name: finding.find(access, query, now) for name, query in queries.items()}
    counts = {
        name: finding.total(pages[name], access, query, now) for name, query in queries.items()
    }
    counts["open"] = finding.count(access, TodoQuery(), now)
    summary = "{open} open, {overdue} overdue, {today} due today.".format(**counts)
    if any(page.cursor for page in pages.values()):
        summary += f" Only the first {SHOWN} of each are here; find-todos has the rest."
    return Overview(
        now=spell(now, context.user.zone),
        timezone=context.user.timezone,
        lists=[
            ListSummary(id=str(each), name=access.names[each], role=role)
            for each, role in access.roles.items()
        ],
        counts=counts,
        overdue=shown(pages["overdue"].results, context),
        today=shown(pages["today"].results, context),
    ).told(
        Telling(
            summary,
            ("todo_count", context.wording.count(counts["open"])),
            next_hints=["plan-day", "find-todos"],
        )
    )

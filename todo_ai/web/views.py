"""The pages that list to-dos, and the feed."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from reminders.services import feed, finding, lists
from reminders.services.access import Access
from reminders.services.finding import TodoQuery
from reminders.services.inputs import parse
from reminders.services.paging import Page, PageQuery
from reminders.services.todo_views import TodoView
from todo_ai.web.visits import Visit, signed_in

ROWS = 100


@dataclass
class Section:
    name: str
    heading: str
    page: Page[TodoView]


@signed_in("GET")
def today(visit: Visit) -> HttpResponse:
    wanted = visit.request.GET.get("section")
    sections = [
        _section(visit, "overdue", _("Overdue"), view="earlier"),
        _section(visit, "today", _("Today"), view="today"),
    ]
    return visit.page(
        "pages/todos.html",
        title=_("Today"),
        sections=[each for each in sections if wanted in (None, each.name)],
        adding={"today": "yes"},
        empty=_("Nothing is due today. Add something above."),
    )


@signed_in("GET")
def upcoming(visit: Visit) -> HttpResponse:
    return visit.page(
        "pages/todos.html",
        title=_("Upcoming"),
        sections=[_section(visit, "upcoming", "", view="upcoming")],
        adding={},
        empty=_("Nothing is planned after today. Add something with a date."),
    )


@signed_in("GET")
def one_list(visit: Visit, id: int | None = None) -> HttpResponse:
    shown = lists.all_of(visit.user)[0] if id is None else lists.get(visit.user, id)
    return visit.page(
        "pages/todos.html",
        title=shown.name,
        sections=[_section(visit, "list", "", list=shown.id)],
        adding=None if shown.role == "viewer" else {"list": shown.id},
        empty=_("This list is clear."),
    )


@signed_in("GET")
def done(visit: Visit) -> HttpResponse:
    return visit.page(
        "pages/todos.html",
        title=_("Done"),
        sections=[_section(visit, "done", "", state="done")],
        adding=None,
        empty=_("What you finish will show here."),
    )


@signed_in("GET")
def trash(visit: Visit) -> HttpResponse:
    query = parse(PageQuery, _paging(visit, "trash"))
    return visit.page(
        "pages/todos.html",
        title=_("Trash"),
        sections=[Section("trash", "", finding.in_trash(visit.user, query, visit.now))],
        adding=None,
        empty=_("The trash is empty."),
    )


@signed_in("GET")
def notifications(visit: Visit) -> HttpResponse:
    page = feed.page(visit.user, parse(PageQuery, _paging(visit, "feed")))
    return visit.page("pages/feed.html", title=_("Reminders"), page=page)


@signed_in("POST")
def dismiss(visit: Visit, id: str) -> HttpResponse:
    feed.dismiss(visit.user, id)
    return visit.done()


def _section(visit: Visit, name: str, heading: str, **filters: Any) -> Section:
    query = parse(TodoQuery, filters | _paging(visit, name))
    return Section(name, heading, finding.find(Access(visit.user), query, visit.now))


def _paging(visit: Visit, section: str) -> dict[str, Any]:
    asked = visit.request.GET
    return {
        "limit": ROWS,
        "cursor": asked.get("cursor") if asked.get("section") == section else None,
    }

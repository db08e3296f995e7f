"""A page of to-dos in groups, and the paging of each group."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Generic, TypeVar

from django.http import HttpResponse

from reminders.core import limits
from reminders.services.entries import Entry
from reminders.services.inputs import parse
from reminders.services.paging import Page, PageQuery
from reminders.services.todo_views import TodoView
from todo_ai.web.visits import Visit

# More than a screen holds. The rest is fetched as it is scrolled to.
FIRST_ROWS = 40

Row = TypeVar("Row", bound=TodoView | Entry)


@dataclass
class Group(Generic[Row]):
    """A group with a `day` takes what is dropped on it. `more` is the address of the rest."""

    name: str
    todos: list[Row]
    heading: str = ""
    day: date | None = None
    more: str | None = None


def load(
    visit: Visit,
    name: str,
    read: Callable[[PageQuery], Page[Row]],
    heading: str = "",
    *,
    after: Group[Any] | None = None,
) -> Group[Row]:
    """`?more=NAME` makes that group a full page; a cursor then shows only its next one.

    A group that comes `after` another is not read until that one's last page is shown.
    """
    expanded, cursor = visit.query.get("more") == name, visit.query.get("cursor")
    if not expanded and (after.more if after else cursor):
        return Group(name, [], heading)
    rows = limits.PAGE if expanded else FIRST_ROWS
    page = read(parse(PageQuery, {"limit": rows, "cursor": cursor if expanded else None}))
    further = {"more": name} | ({"cursor": page.cursor} if expanded and page.cursor else {})
    return Group(name, page.results, heading, more=page.cursor and visit.here(**further))


def show(
    visit: Visit, view: str, title: str, groups: Sequence[Group[Any]], empty: str, **context: Any
) -> HttpResponse:
    """The page is pages/views/VIEW.html. Groups that are empty and take no drop are left out."""
    todos = [todo for group in groups for todo in group.todos if isinstance(todo, TodoView)]
    return visit.page(
        f"pages/views/{view}.html",
        title=title,
        groups=[group for group in groups if group.todos or group.day],
        steps=visit.browser.steps(todos),
        parents=visit.browser.parent_titles(todos),
        empty="" if any(group.todos for group in groups) else empty,
        **context,
    )

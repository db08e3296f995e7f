"""Lists and searches of the to-dos that a person may see."""

from collections import Counter
from datetime import date, datetime, time, timedelta
from typing import Annotated, Any, Literal

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from pydantic import Field

from reminders.core import limits, ranking
from reminders.core.moments import instant_on, local_day
from reminders.core.text import fold
from reminders.models import Dependency, Role, Tag, Todo, User
from reminders.models.todos import OPEN, is_blocked
from reminders.services import orders
from reminders.services.access import Access
from reminders.services.inputs import Id
from reminders.services.paging import Page, PageQuery, page_in_memory
from reminders.services.todo_views import TodoView, present, rows_of

# No two zones are further apart, so `due_order` narrows a date filter to this margin.
ZONE_SPREAD = timedelta(hours=27)


class TodoQuery(PageQuery):
    state: Literal["open", "done", "all"] = "open"
    view: Literal["today", "overdue", "earlier", "upcoming", "next"] | None = None
    list: Id | None = None
    parent: Id | None = None
    tag: str | None = None
    q: Annotated[str, Field(max_length=limits.SEARCH)] | None = None


def find(access: Access, query: TodoQuery, now: datetime) -> Page[TodoView]:
    """Oldest first; by due date in a dated view; by rank in `next`; newest first when done."""
    todos = matching(access, query, now)
    if query.view == "next":
        return _ranked(todos, access, query, now)
    by_age = orders.NEWEST if query.state == "done" else orders.OLDEST
    return orders.page(todos, orders.BY_DUE if query.view else by_age, access, query, now)


def count(access: Access, query: TodoQuery, now: datetime) -> int:
    return matching(access, query, now).count()


def total(page: Page[TodoView], access: Access, query: TodoQuery, now: datetime) -> int:
    """Counted only if the page is not all of it."""
    whole = page.cursor is None and query.cursor is None
    return len(page.results) if whole else count(access, query, now)


def steps(access: Access, parent_id: int) -> tuple[int, int]:
    """How many of its subtasks are done, and how many there are."""
    counted = (
        access.todos().filter(parent=parent_id).aggregate(done=Count("done_at"), all=Count("id"))
    )
    return counted["done"], counted["all"]


def unblocks(access: Access) -> Counter[int]:
    """By to-do, how many of the person's open to-dos wait for it."""
    waiting = Dependency.objects.filter(todo__in=access.todos().filter(OPEN))
    return Counter(waiting.values_list("blocker", flat=True))


def in_trash(user: User, query: PageQuery, now: datetime) -> Page[TodoView]:
    access = Access(user)
    todos = access.todos_and_trash().filter(deleted_at__isnull=False)
    return orders.page(todos, orders.LAST_DELETED, access, query, now)


def matching(access: Access, query: TodoQuery, now: datetime) -> QuerySet[Todo]:
    todos = access.todos()
    if query.state != "all":
        todos = todos.filter(done_at__isnull=query.state == "open")
    if query.list is not None:
        access.require(query.list, Role.VIEWER)
        todos = todos.filter(list=query.list)
    if query.parent is not None:
        todos = todos.filter(parent=query.parent)
    if query.tag:
        todos = todos.filter(
            Exists(Tag.objects.filter(todo=OuterRef("id"), folded=fold(query.tag)))
        )
    for word in set(fold(query.q or "").split()):
        todos = todos.filter(search_text__contains=word)
    if query.view:
        todos = todos.filter(_in_view(query.view, access.user, now), paused=False)
    return todos


def bounds(day: date, user: User) -> tuple[datetime, datetime]:
    """When the person's day begins, and when the next one does."""
    following = day + timedelta(days=1)
    return instant_on(day, time.min, user.zone), instant_on(following, time.min, user.zone)


def from_day(day: date, user: User) -> Q:
    """Due on that day or later."""
    start, _end = bounds(day, user)
    not_before = Q(due_order__gte=int((start - ZONE_SPREAD).timestamp()))
    return not_before & (Q(due_at__gte=start) | Q(due_at__isnull=True, due_date__gte=day))


def until_today(user: User, now: datetime) -> Q:
    """What the Today view holds: due today or earlier."""
    today = local_day(now, user.zone)
    _start, end = bounds(today, user)
    not_after = Q(due_order__lte=int((end + ZONE_SPREAD).timestamp()), paused=False)
    return not_after & (Q(due_at__lt=end) | Q(due_at__isnull=True, due_date__lte=today))


def _in_view(view: str, user: User, now: datetime) -> Q:
    if view == "next":
        theirs = Q(assignee__isnull=True) | Q(assignee=user)
        return OPEN & theirs & Q(~is_blocked())
    today = local_day(now, user.zone)
    start, end = bounds(today, user)
    by_date = Q(due_at__isnull=True)
    not_before = Q(due_order__gte=int((start - ZONE_SPREAD).timestamp()))
    not_after = Q(due_order__lte=int((end + ZONE_SPREAD).timestamp()))
    if view in ("overdue", "earlier"):
        passed = Q(due_at__lt=now if view == "overdue" else start)
        return not_after & (passed | by_date & Q(due_date__lt=today))
    if view == "upcoming":
        return from_day(today + timedelta(days=1), user)
    during = Q(due_at__gte=start, due_at__lt=end) | by_date & Q(due_date=today)
    return not_before & not_after & during


def _ranked(
    todos: QuerySet[Todo], access: Access, query: PageQuery, now: datetime
) -> Page[TodoView]:
    """What the person could start now: open, unblocked and not someone else's."""
    zone = access.user.zone
    today = local_day(now, zone)
    frees = unblocks(access)

    def place(row: tuple[Any, ...]) -> tuple[float, float, int]:
        todo_id, priority, due_at, due_date, due_order = row
        days_left = (local_day(due_at or due_date, zone) - today).days if due_date else None
        score = ranking.score(days_left, priority, frees[todo_id])
        return -score, float("inf") if due_order is None else due_order, todo_id

    candidates = todos.values_list("id", "priority", "due_at", "due_date", "due_order")
    page = page_in_memory([row[0] for row in sorted(candidates, key=place)], query)
    rows = rows_of(todos.filter(id__in=page.results))
    rows.sort(key=lambda row: page.results.index(row.id))
    return Page(present(rows, access, now), page.cursor)

"""Lists and searches of the to-dos that a person may see."""

from datetime import date, datetime, time, timedelta
from typing import Annotated, Literal

from django.db.models import BigIntegerField, Count, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.db.models.lookups import Exact
from pydantic import Field

from reminders.core import limits
from reminders.core.moments import instant_on, local_day
from reminders.core.text import fold
from reminders.models import Role, Tag, Todo, User
from reminders.models.todos import OPEN, is_blocked
from reminders.services import orders, ranking
from reminders.services.access import Access
from reminders.services.inputs import Day, Id
from reminders.services.paging import Page, PageQuery
from reminders.services.todo_views import TodoView

# No two zones are further apart, so `due_order` narrows a date filter to this margin.
ZONE_SPREAD = timedelta(hours=27)
DAY = timedelta(days=1)


class TodoQuery(PageQuery):
    state: Literal["open", "done", "all"] = "open"
    view: Literal["today", "overdue", "earlier", "upcoming", "next"] | None = None
    list: Id | None = None
    parent: Id | None = None
    tag: str | None = None
    due_from: Day | None = Field(default=None, description="Due on this day of yours or later.")
    due_until: Day | None = Field(default=None, description="Due on this day of yours or earlier.")
    q: Annotated[str, Field(max_length=limits.SEARCH)] | None = None

    @property
    def is_dated(self) -> bool:
        return bool(self.view or self.due_from or self.due_until)

    @property
    def is_a_tag_alone(self) -> bool:
        """Then the index of tags has the whole answer."""
        others = self.is_dated or self.q or self.list is not None or self.parent is not None
        return bool(self.tag) and self.state == "open" and not others


def find(access: Access, query: TodoQuery, now: datetime) -> Page[TodoView]:
    """Oldest first; by due date if dated; by rank in `next`; the latest done first when done."""
    if query.is_a_tag_alone:
        _key, after = query.position(parts=2) or (0, 0)
        following = _tagged(access, query).filter(todo__gt=after).order_by("todo_id")
        todos = Todo.objects.filter(id__in=following.values("todo")[: query.limit + 1])
        return orders.page(todos, orders.OLDEST, access, query, now)
    todos = matching(access, query, now)
    if query.view == "next":
        return ranking.page(todos, access, query, now)
    undated_order = orders.LAST_DONE if query.state == "done" else orders.OLDEST
    order = orders.BY_DUE if query.is_dated else undated_order
    indexed = (order, query.state) in ((orders.BY_DUE, "open"), (orders.LAST_DONE, "done"))
    narrowed = query.list or query.parent or query.tag or query.q
    return orders.page(todos, order, access, query, now, list_by_list=indexed and not narrowed)


def count(access: Access, query: TodoQuery, now: datetime) -> int:
    if query.is_a_tag_alone:
        return _tagged(access, query).count()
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


def in_trash(user: User, query: PageQuery, now: datetime) -> Page[TodoView]:
    access = Access(user)
    todos = access.todos_and_trash().filter(deleted_at__isnull=False)
    return orders.page(todos, orders.LAST_DELETED, access, query, now, list_by_list=True)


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
        todos = todos.filter(_has_tag(access, query))
    for word in set(fold(query.q or "").split()):
        todos = todos.filter(search_text__contains=word)
    if query.view:
        todos = todos.filter(_in_view(query.view, access.user, now))
    if query.due_from:
        todos = todos.filter(from_day(query.due_from, access.user))
    if query.due_until:
        todos = todos.filter(until_day(query.due_until, access.user))
    if query.is_dated:
        todos = todos.filter(paused=False)
    return todos


def tags_in_use(access: Access) -> QuerySet[Tag]:
    """A row for each tag on each open to-do."""
    return Tag.objects.filter(open_on__in=access.roles)


def bounds(day: date, user: User) -> tuple[datetime, datetime]:
    """When the person's day begins, and when the next one does."""
    following = day + DAY
    return instant_on(day, time.min, user.zone), instant_on(following, time.min, user.zone)


def from_day(day: date, user: User) -> Q:
    """Due on that day or later."""
    start, _end = bounds(day, user)
    not_before = Q(due_order__gte=int((start - ZONE_SPREAD).timestamp()))
    return not_before & (Q(due_at__gte=start) | Q(due_at__isnull=True, due_date__gte=day))


def until_day(day: date, user: User) -> Q:
    """Due on that day or earlier."""
    _start, end = bounds(day, user)
    not_after = Q(due_order__lte=int((end + ZONE_SPREAD).timestamp()))
    return not_after & (Q(due_at__lt=end) | Q(due_at__isnull=True, due_date__lte=day))


def _in_view(view: str, user: User, now: datetime) -> Q:
    today = local_day(now, user.zone)
    match view:
        case "next":
            # Asked for a null assignee, SQLite would look through everyone's to-dos.
            theirs = Exact(Coalesce("assignee", user.id, output_field=BigIntegerField()), user.id)
            return OPEN & Q(theirs, ~is_blocked())
        case "today":
            return from_day(today, user) & until_day(today, user)
        case "upcoming":
            return from_day(today + DAY, user)
        case "earlier":
            return until_day(today - DAY, user)
    passed = Q(due_at__lt=now) | Q(due_at__isnull=True, due_date__lt=today)
    return Q(due_order__lte=int((now + ZONE_SPREAD).timestamp())) & passed


def _has_tag(access: Access, query: TodoQuery) -> Q:
    if query.state == "open":
        return Q(id__in=_tagged(access, query).values("todo"))
    return Q(Exists(Tag.objects.filter(todo=OuterRef("id"), folded=fold(query.tag or ""))))


def _tagged(access: Access, query: TodoQuery) -> QuerySet[Tag]:
    return tags_in_use(access).filter(folded=fold(query.tag or ""))

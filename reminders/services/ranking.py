"""What to do next, in order."""

from collections import Counter
from datetime import datetime
from math import inf
from typing import Any

from django.db.models import BigIntegerField, F, Q, QuerySet, Window
from django.db.models.functions import RowNumber

from reminders.core.moments import local_day
from reminders.core.ranking import score
from reminders.models import Dependency, Todo
from reminders.models.bulk import among
from reminders.services import todo_views
from reminders.services.access import Access
from reminders.services.paging import Page, PageQuery, page_in_memory
from reminders.services.todo_views import TodoView

COLUMNS = ("id", "priority", "due_at", "due_date", "due_order")


def page(todos: QuerySet[Todo], access: Access, query: PageQuery, now: datetime) -> Page[TodoView]:
    zone = access.user.zone
    today, frees = local_day(now, zone), unblocks(access)

    def place(row: tuple[Any, ...]) -> tuple[float, float, int]:
        todo_id, priority, due_at, due_date, due_order = row
        days_left = (local_day(due_at or due_date, zone) - today).days if due_date else None
        return (
            -score(days_left, priority, frees[todo_id]),
            inf if due_order is None else due_order,
            todo_id,
        )

    candidates = {
        *_soonest_of_each_kind(todos, query.offset + query.limit + 1).values_list(*COLUMNS),
        *todos.filter(id__in=among(frees)).values_list(*COLUMNS),
    }
    ids = page_in_memory([row[0] for row in sorted(candidates, key=place)], query)
    return Page(todo_views.of_ids(ids.results, access, now), ids.cursor)


def unblocks(access: Access) -> Counter[int]:
    """By to-do, how many of the person's open to-dos wait for it."""
    waiting = Dependency.objects.filter(
        todo__list__in=access.roles, todo__done_at=None, todo__deleted_at=None
    )
    return Counter(waiting.values_list("blocker", flat=True))


def _soonest_of_each_kind(todos: QuerySet[Todo], most: int) -> QuerySet[Todo]:
    """Unless it unblocks something, no to-do outranks one of its priority that is due sooner.

    Dates alone sort by their own zone's clocks, so they are compared only within a zone.
    """
    kind: tuple[Any, ...] = ("priority", "timezone", Q(due_at=None))
    soonest = (F("due_order").asc(nulls_last=True), "id")
    place = Window(RowNumber(), partition_by=kind, order_by=soonest, output_field=BigIntegerField())
    return todos.annotate(place=place).filter(place__lte=most)

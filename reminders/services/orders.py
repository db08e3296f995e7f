"""The orders that to-dos are paged in. An index holds each, so a long list costs no more."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Expression, F, Q, QuerySet

from reminders.models import Role, Todo, User
from reminders.models.bulk import update_rows
from reminders.models.todos import PLACE
from reminders.services import lists
from reminders.services.access import Access, no_such_todo
from reminders.services.paging import Page, PageQuery, page_of
from reminders.services.todo_views import TodoView, present, rows_of

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MICROSECOND = timedelta(microseconds=1)
# Enough for microseconds until the year 5000, and no more than a datetime can hold.
CURSOR_DIGITS = 17


@dataclass(frozen=True)
class Order:
    """By `key`, then by id. `of_row` gives the key as the whole number that a cursor holds."""

    key: F | Expression
    of_row: Callable[[Any], int]
    descending: bool = False
    from_cursor: Callable[[int], int | datetime] = int


def _latest_first(column: str) -> Order:
    return Order(
        F(column),
        lambda row: (getattr(row, column) - EPOCH) // MICROSECOND,
        descending=True,
        from_cursor=lambda count: EPOCH + abs(count) * MICROSECOND,
    )


OLDEST = Order(F("id"), lambda row: row.id)
NEWEST = Order(F("id"), lambda row: row.id, descending=True)
BY_DUE = Order(F("due_order"), lambda row: row.due_order)
AS_ARRANGED = Order(PLACE, lambda row: row.position or row.id)
LAST_DONE = _latest_first("done_at")
LAST_DELETED = _latest_first("deleted_at")


def page(
    todos: QuerySet[Todo], order: Order, access: Access, query: PageQuery, now: datetime
) -> Page[TodoView]:
    if position := query.position(parts=2, digits=CURSOR_DIGITS):
        key, beyond = order.from_cursor(position[0]), "lt" if order.descending else "gt"
        todos = todos.alias(key=order.key).filter(
            Q(**{f"key__{beyond}": key}) | Q(**{f"id__{beyond}": position[1]}),
            **{f"key__{beyond}e": key},
        )
    columns = [each.desc() if order.descending else each.asc() for each in (order.key, F("id"))]
    # Ids first, from the index alone, so that only the page's own rows are read.
    ids = todos.order_by(*columns).values("id")[: query.limit + 1]
    rows = rows_of(Todo.objects.filter(id__in=ids).order_by(*columns))
    show = partial(present, access=access, now=now)
    return page_of(rows, query, lambda row: (order.of_row(row), row.id), show)


@transaction.atomic
def arrange(user: User, ids: Sequence[int]) -> list[int]:
    """Deals the places that these to-dos have out to them in this order. Gives the old order."""
    access = Access.locked(user)
    found = access.todos().filter(id__in=ids).annotate(place=PLACE).order_by("place")
    rows = list(found.values_list("id", "list", "place"))
    if len(rows) != len(ids):
        raise no_such_todo()
    for list_id in {row[1] for row in rows}:
        access.require(list_id, Role.EDITOR)
        lists.announce(list_id)
    dealt = [{"id": todo_id, "position": row[2]} for todo_id, row in zip(ids, rows, strict=True)]
    update_rows(Todo, dealt)
    return [row[0] for row in rows]

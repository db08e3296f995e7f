"""The orders that to-dos are paged in. An index holds each, so a long list costs no more."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import connection, transaction
from django.db.models import Expression, F, Q, QuerySet
from django.db.models.expressions import RawSQL

from reminders.models import Role, Todo, User
from reminders.models.bulk import update_rows
from reminders.models.prepared import as_array
from reminders.models.todos import PLACE
from reminders.services import lists, todo_views
from reminders.services.access import Access, no_such_todo
from reminders.services.paging import Page, PageQuery, page_of
from reminders.services.todo_views import TodoView

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MICROSECOND = timedelta(microseconds=1)
# Enough for microseconds until the year 5000, and no more than a datetime can hold.
CURSOR_DIGITS = 17


@dataclass(frozen=True)
class Order:
    """By `key`, a number or a time, and then by id."""

    key: F | Expression
    descending: bool = False
    is_time: bool = False


OLDEST = Order(F("id"))
BY_DUE = Order(F("due_order"))
AS_ARRANGED = Order(PLACE)
LAST_DONE = Order(F("done_at"), descending=True, is_time=True)
LAST_DELETED = Order(F("deleted_at"), descending=True, is_time=True)


def page(
    todos: QuerySet[Todo],
    order: Order,
    access: Access,
    query: PageQuery,
    now: datetime,
    *,
    list_by_list: bool = False,
) -> Page[TodoView]:
    """Set `list_by_list` for to-dos of many lists, where an index has each list in this order."""
    todos = todos.annotate(key=order.key)
    if position := query.position(parts=2, digits=CURSOR_DIGITS):
        key = time_at(position[0]) if order.is_time else position[0]
        beyond = "lt" if order.descending else "gt"
        todos = todos.filter(
            Q(**{f"key__{beyond}": key}) | Q(**{f"id__{beyond}": position[1]}),
            **{f"key__{beyond}e": key},
        )
    # From the index alone, so that only the page's own rows are read.
    columns = ("-key", "-id") if order.descending else ("key", "id")
    keys = todos.order_by(*columns).values_list("key", "id")
    if list_by_list and connection.vendor == "postgresql":
        rows = _first_of_each_list(keys, order, access, query.limit + 1)
    else:
        rows = list(keys[: query.limit + 1])
    return page_of(
        rows,
        query,
        lambda row: (microseconds(row[0]), row[1]) if order.is_time else row,
        lambda shown: todo_views.of_ids([row[1] for row in shown], access, now),
    )


def microseconds(moment: datetime) -> int:
    """A time as a cursor holds it."""
    return (moment - EPOCH) // MICROSECOND


def time_at(count: int) -> datetime:
    return EPOCH + abs(count) * MICROSECOND


def _first_of_each_list(keys: QuerySet[Todo, Any], order: Order, access: Access, most: int) -> Any:
    """SQLite stops early in each list by itself, where PostgreSQL would sort them whole."""
    sql, values = keys.filter(list=RawSQL("each_list.id", []))[:most].query.sql_with_params()
    direction = "DESC" if order.descending else "ASC"
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT top.* FROM unnest(%s::bigint[]) AS each_list(id), LATERAL ({sql}) AS top"
            f" ORDER BY 1 {direction}, 2 {direction} LIMIT {most}",
            [as_array(access.roles), *values],
        )
        return cursor.fetchall()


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

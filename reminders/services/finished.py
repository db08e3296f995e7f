"""What was done, the latest first: closed to-dos, and the ticks of series among them."""

from datetime import datetime
from functools import reduce
from operator import or_
from typing import NamedTuple

from django.db.models import F, OuterRef, Q, QuerySet, Subquery

from reminders.core.moments import from_iso
from reminders.models import Occurrence
from reminders.services import orders
from reminders.services.access import Access
from reminders.services.entries import Entry
from reminders.services.paging import Page, PageQuery, page_of
from reminders.services.todo_views import TodoView


class _Row(NamedTuple):
    # When in microseconds, the to-do, and the occurrence or 0.
    key: tuple[int, int, int]
    shown: TodoView | Entry


def page(access: Access, query: PageQuery, now: datetime) -> Page[TodoView | Entry]:
    position = query.position(parts=3, digits=orders.CURSOR_DIGITS)
    cursor = f"{position[0]}_{position[1]}" if position else None
    one_more = PageQuery.model_construct(limit=query.limit + 1, cursor=cursor)
    done = access.todos().filter(done_at__isnull=False)
    closed = orders.page(done, orders.LAST_DONE, access, one_more, now, list_by_list=True).results
    rows = [_Row((orders.microseconds(e.done_at), int(e.id), 0), e) for e in closed if e.done_at]
    rows += _ticks(access, _ticks_beyond(position), one_more.limit)
    rows.sort(key=lambda row: row.key, reverse=True)
    return page_of(rows, query, lambda row: row.key, lambda some: [row.shown for row in some])


def _ticks_beyond(position: tuple[int, ...] | None) -> QuerySet[Occurrence]:
    ticks = Occurrence.objects.filter(state=Occurrence.State.DONE)
    if not position:
        return ticks
    when = orders.time_at(position[0])
    tied = Q(todo__lt=position[1]) | Q(todo=position[1], id__lt=position[2])
    return ticks.filter(Q(change_set__created__lt=when) | Q(change_set__created=when) & tied)


def _ticks(access: Access, ticks: QuerySet[Occurrence], most: int) -> list[_Row]:
    """The latest are among the last few of the series ticked last, however long their records."""
    its_own = ticks.filter(todo=OuterRef("id")).order_by("-id")
    ticked = access.todos().filter(last_done_at__isnull=False)
    ticked = ticked.annotate(latest=Subquery(its_own.values("change_set__created")[:1]))
    series = (
        ticked.annotate(floor=Subquery(its_own.values("id")[most + 1 : most + 2]))
        .order_by(F("latest").desc(nulls_last=True), "-id")
        .values_list("id", "floor")[: most + 1]
    )
    last_few = (Q(todo=todo_id, id__gt=floor or 0) for todo_id, floor in series)
    # The tick that ended a series is there already, as the closed to-do.
    not_the_end = Q(todo__done_at=None) | Q(todo__done_at__gt=F("change_set__created"))
    found = ticks.filter(reduce(or_, last_few, Q(id__in=[])), not_the_end)
    columns = ("id", "todo", "todo__title", "todo__list", "due", "change_set__created")
    zone, rows = access.user.zone, []
    latest = found.order_by("-change_set__created", "-todo_id", "-id").values_list(*columns)
    for tick_id, todo_id, title, list_id, spelt, done_at in latest[:most]:
        due = from_iso(spelt)
        due = due.astimezone(zone) if isinstance(due, datetime) else due
        entry = Entry(todo_id, title, 0, list_id, due, done_at=done_at.astimezone(zone))
        rows.append(_Row((orders.microseconds(done_at), todo_id, tick_id), entry))
    return rows

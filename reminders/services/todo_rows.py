"""The three queries behind any number of `TodoView`s."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from typing import Any, NamedTuple

from django.db.models import FilteredRelation, Q, QuerySet

from reminders.core.timing import RemindRule
from reminders.models import Dependency, Reminder, Tag, Todo
from reminders.models.prepared import Prepared, given, given_ids
from reminders.services.access import Access


class Row(NamedTuple):
    """Named as the query has them. `mine` is the reader's own reminder, if they have one."""

    id: int
    title: str
    notes: str
    list_id: int
    priority: int
    due_at: datetime | None
    due_date: date | None
    repeat: dict[str, Any] | None
    paused: bool
    last_done_at: datetime | None
    parent_id: int | None
    assignee__username: str | None
    nag_minutes: int | None
    nag_times: int | None
    escalate_to__username: str | None
    escalate_minutes: int
    version: int
    created: datetime
    done_at: datetime | None
    deleted_at: datetime | None
    mine__rules: list[RemindRule] | None
    mine__following: bool | None
    mine__muted: bool | None
    mine__snoozed_until: datetime | None
    mine__active: bool | None
    mine__fire_at: datetime | None


def read(ids: Sequence[int], access: Access) -> list[Row]:
    """Those that the person may see, in this order."""
    found = {row[0]: Row._make(row) for row in _todos(ids=ids, user=access.user.id)} if ids else {}
    return [found[each] for each in ids if each in found and found[each].list_id in access.roles]


def tags(ids: Sequence[int]) -> dict[int, list[str]]:
    names = defaultdict(list)
    for todo_id, name in _tags(ids=ids):
        names[todo_id].append(name)
    return names


def blockers(ids: Sequence[int], access: Access) -> tuple[dict[int, list[str]], set[int]]:
    """The blockers that the reader may see, and which to-dos have any open one at all."""
    visible, blocked = defaultdict(list), set()
    for todo_id, blocker_id, list_id, done_at, deleted_at in _blockers(ids=ids):
        if deleted_at is None and list_id in access.roles:
            visible[todo_id].append(str(blocker_id))
        if deleted_at is None and done_at is None:
            blocked.add(todo_id)
    return visible, blocked


@Prepared
def _todos() -> QuerySet[Todo, Any]:
    is_mine = Q(reminders__user=given("user"), reminders__kind=Reminder.Kind.DEADLINE.value)
    todos = Todo.objects.annotate(mine=FilteredRelation("reminders", condition=is_mine))
    return todos.filter(id__in=given_ids("ids")).values_list(*Row._fields)


@Prepared
def _tags() -> QuerySet[Tag, Any]:
    return Tag.objects.filter(todo__in=given_ids("ids")).order_by("id").values_list("todo", "name")


@Prepared
def _blockers() -> QuerySet[Dependency, Any]:
    columns = ("todo", "blocker", "blocker__list", "blocker__done_at", "blocker__deleted_at")
    waiting = Dependency.objects.filter(todo__in=given_ids("ids"))
    return waiting.order_by("blocker").values_list(*columns)

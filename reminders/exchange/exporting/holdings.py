"""Everything that one person can see, read a batch at a time in a fixed number of queries."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.db.models.expressions import RawSQL
from django.utils import translation

from reminders.core.moments import Due, from_iso
from reminders.core.repeating import Course, course_of
from reminders.core.timing import RemindRule
from reminders.exchange.records import Settled, own_key
from reminders.models import Dependency, Occurrence, Reminder, Tag, Todo, User, Workday
from reminders.models.bulk import among
from reminders.models.todos import PLACE
from reminders.services.access import Access

BATCH = 500
COLUMNS = (
    *("id", "list_id", "title", "notes", "priority", "version"),
    *("due_at", "due_date", "timezone", "repeat", "paused", "last_done_at"),
    *("parent_id", "parent__created", "created", "done_at", "deleted_at"),
    *("assignee__username", "escalate_to__username", "escalate_minutes"),
    *("nag_minutes", "nag_times"),
)


class Mine(NamedTuple):
    """The person's own choices for a to-do, from their `Reminder`."""

    rules: list[RemindRule] | None = None
    following: bool = False
    muted: bool = False
    snoozed_until: datetime | None = None
    active: bool = False


NO_CHOICES = Mine()


@dataclass(slots=True)
class Exported:
    """A to-do. `key`, `parent` and `blocked_by` are as `own_key` spells them."""

    row: Any  # Has the `COLUMNS`.
    key: str
    due: Due | None
    course: Course | None
    tags: Sequence[str]
    parent: str | None
    blocked_by: Sequence[str]
    mine: Mine


class Holdings:
    def __init__(self, user: User) -> None:
        self.user = user
        with translation.override(user.language):
            self.access = Access(user)

    def batches(self, todos: QuerySet[Todo], *, trash: bool = False) -> Iterator[list[Exported]]:
        """List by list, each in its own order. No transaction stays open for a slow reader."""
        in_order = todos.order_by("list_id", PLACE).values_list("id", flat=True)
        ids = array("q", in_order.iterator())
        workdays = Workday.overrides()
        for start in range(0, len(ids), BATCH):
            batch = ids[start : start + BATCH]
            these = among(batch)
            tags, mine, blockers = _tags(these), self._mine(these), self._blockers(these, trash)
            # Asked by id alone: given more, SQLite may walk a whole list for each batch.
            rows = Todo.objects.filter(id__in=these).values_list(*COLUMNS, named=True)
            visible = {row.id: row for row in rows if row.list_id in self.access.roles}
            yield [
                Exported(
                    row=row,
                    key=own_key(row.id, row.created),
                    due=row.due_at or row.due_date,
                    course=course_of(row.due_at or row.due_date, row.repeat, workdays),
                    tags=tags.get(row.id, ()),
                    parent=row.parent_id and own_key(row.parent_id, row.parent__created),
                    blocked_by=blockers.get(row.id, ()),
                    mine=mine.get(row.id, NO_CHOICES),
                )
                for row in filter(None, map(visible.get, batch))
            ]

    def _mine(self, ids: RawSQL) -> dict[int, Mine]:
        everyones = Reminder.objects.filter(todo__in=ids, kind=Reminder.Kind.DEADLINE)
        rows = everyones.values_list("user", "todo", *Mine._fields)
        return {row[1]: Mine(*row[2:]) for row in rows if row[0] == self.user.id}

    def _blockers(self, ids: RawSQL, trash: bool) -> dict[int, list[str]]:
        blockers = defaultdict(list)
        links = Dependency.objects.filter(todo__in=ids).order_by("blocker")
        for todo_id, blocker_id, created, list_id, deleted_at in links.values_list(
            "todo", "blocker", "blocker__created", "blocker__list", "blocker__deleted_at"
        ):
            if list_id in self.access.roles and (trash or deleted_at is None):
                blockers[todo_id].append(own_key(blocker_id, created))
        return blockers


def settled_occurrences(items: Sequence[Exported]) -> dict[int, list[Settled]]:
    settled = defaultdict(list)
    rows = Occurrence.objects.filter(todo__in=among(item.row.id for item in items)).order_by("id")
    for todo_id, due, state, recorded, user in rows.values_list(
        "todo", "due", "state", "change_set__created", "change_set__user__username"
    ):
        settled[todo_id].append(Settled(from_iso(due), state, recorded, user))
    return settled


def _tags(ids: RawSQL) -> dict[int, list[str]]:
    rows = Tag.objects.filter(todo__in=ids).order_by("todo", "id").values_list("todo", "name")
    return {todo_id: [row[1] for row in own] for todo_id, own in groupby(rows, itemgetter(0))}

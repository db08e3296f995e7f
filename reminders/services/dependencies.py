"""To-dos that wait for others. A dependency may cross lists."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from reminders.core.graphs import levels
from reminders.errors import InvalidError
from reminders.models import Dependency, Todo
from reminders.models.bulk import insert_rows
from reminders.models.prepared import Prepared, given_ids
from reminders.models.todos import OPEN, is_blocked
from reminders.services.access import lock_across_lists


def replace(blockers: Mapping[int, set[int]], had_some: Collection[int]) -> None:
    """Stores the blockers of each to-do, unless that would make one wait for itself."""
    if not blockers:
        return
    lock_across_lists()
    _refuse_cycles(blockers)
    Dependency.objects.filter(todo__in=had_some).delete()
    rows = [
        {"todo_id": todo_id, "blocker_id": blocker_id}
        for todo_id, blocker_ids in blockers.items()
        for blocker_id in blocker_ids
    ]
    insert_rows(Dependency, rows)


def freed_by(finished: Collection[int]) -> list[int]:
    """The open to-dos whose last blocker is among those just finished."""
    waiting = [todo_id for (todo_id,) in _waiting_for(ids=finished)]
    if not waiting:
        return []
    # Two people finishing the last two blockers must not each see the other's as open.
    lock_across_lists()
    freed = Todo.objects.filter(OPEN, ~is_blocked(), id__in=waiting)
    return list(freed.values_list("id", flat=True))


@Prepared
def _waiting_for() -> QuerySet[Any, Any]:
    return Dependency.objects.filter(blocker__in=given_ids("ids")).values_list("todo")


def _refuse_cycles(blockers: Mapping[int, set[int]]) -> None:
    def edges(todo_ids: Collection[int]) -> Iterable[tuple[int, int]]:
        unchanged = Dependency.objects.filter(todo__in=set(todo_ids) - blockers.keys())
        yield from unchanged.values_list("todo", "blocker")
        yield from ((each, other) for each in todo_ids for other in blockers.get(each, ()))

    graph = defaultdict(set)
    for level in levels(blockers, edges):
        for todo_id, blocker_id in level:
            graph[todo_id].add(blocker_id)
    try:
        TopologicalSorter(graph).prepare()
    except CycleError:
        raise InvalidError("blocked_by", _("That would make a to-do wait for itself.")) from None

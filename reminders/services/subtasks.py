"""Subtasks live on their parent's list, and are finished, moved and deleted with it."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from reminders.core import limits
from reminders.core.graphs import levels
from reminders.errors import InvalidError
from reminders.models import Todo
from reminders.models.prepared import Prepared, given_ids
from reminders.services.drafts import Draft
from reminders.services.editing import Edit


def with_descendants(edit: Edit, drafts: Sequence[Draft]) -> list[tuple[Draft, Draft]]:
    """Each draft and each to-do below it, trash included, paired with the draft it is under."""
    roots = {draft.todo.id: draft for draft in drafts if draft.todo.id}
    top = dict(roots)
    for level in levels(roots, _children):
        for parent_id, child_id in level:
            top.setdefault(child_id, top[parent_id])
    below_ids = top.keys() - roots.keys()
    below = edit.include(Todo.objects.filter(id__in=below_ids)) if below_ids else []
    return [(draft, draft) for draft in drafts] + [(each, top[each.todo.id]) for each in below]


def ancestors(edit: Edit, drafts: Iterable[Draft]) -> list[Draft]:
    found: dict[int, Draft] = {}
    while wanted := {d.todo.parent_id for d in drafts if d.todo.parent_id} - found.keys():
        drafts = edit.include(Todo.objects.filter(id__in=wanted))
        found |= {draft.todo.id: draft for draft in drafts}
    return list(found.values())


def check_nesting(edit: Edit, drafts: Sequence[Draft]) -> None:
    """Refuses new parents that make a loop, or a tree deeper than the limit."""
    family = [member for member, _top in with_descendants(edit, drafts)]
    parent_of = {each.todo.id: each.todo.parent_id for each in family + ancestors(edit, drafts)}
    for member in family:
        depth, parent_id = 1, member.todo.parent_id
        while parent_id:
            if parent_id == member.todo.id:
                raise InvalidError("parent", _("A to-do cannot be its own subtask."))
            depth, parent_id = depth + 1, parent_of.get(parent_id)
            if depth > limits.NESTING:
                message = _("Subtasks can go %(levels)s levels deep.")
                raise InvalidError("parent", message % {"levels": limits.NESTING})


def _children(parent_ids: Collection[int]) -> Iterable[tuple[int, int]]:
    return _below(ids=parent_ids)


@Prepared
def _below() -> QuerySet[Any, Any]:
    return Todo.objects.filter(parent__in=given_ids("ids")).values_list("parent", "id")

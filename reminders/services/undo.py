"""Takes back a change set. A field that anyone has changed since keeps its later value."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from reminders.models import Change, Occurrence, Role, User
from reminders.services import subtasks, todos
from reminders.services.drafts import PERSONAL_FIELDS, Draft
from reminders.services.editing import Edit, editing
from reminders.services.todo_inputs import TodoPatch

# These go back through the same checks as any edit.
CHECKED = frozenset({"list", "parent", "blocked_by", "assignee", "tags"})
# These make sense only together.
TIMING = frozenset({"due", "repeat", "last_done_at"})

Fields = Mapping[str, list[Any]]


@dataclass
class Undone:
    """Titles by id. A to-do is in both if only some of its fields went back."""

    reverted: dict[int, str] = field(default_factory=dict)
    kept: dict[int, str] = field(default_factory=dict)


def revert(user: User, change_set_id: int, now: datetime, result: Undone) -> None:
    with editing(user, now) as edit:
        changes = Change.objects.filter(change_set=change_set_id, change_set__user=user)
        by_todo = {change.todo_id: change for change in changes}
        drafts = edit.include(edit.access.todos_and_trash().filter(id__in=by_todo))
        added = [draft for draft in drafts if by_todo[draft.todo.id].version == 1]
        built_on = _built_on(edit, added, by_todo)
        earlier: dict[Draft, dict[str, Any]] = {}
        for draft in drafts:
            change = by_todo[draft.todo.id]
            if change.version == 1:
                whole = draft not in built_on
                values = (
                    {"deleted_at": now.isoformat()} if whole and not draft.todo.deleted_at else {}
                )
            else:
                values = _untouched_since(draft, change.fields)
                whole = len(values) == len(change.fields)
            if values:
                role = Role.EDITOR if values.keys() - PERSONAL_FIELDS else Role.VIEWER
                edit.access.require(draft.todo.list_id, role)
                earlier[draft] = values
                result.reverted[draft.todo.id] = values.get("title", draft.todo.title)
            if not whole:
                result.kept[draft.todo.id] = draft.todo.title
        _put_back(edit, earlier)
        unticked = [
            draft.todo.id
            for draft, values in earlier.items()
            if values.keys() & {*TIMING, "done_at"}
        ]
        Occurrence.objects.filter(change_set=change_set_id, todo__in=unticked).delete()


def _built_on(edit: Edit, added: list[Draft], changes: Mapping[int, Change]) -> set[Draft]:
    """New to-dos that were since edited, or given subtasks. Deleting those would lose work."""
    if not added:
        return set()
    later = Change.objects.filter(todo__in=[each.todo.id for each in added], version__gt=1)
    as_added: dict[int, dict[str, Any]] = {}
    for todo_id, fields in later.order_by("-version").values_list("todo", "fields"):
        as_added.setdefault(todo_id, {}).update({name: pair[0] for name, pair in fields.items()})

    def edited(draft: Draft) -> bool:
        was = as_added.get(draft.todo.id, {})
        return any(draft.before[name] != was[name] for name in was.keys() - PERSONAL_FIELDS)

    return {
        top
        for draft, top in subtasks.with_descendants(edit, added)
        if not draft.todo.deleted_at and (draft.todo.id not in changes or edited(draft))
    }


def _untouched_since(draft: Draft, fields: Fields) -> dict[str, Any]:
    """The earlier values of the fields that still hold what the change gave them."""
    touched = {name for name, (_before, after) in fields.items() if draft.before[name] != after}
    if touched & TIMING:
        touched |= TIMING
    return {name: before for name, (before, _after) in fields.items() if name not in touched}


def _put_back(edit: Edit, earlier: Mapping[Draft, dict[str, Any]]) -> None:
    for draft, values in earlier.items():
        if repeat := values.get("repeat"):
            draft.todo.timezone = repeat["timezone"]
        for name in values.keys() - CHECKED:
            draft.put_back(name, values[name])
    restored = [draft for draft, values in earlier.items() if values.get("deleted_at", "") is None]
    for parent in subtasks.ancestors(edit, restored):
        parent.todo.deleted_at = None
    assignees = User.objects.filter(id__in={each.get("assignee") or 0 for each in earlier.values()})
    usernames = dict(assignees.values_list("id", "username"))
    todos.apply(edit, {d: _patch(d, values, usernames) for d, values in earlier.items()})


def _patch(draft: Draft, values: dict[str, Any], usernames: Mapping[int, str]) -> TodoPatch:
    checked = {name: values[name] for name in values.keys() & CHECKED}
    if "assignee" in checked:
        checked["assignee"] = usernames.get(checked["assignee"])
    if checked.get("parent", draft.todo.parent_id):
        checked.pop("list", None)  # A subtask follows its parent.
    return TodoPatch.model_construct(**checked)

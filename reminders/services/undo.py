"""Takes back a change set. A field that anyone has changed or built on since is left as it is."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from reminders.models import Change, Membership, Occurrence, Role, User
from reminders.services import progress, snoozes, subtasks, ticks, todos
from reminders.services.drafts import PERSONAL_FIELDS, SCHEDULE_FIELDS, Draft
from reminders.services.editing import Edit, editing
from reminders.services.todo_inputs import Escalate, TodoPatch

# These go back through the same checks as any edit.
CHECKED = frozenset({"list", "parent", "blocked_by", "assignee", "escalate", "tags"})
# These make sense only together.
TIMING = frozenset({"due", "repeat", "last_done_at"})

# For each to-do, the values to put back.
Earlier = dict[Draft, dict[str, Any]]


@dataclass
class Undone:
    """Titles by id. A to-do is in both if only some of its fields went back."""

    reverted: dict[int, str] = field(default_factory=dict)
    kept: dict[int, str] = field(default_factory=dict)


def revert(user: User, change_set_id: int, now: datetime, result: Undone) -> None:
    with editing(user, now) as edit:
        stored = Change.objects.filter(change_set=change_set_id, change_set__user=user)
        by_todo = {change.todo_id: change for change in stored}
        drafts = edit.include(edit.access.todos_and_trash().filter(id__in=by_todo))
        changes = {draft: by_todo[draft.todo.id] for draft in drafts}
        wanted = {draft: _opposite(draft, change, now) for draft, change in changes.items()}
        earlier = _without_later_edits(change_set_id, wanted, changes)
        usernames = _drop_lost_references(edit, earlier)
        _keep_families_whole(edit, earlier)
        for draft, values in earlier.items():
            if values:
                role = Role.EDITOR if values.keys() - PERSONAL_FIELDS else Role.VIEWER
                edit.access.require(draft.todo.list_id, role)
                result.reverted[draft.todo.id] = values.get("title", draft.todo.title)
            if values != wanted[draft]:
                result.kept[draft.todo.id] = draft.todo.title
        _put_back(edit, earlier, usernames)
        snoozes.restore(edit, dict.fromkeys(drafts, change_set_id))
        retimed = [d for d, values in earlier.items() if values.keys() & {*TIMING, "done_at"}]
        ticks.reverse_records(change_set_id, {draft: changes[draft] for draft in retimed})


def _opposite(draft: Draft, change: Change, now: datetime) -> dict[str, Any]:
    if change.version > 1:
        values = {name: before for name, (before, _after) in change.fields.items()}
        if values.keys() & SCHEDULE_FIELDS:
            values.pop("snoozed_until", None)  # It goes back only if they do.
        return values
    return {} if draft.todo.deleted_at else {"deleted_at": now.isoformat()}


def _without_later_edits(
    change_set_id: int, wanted: Earlier, changes: Mapping[Draft, Change]
) -> Earlier:
    version = {change.todo_id: change.version for change in changes.values()}
    later = Change.objects.filter(todo__in=version, version__gt=min(version.values(), default=0))
    as_left: dict[int, dict[str, Any]] = defaultdict(dict)
    for todo_id, number, fields in later.order_by("-version").values_list(
        "todo", "version", "fields"
    ):
        if number > version[todo_id]:
            as_left[todo_id] |= {
                name: pair[0] for name, pair in fields.items() if name not in PERSONAL_FIELDS
            }
    # A skip that was taken back and made again leaves the same values, but another record.
    recorded = Occurrence.objects.filter(todo__in=version, change_set__gt=change_set_id)
    settled_since = set(recorded.values_list("todo", flat=True))
    earlier = {}
    for draft, change in changes.items():
        left = as_left[draft.todo.id] | {name: pair[1] for name, pair in change.fields.items()}
        edited = {name for name, value in left.items() if draft.before[name] != value}
        if edited & TIMING or (change.version > 1 and draft.todo.id in settled_since):
            edited |= TIMING
        if change.version == 1 and edited - PERSONAL_FIELDS:
            edited.add("deleted_at")  # Deleting it would lose that work.
        earlier[draft] = {
            name: value for name, value in wanted[draft].items() if name not in edited
        }
    return earlier


def _keep_families_whole(edit: Edit, earlier: Earlier) -> None:
    """Nothing is left open under a parent that is done, or in sight under one in the trash."""

    def will_have(draft: Draft, state: str) -> bool:
        return bool(earlier.get(draft, {}).get(state, draft.before[state]))

    leaving = [draft for draft, values in earlier.items() if "parent" in values]
    for state in ("deleted_at", "done_at"):
        closing = {draft: values for draft, values in earlier.items() if values.get(state)}
        # One that goes back to another parent holds up none, and nor do its own subtasks.
        for draft, top in subtasks.with_descendants(edit, [*closing, *leaving]):
            if top in closing and not (will_have(draft, state) or will_have(draft, "deleted_at")):
                for each in (top, *(d for d in subtasks.ancestors(edit, [top]) if d in closing)):
                    earlier[each].pop(state, None)
        opening = [draft for draft, values in earlier.items() if values.get(state, "") is None]
        parents = {parent.todo.id: parent for parent in subtasks.ancestors(edit, opening)}
        for draft in opening:
            above = parents.get(draft.todo.parent_id or 0)
            while above and not will_have(above, state):
                above = parents.get(above.todo.parent_id or 0)
            if above:
                del earlier[draft][state]


def _drop_lost_references(edit: Edit, earlier: Earlier) -> dict[int, str]:
    """Of to-dos, lists and people that are gone since. Gives the usernames of those still here."""
    named = {each for v in earlier.values() for each in (v.get("parent"), *v.get("blocked_by", ()))}
    visible = set(
        edit.access.todos().filter(id__in=filter(None, named)).values_list("id", flat=True)
    )
    rows = Membership.objects.filter(list__in=edit.access.roles).values_list(
        "list", "user", "user__username"
    )
    members = {(list_id, user_id): username for list_id, user_id, username in rows}
    for draft, values in earlier.items():
        list_id = values.get("list", draft.todo.list_id)
        lost = {
            "parent": values.get("parent") and values["parent"] not in visible,
            "blocked_by": not visible.issuperset(
                set(values.get("blocked_by", ())) - draft.blocked_by
            ),
            "list": edit.access.roles.get(list_id) not in (Role.OWNER, Role.EDITOR),
            "assignee": values.get("assignee") and (list_id, values["assignee"]) not in members,
            "escalate": values.get("escalate")
            and (list_id, values["escalate"]["user"]) not in members,
        }
        for name in (each for each in lost if lost[each]):
            values.pop(name, None)
    return {user_id: username for (_list, user_id), username in members.items()}


def _put_back(edit: Edit, earlier: Earlier, usernames: Mapping[int, str]) -> None:
    for draft, values in earlier.items():
        if repeat := values.get("repeat"):
            draft.todo.timezone = repeat["timezone"]
        for name in values.keys() - CHECKED:
            draft.put_back(name, values[name])
    todos.apply(edit, {d: _patch(d, values, usernames) for d, values in earlier.items()})
    progress.reopen_parents(edit, [d for d, values in earlier.items() if "deleted_at" in values])


def _patch(draft: Draft, values: dict[str, Any], usernames: Mapping[int, str]) -> TodoPatch:
    checked = {name: values[name] for name in values.keys() & CHECKED}
    if "assignee" in checked:
        checked["assignee"] = usernames.get(checked["assignee"])
    if escalate := checked.get("escalate"):
        checked["escalate"] = Escalate(**escalate | {"user": usernames[escalate["user"]]})
    if checked.get("parent", draft.todo.parent_id):
        checked.pop("list", None)  # A subtask follows its parent.
    return TodoPatch.model_construct(**checked)

"""Adding and changing to-dos. Each function takes a batch and changes all of it or none."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime

from django.utils.translation import gettext as _

from reminders.core.moments import instant
from reminders.core.text import fold
from reminders.core.timing import RemindRule
from reminders.errors import ConflictError, InvalidError
from reminders.models import Change, Membership, Role, User
from reminders.services import progress, repeats, subtasks
from reminders.services.access import no_such_todo
from reminders.services.drafts import PERSONAL_FIELDS, Draft
from reminders.services.editing import Edit, editing
from reminders.services.todo_inputs import NewTodo, Remind, TodoFields, TodoPatch

Requests = Mapping[Draft, TodoFields]


def add(user: User, todos: Sequence[NewTodo], now: datetime) -> list[int]:
    if not all(fields.given("title") for fields in todos):
        raise InvalidError("title", _("This field is required."))
    with editing(user, now) as edit:
        requests = {edit.add(): fields for fields in todos}
        apply(edit, requests)
    return [draft.todo.id for draft in requests]


def update(user: User, patches: Mapping[int, TodoPatch], now: datetime) -> None:
    with editing(user, now) as edit:
        requests = {draft: patches[draft.todo.id] for draft in edit.open(patches, Role.VIEWER)}
        for draft, patch in requests.items():
            if patch.model_fields_set - PERSONAL_FIELDS - {"version"}:
                edit.access.require(draft.todo.list_id, Role.EDITOR)
        apply(edit, requests)
        _refuse_overwrites(requests)


def move_to_list(edit: Edit, destinations: Mapping[Draft, int]) -> None:
    """Moves to-dos with their subtasks. People who are not on the new list are taken off them."""
    if not destinations:
        return
    members = set(
        Membership.objects.filter(list__in=set(destinations.values())).values_list("list", "user")
    )
    for draft, top in subtasks.with_descendants(edit, list(destinations)):
        draft.todo.list_id = destinations[top]
        for user_id in (draft.todo.assignee_id, draft.todo.escalate_to_id):
            if (draft.todo.list_id, user_id) not in members:
                draft.todo.release(user_id)


def apply(edit: Edit, requests: Requests) -> None:
    for draft, fields in requests.items():
        _set_own_fields(draft, fields, edit.user)
        repeats.set_timing(edit, draft, fields)
    # Building a query costs about as much as running it, so steps with nothing to do are skipped.
    if placed := _giving(requests, "list", "parent"):
        _place(edit, placed)
    if assigned := _giving(requests, "assignee", "escalate"):
        _assign(assigned)
    if blocked := _giving(requests, "blocked_by"):
        _block(edit, blocked)
    ticked = _giving(requests, "done")
    progress.finish(edit, [draft for draft, fields in ticked.items() if fields.done])
    progress.unfinish(edit, [draft for draft, fields in ticked.items() if not fields.done])


def _giving(requests: Requests, *names: str) -> Requests:
    return {d: fields for d, fields in requests.items() if fields.model_fields_set & set(names)}


def _set_own_fields(draft: Draft, fields: TodoFields, user: User) -> None:
    for name in fields.model_fields_set & {
        "title",
        "notes",
        "priority",
        "nag_minutes",
        "nag_times",
    }:
        setattr(draft.todo, name, getattr(fields, name))
    for name in fields.model_fields_set & {"following", "muted"}:
        setattr(draft.mine, name, getattr(fields, name))
    if fields.given("tags"):
        draft.tags = _distinct(fields.tags)
    if fields.given("remind") and (rules := _rules(fields.remind, user)) != draft.mine.rules:
        draft.mine.rules = rules
        draft.mine.snoozed_until = None


def _distinct(tags: Iterable[str]) -> list[str]:
    first_spelling: dict[str, str] = {}
    for tag in tags:
        first_spelling.setdefault(fold(tag), tag)
    return list(first_spelling.values())


def _rules(remind: list[Remind] | None, user: User) -> list[RemindRule] | None:
    if remind is None:
        return None
    rules: list[RemindRule] = []
    for each in remind:
        rule: RemindRule = (
            {"at": instant(each.at, user.zone).isoformat()}
            if each.at
            else {"before_minutes": each.before_minutes or 0}
        )
        if rule not in rules:
            rules.append(rule)
    return rules


def _place(edit: Edit, requests: Requests) -> None:
    parent_ids = [fields.parent for fields in requests.values() if fields.parent is not None]
    edit.open(parent_ids, Role.EDITOR, field="parent")
    adopted = []
    for draft, fields in requests.items():
        edit.access.require(
            fields.list if fields.given("list") else draft.todo.list_id, Role.EDITOR
        )
        if fields.parent not in (None, draft.todo.parent_id):
            adopted.append(draft)
        if fields.given("parent"):
            draft.todo.parent_id = fields.parent
    subtasks.check_nesting(edit, adopted)
    destinations = _lists_after(edit, requests, set(adopted))
    if any(list_id != draft.todo.list_id for draft, list_id in destinations.items()):
        move_to_list(edit, destinations)
    progress.reopen_parents(edit, [draft for draft in adopted if not requests[draft].done])


def _lists_after(edit: Edit, requests: Requests, adopted: Collection[Draft]) -> dict[Draft, int]:
    """A subtask goes where its parent ends up. One that is sent elsewhere leaves its parent."""
    asked = {draft: fields.list for draft, fields in requests.items() if fields.given("list")}
    above = {each.todo.id: each for each in subtasks.ancestors(edit, requests)}

    def list_of(draft: Draft) -> int:
        parent_id = draft.todo.parent_id
        if draft in asked or parent_id is None:
            return asked.get(draft, draft.todo.list_id)
        return list_of(above[parent_id])

    for draft in asked:
        if draft.todo.parent_id and list_of(above[draft.todo.parent_id]) != asked[draft]:
            if draft in adopted:
                raise InvalidError("list", _("A subtask is on the same list as its parent."))
            draft.todo.parent_id = None
    return {draft: list_of(draft) for draft in requests}


def _assign(requests: Requests) -> None:
    members = Membership.objects.filter(list__in={draft.todo.list_id for draft in requests})
    user_ids = {
        (list_id, name): user_id
        for list_id, name, user_id in members.values_list("list", "user__folded_name", "user")
    }

    def member(draft: Draft, name: str, field: str) -> int:
        if user_id := user_ids.get((draft.todo.list_id, fold(name))):
            return int(user_id)
        raise InvalidError(field, _("That person is not on this list."))

    for draft, fields in requests.items():
        todo, name, escalate = draft.todo, fields.assignee, fields.escalate
        if fields.given("assignee"):
            todo.assignee_id = None if name is None else member(draft, name, "assignee")
        if fields.given("escalate"):
            todo.escalate_to_id = member(draft, escalate.user, "escalate") if escalate else None
            todo.escalate_minutes = escalate.after_minutes if escalate else None


def _block(edit: Edit, requests: Requests) -> None:
    """Blockers that the person cannot see are neither theirs to add nor to remove."""
    named = {each for d, fields in requests.items() for each in (*d.blocked_by, *fields.blocked_by)}
    visible = set(edit.access.todos().filter(id__in=named).values_list("id", flat=True))
    for draft, fields in requests.items():
        if not visible.issuperset(set(fields.blocked_by) - draft.blocked_by):
            raise no_such_todo("blocked_by")
        draft.blocked_by = (draft.blocked_by - visible) | set(fields.blocked_by)


def _refuse_overwrites(requests: Mapping[Draft, TodoPatch]) -> None:
    """Two edits from one version both stand, unless they change the same field."""
    for draft, patch in requests.items():
        if patch.version is None or patch.version >= draft.todo.version:
            continue
        since = Change.objects.filter(todo=draft.todo, version__gt=max(patch.version, 0))
        changed_since = {
            name for fields in since.values_list("fields", flat=True) for name in fields
        }
        if clashes := (changed_since & draft.changes().keys()) - PERSONAL_FIELDS:
            message = _("Someone changed this since you opened it.")
            raise ConflictError.of({name.removesuffix("_at"): [message] for name in clashes})

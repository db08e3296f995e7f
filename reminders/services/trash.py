"""A deleted to-do waits in the trash, with its subtasks, until it is restored or erased."""

from collections.abc import Collection, Sequence
from datetime import datetime

from reminders.models import Role, Todo, User
from reminders.services import progress, subtasks
from reminders.services.drafts import Draft
from reminders.services.editing import Edit, editing, tell_members


def delete(user: User, ids: Collection[int], now: datetime) -> None:
    with editing(user, now) as edit:
        discard(edit, edit.open(ids, Role.EDITOR))


def restore(user: User, ids: Collection[int], now: datetime) -> None:
    """Also restores the subtasks that were deleted along with each, and its parents."""
    with editing(user, now) as edit:
        drafts = edit.open(ids, Role.EDITOR, trash=True)
        family = subtasks.with_descendants(edit, drafts)
        together = [each for each, top in family if each.todo.deleted_at == top.todo.deleted_at]
        for draft in together + subtasks.ancestors(edit, drafts):
            draft.todo.deleted_at = None
        progress.reopen_parents(edit, drafts)


def erase(user: User, ids: Collection[int], now: datetime) -> None:
    """For good, with its history; so only an owner of the list may."""
    with editing(user, now) as edit:
        drafts = edit.open(ids, Role.OWNER, trash=True)
        Todo.objects.filter(id__in=ids).delete()
        tell_members({draft.todo.list_id for draft in drafts})


def discard(edit: Edit, drafts: Sequence[Draft]) -> None:
    for draft, _top in subtasks.with_descendants(edit, drafts):
        draft.todo.deleted_at = draft.todo.deleted_at or edit.now

"""Undoing an import, but for what people have worked on since."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from reminders.errors import ConflictError, RefusedError
from reminders.exchange.importing import history
from reminders.exchange.importing.target_lists import TargetLists
from reminders.exchange.importing.writer import edited_here, note_progress, writing_for
from reminders.models import Change, Dependency, Membership, Reminder, Todo, User
from reminders.models.bulk import among
from reminders.models.imports import Import, Imported
from reminders.services import lists, scheduling
from reminders.services import undo as change_sets
from reminders.services.access import Access
from reminders.services.turns import Pace


@dataclass
class UndoneImport:
    """`kept` to-dos have been changed or built on since."""

    removed: int = 0
    reverted: int = 0
    kept: int = 0


def undo(user: User, import_id: int, now: datetime) -> UndoneImport:
    """Erases what it added and takes back what it changed. Safe to run again if cut short."""
    with transaction.atomic():
        Access.locked(user)
        batch = history.stored(user, import_id)
        if history.is_at_work(batch, now):
            raise ConflictError("id", _("This import is still at work. Wait until it ends."))
        if batch.state == Import.State.UNDONE:
            return UndoneImport()
        note_progress(batch, 0, state=Import.State.UNDOING)
    result = UndoneImport()
    _revert_changes(batch, now, result)
    _erase_added(batch, now, result)
    _delete_empty_lists(batch, now)
    note_progress(batch, 100, state=Import.State.UNDONE)
    return result


def _revert_changes(batch: Import, now: datetime, result: UndoneImport) -> None:
    added = batch.items.filter(is_new=True, todo__isnull=False).values("todo")
    changes = Change.objects.filter(change_set__import_write__batch=batch, version__gt=1)
    to_older = changes.exclude(todo__in=added).values_list("change_set", flat=True)
    undone, pace = change_sets.Undone(), Pace()
    for change_set_id in sorted(set(to_older), reverse=True):
        with suppress(RefusedError), pace.turn(), writing_for(batch, now):
            change_sets.revert(batch.user, change_set_id, now, undone)
            note_progress(batch, 0)
    batch.items.filter(is_new=False).exclude(todo__in=added).delete()
    older = undone.reverted.keys() - set(added.values_list("todo", flat=True))
    result.reverted, result.kept = len(older), max(0, batch.updated - len(older))


def _erase_added(batch: Import, now: datetime, result: UndoneImport) -> None:
    """The last first, so that subtasks go before their parents."""
    added = batch.items.filter(is_new=True, todo__isnull=False).order_by("-id")
    rows = list(added.values_list("todo", "identity"))
    all_added, done, pace = {todo_id for todo_id, _identity in rows}, 0, Pace()
    for portion in pace.portions(rows):
        done += len(portion)
        with pace.turn(), transaction.atomic():
            access = Access.locked(batch.user)
            stored = Todo.objects.filter(id__in=among(todo_id for todo_id, _identity in portion))
            here = dict(stored.values_list("id", "list"))
            kept = _built_on(access, here, all_added)
            gone = here.keys() - kept
            # Locked first, so that none of them is fired while it is being erased.
            list(scheduling.locked(Reminder.objects.filter(todo__in=among(gone))).values_list("id"))
            Todo.objects.filter(id__in=among(gone)).only("id").delete()
            forgotten = [identity for todo_id, identity in portion if todo_id not in kept]
            Imported.objects.filter(identity__in=among(forgotten)).delete()
            for list_id in set(here.values()):
                lists.announce(list_id)
            note_progress(batch, 100 * done // len(rows))
        result.removed += len(gone)
        result.kept += len(kept)


def _built_on(access: Access, lists_of: Mapping[int, int], all_added: Collection[int]) -> set[int]:
    """Those edited, waited for, out of the person's hands, or above a to-do that stays."""
    writable = TargetLists(access, {}).writable
    kept = {todo_id for todo_id, list_id in lists_of.items() if list_id not in writable}
    edited = edited_here(lists_of)
    trashed = Todo.objects.filter(id__in=edited, deleted_at__isnull=False)
    only_trashed = {each for each in trashed.values_list("id", flat=True) if len(edited[each]) == 1}
    kept |= edited.keys() - only_trashed
    waits = Dependency.objects.filter(blocker__in=among(lists_of)).values_list("todo", "blocker")
    kept |= {blocker for todo_id, blocker in waits if todo_id not in all_added}
    parent_of = dict(Todo.objects.filter(parent__in=among(lists_of)).values_list("id", "parent"))
    for todo_id in kept | (parent_of.keys() - lists_of.keys()):
        while todo_id in parent_of:
            todo_id = parent_of[todo_id]
            kept.add(todo_id)
    return kept


def _delete_empty_lists(batch: Import, now: datetime) -> None:
    for made in batch.items.filter(list__isnull=False):
        with transaction.atomic():
            Access.locked(batch.user)
            members = list(Membership.objects.filter(list=made.list_id).values_list("user", "list"))
            if Todo.objects.filter(list=made.list_id).exists() or len(members) > 1:
                continue
            if members and members[0][0] == batch.user_id:
                lists.delete(batch.user, members[0][1], now)
            made.delete()

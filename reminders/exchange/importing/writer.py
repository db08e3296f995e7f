"""Stores checked items through `editing`, a turn at a time.

Each turn notes what it stored in the same transaction, so a second run carries on from there.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from datetime import datetime

from django.db.models import F
from django.utils import timezone

from reminders import events
from reminders.core import limits
from reminders.core.repeating import Repeat, parse_rule
from reminders.errors import RefusedError
from reminders.exchange.importing.contents import Contents
from reminders.exchange.importing.drafts import (
    copy_aspects,
    copy_people,
    draft_of,
    store_occurrences,
)
from reminders.exchange.importing.identities import ASPECTS, MARK, NO_BLOCKERS, Item, find_earlier
from reminders.exchange.importing.target_lists import TargetLists
from reminders.exchange.records import Remark
from reminders.models import Change, Todo
from reminders.models.bulk import among, insert_rows
from reminders.models.imports import Import, Imported, ImportWrite
from reminders.services import subtasks, todos
from reminders.services.drafts import Draft
from reminders.services.editing import Edit, editing, quietly, watching
from reminders.services.todo_inputs import TodoPatch
from reminders.services.turns import Pace

# Is told how much is done, and of how much.
Progress = Callable[[int, int], None]

# In a first turn, before there is any time to go by.
LISTS_AT_FIRST, TODOS_AT_FIRST = 50, 2000


@contextmanager
def writing_for(batch: Import, now: datetime) -> Iterator[Edit]:
    """An edit that tells nobody, and does not count as the person's own."""
    with quietly(), watching() as saved, editing(batch.user, now) as edit:
        yield edit
        edit.save()
        rows = [{"batch_id": batch.id, "change_set_id": each.change_set_id} for each in saved]
        insert_rows(ImportWrite, rows)


def note_progress(batch: Import, percent: int, **more: object) -> None:
    Import.objects.filter(id=batch.id).update(percent=percent, heard_from=timezone.now(), **more)
    events.publish([batch.user_id])


def edited_here(todo_ids: Collection[int]) -> dict[int, set[str]]:
    """The fields of each to-do that people, and not imports, have changed."""
    changes = Change.objects.filter(
        todo__in=among(todo_ids), version__gt=1, change_set__import_write=None
    )
    edited: dict[int, set[str]] = defaultdict(set)
    for todo_id, fields in changes.values_list("todo", "fields"):
        edited[todo_id] |= fields.keys()
    return edited


def open_to_change(items: Sequence[Item], places: TargetLists) -> dict[Item, set[str]]:
    """For each item, the aspects that changed in the file and were not edited here."""
    theirs = Todo.objects.filter(list__in=places.writable, id__in=[item.todo_id for item in items])
    trashed = dict(theirs.values_list("id", "deleted_at"))
    edited = edited_here(trashed)
    found = {
        item: {name for name in item.changed if not ASPECTS[name] & edited[item.todo_id]}
        for item in items
        if item.todo_id in trashed and (item.record.deleted_at or not trashed[item.todo_id])
    }
    return {item: aspects for item, aspects in found.items() if aspects}


class Writer:
    def __init__(
        self, batch: Import, contents: Contents, now: datetime, progress: Progress
    ) -> None:
        self._batch, self._contents, self._now, self._progress = batch, contents, now, progress
        self._user = batch.user
        self._done = self._total = 0
        self.created = self.updated = 0

    def write(self, new_lists: Sequence[str]) -> None:
        """Blockers are linked as a change afterwards, since they may come later in the file."""
        items = self._contents.items
        new = [item for item in items if not item.todo_id]
        to_change = [i for i in items if i.changed or (i.blockers and not i.todo_id)]
        self._total = len(new) + len(to_change)
        pace = Pace(first=LISTS_AT_FIRST)
        # A few lists are made in a moment, and are not worth the gap that follows a turn.
        turn = pace.turn if len(new_lists) > LISTS_AT_FIRST else nullcontext
        for keys in pace.portions(new_lists):
            with turn(), writing_for(self._batch, self._now) as edit:
                self._places(edit, keys)
        for step, some in ((self._add, new), (self._change, to_change)):
            pace = Pace(first=TODOS_AT_FIRST)
            for portion in pace.portions(some, _work_in):
                self._done += len(portion)
                step(portion, pace)
                self._progress(self._done, self._total)
        note_progress(self._batch, 100, state=Import.State.FINISHED)

    def _add(self, portion: Sequence[Item], pace: Pace) -> None:
        drafts = {item: draft_of(item.record, self._user, self._now) for item in portion}
        with pace.turn(), writing_for(self._batch, self._now) as edit:
            # Another run of the same file may have got there first.
            earlier = find_earlier([item.identity for item in portion])
            for item in portion:
                if found := earlier.get(item.identity):
                    item.recall(found)
                    del drafts[item]
            edit.add_numbered(list(drafts.values()))
            self._place(edit, drafts)
            edit.save()
            by_id = {draft.todo.id: item.record for item, draft in drafts.items()}
            store_occurrences(by_id, self._user, self._now)
            for item in drafts:
                item.stored_marks = item.marks[:-MARK] + NO_BLOCKERS
                item.batch_id = self._batch.id
            self._remember(drafts, is_new=True)
            self._note(created=F("created") + len(drafts))
        self.created += len(drafts)

    def _place(self, edit: Edit, drafts: Mapping[Item, Draft]) -> None:
        """A subtask goes to wherever its parent is by now, if that can still take one."""
        stored = {i.parent for i in drafts if i.parent and i.parent not in drafts}
        homes = _homes(edit, stored)
        places = self._places(edit, {i.record.list for i in drafts if i.parent not in homes})
        for item, draft in drafts.items():
            todo, record = draft.todo, item.record
            item.todo_id = todo.id
            above, depth = homes.get(item.parent, (None, 0))
            fits = above and depth < limits.NESTING and (record.deleted_at or not above.deleted_at)
            if above and fits and above.list_id in places.writable:
                todo.parent_id, todo.list_id = above.id, above.list_id
            else:
                todo.list_id, depth = places.found.get(record.list, edit.access.inbox_id), 0
            homes[item] = todo, depth + 1
            if record.assignee or record.escalate_to:
                copy_people(record, draft, places.people[todo.list_id])

    def _change(self, portion: Sequence[Item], pace: Pace) -> None:
        with pace.turn():
            self._change_or_halve(portion)

    def _change_or_halve(self, items: Sequence[Item]) -> None:
        """What was rearranged here can rule out a change in the file, but only that one."""
        try:
            with writing_for(self._batch, self._now) as edit:
                updated = self._apply(edit, [item for item in items if item.changed])
                self._note(updated=F("updated") + updated)
            self.updated += updated
        except RefusedError as refusal:
            if len(items) > 1:
                self._change_or_halve(items[: len(items) // 2])
                self._change_or_halve(items[len(items) // 2 :])
            else:
                why = next(iter(refusal.errors.values()))[0]
                self._contents.warnings.append(Remark(items[0].record.where, why))

    def _apply(self, edit: Edit, items: Sequence[Item]) -> int:
        wanted = open_to_change(items, TargetLists(edit.access, {}))
        places = self._places(edit, {i.record.list for i in wanted if "place" in wanted[i]})
        todo_ids = [item.todo_id for item in wanted]
        drafts = {d.todo.id: d for d in edit.include(Todo.objects.filter(id__in=todo_ids))}
        linked = {each.todo_id for i in wanted for each in (i.parent, *i.blockers) if each}
        in_sight = edit.access.todos_and_trash().filter(id__in=linked)
        trashed = dict(in_sight.values_list("id", "deleted_at"))
        moves = {}
        for item, aspects in wanted.items():
            draft, parent_id = drafts[item.todo_id], item.parent.todo_id if item.parent else 0
            copy_aspects(item.record, draft, aspects, self._user)
            if "blockers" in aspects:
                draft.blocked_by = trashed.keys() & {each.todo_id for each in item.blockers}
            if "place" in aspects and parent_id in trashed and not trashed[parent_id]:
                moves[draft] = TodoPatch.model_construct(parent=parent_id)
            elif "place" in aspects:
                list_id = places.found[item.record.list]
                moves[draft] = TodoPatch.model_construct(parent=None, list=list_id)
        todos.apply(edit, moves)
        self._remember(wanted, is_new=False)
        return sum(item.batch_id != self._batch.id for item in wanted)

    def _places(self, edit: Edit, needed: Collection[str | None]) -> TargetLists:
        places = TargetLists(edit.access, self._contents.lists)
        places.make(places.missing(needed, used=self._contents.lists), self._batch)
        return places

    def _remember(self, items: Collection[Item], *, is_new: bool) -> None:
        rows = [
            {
                "batch_id": self._batch.id,
                "identity": item.identity,
                "todo_id": item.todo_id,
                "is_new": is_new,
                "marks": item.stored_marks if is_new else item.marks,
            }
            for item in items
        ]
        insert_rows(Imported, rows)

    def _note(self, **counts: object) -> None:
        note_progress(self._batch, 100 * self._done // self._total, **counts)


def _work_in(item: Item) -> int:
    record = item.record
    rows = len(record.occurrences) + len(record.tags) + len(item.blockers)
    if isinstance(record.repeat, Repeat):
        # A series with a count is walked to its end.
        rows += 10 + (parse_rule(record.repeat.rule).count or 0)
    return 1 + rows // 5 + len(record.notes) // 2000


def _homes(edit: Edit, parents: Collection[Item]) -> dict[Item | None, tuple[Todo, int]]:
    """The stored to-do of each that is still in sight, and how deep that lies."""
    if not parents:
        return {}
    here = edit.access.todos_and_trash().filter(id__in=[item.todo_id for item in parents])
    drafts = edit.include(here)
    family = {draft.todo.id: draft.todo for draft in drafts + subtasks.ancestors(edit, drafts)}

    def depth(todo: Todo) -> int:
        return 1 + depth(family[todo.parent_id]) if todo.parent_id else 1

    return {
        item: (family[item.todo_id], depth(family[item.todo_id]))
        for item in parents
        if item.todo_id in family
    }

"""Taking a series' last tick or skip back, and keeping its record true through an undo."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC
from typing import Any, NamedTuple

from django.db.models import Max
from django.utils.translation import gettext as _

from reminders.core.moments import Due, from_iso, spell
from reminders.core.repeating import Course, ZoneMove
from reminders.errors import ConflictError
from reminders.models import Change, ChangeSet, Occurrence
from reminders.models.prepared import columns_of
from reminders.services import snoozes, subtasks
from reminders.services.drafts import Draft, RecordRow, edits_since
from reminders.services.editing import Edit

TICK_FIELDS = frozenset({"due", "repeat", "last_done_at", "done_at"})
State = Occurrence.State

# As in a `Change`: each name with its value before and after.
Fields = dict[str, list[Any]]


class Tick(NamedTuple):
    # The occurrences that it recorded as missed, then the one that it settled.
    rows: list[Occurrence]
    # None if the series has not simply gone on from it.
    fields: Fields | None

    @property
    def change_set(self) -> ChangeSet:
        return self.rows[-1].change_set


def take_back_last(edit: Edit, drafts: Sequence[Draft], *, with_subtasks: bool = True) -> None:
    """Undoes each series' last tick or skip, with what it did to subtasks and to a snooze."""
    found = _last_ticks(edit, drafts).items()
    # One that closed along with its parent keeps the ticks that it had.
    last = {draft: tick for draft, tick in found if draft.todo.is_open or _ended(draft, tick)}
    if not last:
        return
    for draft, tick in last.items():
        if tick.fields is not None and _put_back(draft, tick.fields):
            draft.taken_out = [_columns(row) for row in tick.rows]
        elif draft.todo.is_open:
            raise ConflictError("due", _("This to-do was rescheduled after its last tick."))
    family = subtasks.with_descendants(edit, list(last)) if with_subtasks else []
    below = {draft: last[top].change_set.id for draft, top in family if draft is not top}
    for draft, edits in edits_since(below).items():
        if edits and edits[0].change_set_id == below[draft]:
            _put_back(draft, _of_a_tick(edits[0].fields))
    snoozes.restore(edit, below | {draft: tick.change_set.id for draft, tick in last.items()})


def reverse_records(change_set_id: int, changes: Mapping[Draft, Change]) -> None:
    """For an undo: takes out what these changes recorded, and puts in what they took out."""
    if not changes:
        return
    ticked = defaultdict(list)
    ids = [draft.todo.id for draft in changes]
    for row in Occurrence.objects.filter(change_set=change_set_id, todo__in=ids).order_by("id"):
        ticked[row.todo_id].append(_columns(row))
    for draft, change in changes.items():
        draft.put_in, restored = change.record or ([], [])
        draft.taken_out = restored + ticked[draft.todo.id]
    # An imported tick's change set is pruned once no row names it.
    returning = [each for draft in changes for each in draft.put_in]
    named = ChangeSet.objects.filter(id__in={each["change_set_id"] for each in returning})
    kept = set(named.values_list("id", flat=True))
    for each in returning:
        if each["change_set_id"] not in kept:
            each["change_set_id"] = change_set_id


def _last_ticks(edit: Edit, drafts: Sequence[Draft]) -> dict[Draft, Tick]:
    if not drafts:
        return {}
    by_id = {draft.todo.id: draft for draft in drafts}
    record = Occurrence.objects.filter(todo__in=by_id)
    newest = record.exclude(state=State.MISSED).values("todo").annotate(last=Max("id"))
    last = {
        row.todo_id: row
        for row in record.filter(id__in=newest.values("last")).select_related("change_set")
    }
    if not last:
        return {}
    change_set_ids = {row.change_set_id for row in last.values()}
    missed: dict[int, list[Occurrence]] = defaultdict(list)
    for row in record.filter(change_set__in=change_set_ids).order_by("id"):
        tick = last.get(row.todo_id)
        if tick and row.change_set_id == tick.change_set_id and row.id < tick.id:
            missed[row.todo_id].append(row)
            if row.state != State.MISSED:
                missed[row.todo_id].clear()  # An import may put several ticks in one change set.
    since = edits_since({by_id[todo_id]: row.change_set_id for todo_id, row in last.items()})
    return {
        draft: _tick(edit, draft, [*missed[draft.todo.id], last[draft.todo.id]], edits)
        for draft, edits in since.items()
    }


def _tick(edit: Edit, draft: Draft, rows: list[Occurrence], since: Sequence[Change]) -> Tick:
    if since and since[0].change_set_id == rows[-1].change_set_id:
        return Tick(rows, _on_present_clocks(since[0].fields, since[1:]))
    dues = _on_present_clocks({"due": [rows[0].due, rows[-1].due]}, since)["due"]
    return Tick(rows, _worked_out(edit, draft, rows[-1], *map(from_iso, dues)))


def _on_present_clocks(fields: Fields, later: Sequence[Change]) -> Fields:
    """A series that followed its owner to another zone was not rescheduled."""
    fields = {name: fields[name] for name in fields.keys() & TICK_FIELDS}
    for change in later:
        if move := ZoneMove.between(*change.fields.get("repeat", (None, None))):
            for name, carry in (("due", move.due), ("repeat", move.repeat)):
                if name in fields:
                    fields[name] = [carry(value) for value in fields[name]]
    return fields


def _worked_out(
    edit: Edit, draft: Draft, tick: Occurrence, first: Due, settled: Due
) -> Fields | None:
    """For a tick that came with the to-do, as in an import, and so has no change of its own."""
    course, was_done = draft.todo.course(edit.workdays), tick.state == State.DONE
    assert course
    went_on = draft.todo.done_at is None
    spent = max(0, course.repeat.spent - (course.repeat.from_completion and went_on))
    before = Course(first, replace(course.repeat, spent=spent), edit.workdays)
    rest = before.settled(settled, tick.change_set.created if was_done else None)
    if course.repeat.moved_from or course.due != (rest.due if rest else settled):
        return None
    values: dict[str, Any] = {"due": spell(first, UTC), "repeat": before.repeat.as_json()}
    if was_done:
        done = Occurrence.objects.filter(todo=tick.todo_id, state=State.DONE, id__lt=tick.id)
        previous = done.order_by("id").values_list("change_set__created", flat=True).last()
        values["last_done_at"] = previous and previous.isoformat()
    return _of_a_tick({name: [value, draft.before[name]] for name, value in values.items()})


def _ended(draft: Draft, tick: Tick) -> bool:
    """Only the tick that ends a series leaves the due value on its own occurrence."""
    return "done_at" in (tick.fields or ()) or tick.rows[-1].due == draft.before["due"]


def _of_a_tick(fields: Fields) -> Fields:
    return {
        name: pair for name, pair in fields.items() if name in TICK_FIELDS and pair[0] != pair[1]
    }


def _put_back(draft: Draft, fields: Fields) -> bool:
    """Unless one of them has changed since."""
    stands = all(draft.before[name] == after for name, (_before, after) in fields.items())
    for name, (before, _after) in fields.items() if stands else ():
        draft.put_back(name, before)
    return stands


def _columns(row: Occurrence) -> RecordRow:
    return {name: getattr(row, name) for name in columns_of(Occurrence)}

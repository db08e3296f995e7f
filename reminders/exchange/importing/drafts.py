"""Copies a checked record into the draft of a to-do."""

from collections.abc import Collection, Mapping
from datetime import UTC, datetime

from django.utils.translation import gettext as _

from reminders.core.moments import spell
from reminders.core.repeating import Repeat
from reminders.core.text import fold
from reminders.exchange.importing.field_limits import add_to_notes
from reminders.exchange.importing.identities import ASPECTS
from reminders.exchange.records import Record
from reminders.models import ChangeSet, Occurrence, User
from reminders.models.bulk import insert_rows, reserve_ids
from reminders.services.drafts import Draft, new_draft


def draft_of(record: Record, user: User, now: datetime) -> Draft:
    """With all that needs no list and no other to-do."""
    draft = new_draft(user, record.created or now)
    copy_aspects(record, draft, ASPECTS, user)
    todo, mine = draft.todo, draft.mine
    todo.deleted_at = record.deleted_at
    todo.nag_minutes, todo.nag_times = record.nag_minutes, record.nag_times
    mine.following, mine.muted = record.following, record.muted
    mine.snoozed_until = record.snoozed_until
    return draft


def copy_aspects(record: Record, draft: Draft, aspects: Collection[str], user: User) -> None:
    todo = draft.todo
    for name in ("title", "notes", "priority"):
        if name in aspects:
            setattr(todo, name, getattr(record, name))
    if "tags" in aspects:
        draft.tags = list(record.tags)
    if "timing" in aspects:
        todo.set_due(record.due, record.timezone or user.timezone)
        todo.repeat = record.repeat.as_json() if isinstance(record.repeat, Repeat) else None
        todo.paused, todo.last_done_at = record.paused, record.last_done_at
    if "done" in aspects:
        todo.done_at = record.done_at
    if "remind" in aspects:
        draft.mine.rules = record.remind


def copy_people(record: Record, draft: Draft, members: Mapping[str, int]) -> None:
    """Someone who is not on the list is only named in the notes."""
    todo = draft.todo
    if record.assignee:
        todo.assignee_id = members.get(fold(record.assignee))
        if todo.assignee_id is None:
            add_to_notes(record, _("Assignee"), record.assignee)
    if record.escalate_to and record.escalate_minutes:
        todo.escalate_to_id = members.get(fold(record.escalate_to))
        if todo.escalate_to_id is None:
            add_to_notes(record, _("Escalate"), record.escalate_to)
        else:
            todo.escalate_minutes = record.escalate_minutes
    todo.notes = record.notes


def store_occurrences(records: Mapping[int, Record], user: User, now: datetime) -> None:
    """By to-do id. Each has a change set that says when it was recorded, and by nobody else."""
    settled = [(todo_id, each) for todo_id in records for each in records[todo_id].occurrences]
    if not settled:
        return
    ticks = dict.fromkeys((each.recorded, each.user) for _todo_id, each in settled)
    ids = dict(zip(ticks, reserve_ids(ChangeSet, len(ticks)), strict=True))
    change_sets = [
        {
            "id": change_set_id,
            "created": recorded or now,
            "user_id": user.id if fold(name or "") == user.folded_name else None,
        }
        for (recorded, name), change_set_id in ids.items()
    ]
    insert_rows(ChangeSet, change_sets)
    rows = [
        {
            "todo_id": todo_id,
            "change_set_id": ids[each.recorded, each.user],
            "due": spell(each.due, UTC),
            "state": each.state,
        }
        for todo_id, each in settled
    ]
    insert_rows(Occurrence, rows)

"""The one way that to-dos are written.

A service opens drafts and changes them. Saving stores what differs, records one change set,
raises versions and updates reminders, in one transaction and a fixed number of queries.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from reminders import events
from reminders.core.moments import spell
from reminders.core.repeating import Workdays
from reminders.core.text import fold
from reminders.models import (
    Change,
    ChangeSet,
    Membership,
    Occurrence,
    Role,
    Tag,
    Todo,
    User,
    Workday,
)
from reminders.models.bulk import among, insert_rows, insert_with_ids, reserve_ids, save_all
from reminders.models.prepared import Prepared, columns_of, given_ids, insert_one
from reminders.services import allowances, dependencies, scheduling
from reminders.services.access import Access, no_such_todo
from reminders.services.drafts import (
    PERSONAL_FIELDS,
    SCHEDULE_FIELDS,
    Draft,
    load_drafts,
    new_draft,
)

Changes = dict[Draft, dict[str, list[Any]]]


class Saved(NamedTuple):
    change_set_id: int
    changes: Changes


_watching: ContextVar[Callable[[Saved], None] | None] = ContextVar("watching", default=None)
_quiet = ContextVar("quiet", default=False)


@contextmanager
def watching(check: Callable[[Sequence[Saved]], None] | None = None) -> Iterator[list[Saved]]:
    """Shows what the code inside saves, whichever services it calls.

    `check` sees the saves so far before the last of them commits, and may raise to stop it.
    """
    saved: list[Saved] = []

    def note(latest: Saved) -> None:
        if check:
            check([*saved, latest])
        saved.append(latest)

    previous = _watching.set(note)
    try:
        yield saved
    finally:
        _watching.reset(previous)


def watched_anywhere(user: User) -> User:
    """A copy whose saves the present watcher sees even on a thread that inherits no context."""
    watched = copy(user)
    vars(watched)["watcher"] = _watching.get()
    return watched


@contextmanager
def quietly() -> Iterator[None]:
    """Whatever the code inside saves, nobody is told that a to-do was assigned or unblocked."""
    previous = _quiet.set(True)
    try:
        yield
    finally:
        _quiet.reset(previous)


@contextmanager
def editing(user: User, now: datetime) -> Iterator["Edit"]:
    with transaction.atomic():
        edit = Edit(Access.locked(user), now)
        yield edit
        edit.save()


class Edit:
    def __init__(self, access: Access, now: datetime) -> None:
        self.access = access
        self.user = access.user
        self.now = now
        self._stored: dict[int, Draft] = {}
        self._new: list[Draft] = []

    @cached_property
    def workdays(self) -> Workdays:
        return Workday.overrides()

    def open(
        self, ids: Collection[int], role: Role, *, field: str = "id", trash: bool = False
    ) -> list[Draft]:
        """Drafts of to-dos on whose lists the person has at least `role`, in the order asked."""
        if unopened := set(ids) - self._stored.keys():
            found = (Todo.from_db("default", columns_of(Todo), row) for row in _todos(ids=unopened))
            self.include(todo for todo in found if todo.list_id in self.access.roles)
        drafts = []
        for todo_id in dict.fromkeys(ids):
            draft = self._stored.get(todo_id)
            if draft is None or bool(draft.before["deleted_at"]) != trash:
                raise no_such_todo(field)
            self.access.require(draft.before["list"], role)
            drafts.append(draft)
        return drafts

    def include(self, todos: Iterable[Todo]) -> list[Draft]:
        """Drafts of to-dos that a permitted change carries along, such as subtasks."""
        found = list(todos)
        for draft in load_drafts(
            (each for each in found if each.id not in self._stored), self.user
        ):
            self._stored[draft.todo.id] = draft
        return [self._stored[todo.id] for todo in found]

    def add(self) -> Draft:
        draft = new_draft(self.user, self.now)
        draft.todo.list_id = self.access.inbox_id
        self._new.append(draft)
        return draft

    def add_numbered(self, drafts: Sequence[Draft]) -> None:
        """Takes new drafts and gives them their ids at once, so that they can name each other."""
        _number(drafts)
        self._new += drafts

    def save(self) -> None:
        drafts = [*self._stored.values(), *self._new]
        changes = {draft: fields for draft in drafts if (fields := draft.changes())}
        if changes:
            self._store_todos(changes)
            self._store_tags(changes)
            self._store_dependencies(changes)
            self._remind(changes)
            self._record(changes)
            self._announce(changes)
        self._stored, self._new = {}, []

    def _store_todos(self, changes: Changes) -> None:
        for draft in changes:
            draft.todo.version += 1
            draft.todo.search_text = draft.search_text()
        save_all(Todo, (draft.todo for draft in changes if not draft.is_new))
        _number([draft for draft in self._new if not draft.todo.id])
        if self._new:
            allowances.admit_todos(self.user, len(self._new), self._new[-1].todo.id)
        insert_with_ids(Todo, [draft.todo for draft in self._new])

    def _store_tags(self, changes: Changes) -> None:
        drafts = _changing(changes, "tags", "list", "done_at", "deleted_at")
        if had_some := [draft.todo.id for draft in drafts if draft.before["tags"]]:
            Tag.objects.filter(todo__in=had_some).delete()
        rows = [
            {
                "todo_id": draft.todo.id,
                "name": name,
                "folded": fold(name),
                "open_on": draft.todo.list_id if draft.todo.is_open else None,
            }
            for draft in drafts
            for name in draft.tags
        ]
        insert_rows(Tag, rows)

    def _store_dependencies(self, changes: Changes) -> None:
        drafts = _changing(changes, "blocked_by")
        had_some = [draft.todo.id for draft in drafts if draft.before["blocked_by"]]
        dependencies.replace({draft.todo.id: draft.blocked_by for draft in drafts}, had_some)

    def _remind(self, changes: Changes) -> None:
        finished = [d.todo.id for d in _changing(changes, "done_at") if d.todo.done_at]
        unblocked = dependencies.freed_by(finished) if finished and not _quiet.get() else []
        ticked = {
            draft.todo.id
            for draft in changes
            if draft.was_ticked and not (draft.todo.repeat or {}).get("from_completion")
        }
        cut_short = scheduling.refresh(
            [draft.todo for draft in changes],
            self.now,
            by=self.user.id,
            moved={
                draft.todo.id
                for draft, fields in changes.items()
                if fields.keys() & SCHEDULE_FIELDS and not (draft.left_zone or draft.is_new)
            }
            - ticked,
            ticked=ticked,
            left_zones={draft.todo.id: draft.left_zone for draft in changes if draft.left_zone},
            chosen={
                (draft.todo.id, self.user.id): draft.mine
                for draft, fields in changes.items()
                if PERSONAL_FIELDS & fields.keys()
            },
            still_snoozed={(d.todo.id, self.user.id) for d in changes if d.keeps_snooze},
        )
        # Recorded with the move or tick that ended them, so that taking it back restores them.
        for draft, fields in changes.items() if cut_short else ():
            if until := cut_short.get((draft.todo.id, self.user.id)):
                fields["snoozed_until"] = [spell(until, UTC), None]
        assigned = [d.todo for d in _changing(changes, "assignee") if d.todo.assignee_id]
        if assigned and not _quiet.get():
            scheduling.tell_assigned(assigned, self.user, self.now)
        if unblocked:
            scheduling.tell_unblocked(unblocked, self.user, self.now)

    def _record(self, changes: Changes) -> None:
        change_set_id = insert_one(ChangeSet(user_id=self.user.id, created=self.now))
        rows = [
            {
                "change_set_id": change_set_id,
                "todo_id": draft.todo.id,
                "version": draft.todo.version,
                "fields": fields,
                "record": [draft.taken_out, draft.put_in]
                if draft.taken_out or draft.put_in
                else None,
            }
            for draft, fields in changes.items()
        ]
        insert_rows(Change, rows)
        _store_records(changes, change_set_id)
        if watcher := _watching.get() or vars(self.user).get("watcher"):
            watcher(Saved(change_set_id, changes))

    def _announce(self, changes: Changes) -> None:
        lists = {draft.todo.list_id for draft in changes} | {d.before["list"] for d in changes}
        tell_members(lists - {None})


def tell_members(list_ids: Collection[int]) -> None:
    """Has their open pages fetch again."""
    events.publish([user_id for (user_id,) in _members_of(lists=list_ids)])


@Prepared
def _members_of() -> QuerySet[Any, Any]:
    return Membership.objects.filter(list__in=given_ids("lists")).values_list("user")


@Prepared
def _todos() -> QuerySet[Any, Any]:
    return Todo.objects.filter(id__in=given_ids("ids")).values_list(*columns_of(Todo))


def _store_records(drafts: Collection[Draft], change_set_id: int) -> None:
    # A row to put in may be there already, if a page sends the same undo twice.
    if ids := [row["id"] for draft in drafts for row in (*draft.taken_out, *draft.put_in)]:
        Occurrence.objects.filter(id__in=among(ids)).delete()
    insert_rows(Occurrence, [row for draft in drafts for row in draft.put_in])
    settled = [
        {
            "change_set_id": change_set_id,
            "todo_id": draft.todo.id,
            "due": spell(due, UTC),
            "state": state,
        }
        for draft in drafts
        for due, state in draft.settled
    ]
    insert_rows(Occurrence, settled)


def _number(drafts: Sequence[Draft]) -> None:
    for draft, todo_id in zip(drafts, reserve_ids(Todo, len(drafts)), strict=True):
        draft.todo.id = todo_id


def _changing(changes: Changes, *names: str) -> list[Draft]:
    return [draft for draft, fields in changes.items() if not fields.keys().isdisjoint(names)]

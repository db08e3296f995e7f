"""A to-do being changed: its row, what hangs off it, and how it looked before."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import QuerySet

from reminders.core.moments import Due, from_iso, spell
from reminders.core.text import fold
from reminders.core.timing import RemindRule
from reminders.models import Change, Dependency, Occurrence, Reminder, Todo, User
from reminders.models.bulk import among, blank
from reminders.models.prepared import Prepared, given_ids
from reminders.services import todo_rows

# In a to-do's history these are shown only to the person who set them.
PERSONAL_FIELDS = frozenset({"remind", "following", "muted", "snoozed_until"})
TIME_FIELDS = frozenset({"due", "done_at", "last_done_at", "deleted_at", "snoozed_until"})
SCHEDULE_FIELDS = frozenset({"due", "repeat"})

# The columns of an `Occurrence`.
RecordRow = dict[str, Any]


@dataclass
class Choices:
    """One person's own settings for one to-do."""

    rules: list[RemindRule] | None = None
    following: bool = False
    muted: bool = False
    snoozed_until: datetime | None = None


@dataclass(eq=False)
class Draft:
    todo: Todo
    tags: list[str] = field(default_factory=list)
    blocked_by: set[int] = field(default_factory=set)
    mine: Choices = field(default_factory=Choices)
    before: Mapping[str, Any] = field(default_factory=dict)
    # Occurrences that this edit settles, each with its `Occurrence.State`.
    settled: list[tuple[Due, str]] = field(default_factory=list)
    # Rows of the series' record that this edit takes out, and earlier ones that it puts in again.
    taken_out: Sequence[RecordRow] = ()
    put_in: Sequence[RecordRow] = ()
    # Set when a series follows its owner, so that its reminders keep their wall-clock times.
    left_zone: ZoneInfo | None = None
    # Set when an earlier due value comes back, which does not end the person's own snooze.
    keeps_snooze: bool = False

    @property
    def is_new(self) -> bool:
        return self.before["list"] is None

    @property
    def was_ticked(self) -> bool:
        """Whether this edit finishes or skips an occurrence."""
        return bool(self.settled) and self.settled[-1][1] != Occurrence.State.MISSED

    def snapshot(self) -> dict[str, Any]:
        """Everything that history records, as JSON."""
        todo = self.todo
        return {
            "title": todo.title,
            "notes": todo.notes,
            "list": todo.list_id,
            "tags": list(self.tags),
            "priority": todo.priority,
            "due": spell(todo.due, UTC),
            "repeat": todo.repeat,
            "paused": todo.paused,
            "last_done_at": todo.last_done_at and todo.last_done_at.isoformat(),
            "parent": todo.parent_id,
            "blocked_by": sorted(self.blocked_by),
            "assignee": todo.assignee_id,
            "nag_minutes": todo.nag_minutes,
            "nag_times": todo.nag_times,
            "escalate": todo.escalate_to_id
            and {"user": todo.escalate_to_id, "after_minutes": todo.escalate_minutes},
            "done_at": todo.done_at and todo.done_at.isoformat(),
            "deleted_at": todo.deleted_at and todo.deleted_at.isoformat(),
            "remind": self.mine.rules,
            "following": self.mine.following,
            "muted": self.mine.muted,
            "snoozed_until": spell(self.mine.snoozed_until, UTC),
        }

    def changes(self) -> dict[str, list[Any]]:
        return {
            name: [self.before[name], value]
            for name, value in self.snapshot().items()
            if value != self.before[name]
        }

    def put_back(self, name: str, value: Any) -> None:
        """The reverse of `snapshot`, for a field that needs no checking."""
        if name in TIME_FIELDS and value:
            value = from_iso(value)
        if name == "due":
            self.todo.set_due(value, self.todo.timezone)
        elif name in PERSONAL_FIELDS:
            setattr(self.mine, "rules" if name == "remind" else name, value)
        else:
            setattr(self.todo, name, value)

    def search_text(self) -> str:
        return fold("\n".join([self.todo.title, self.todo.notes, *self.tags]))


def new_draft(creator: User, now: datetime) -> Draft:
    """On no list yet."""
    todo = blank(Todo, creator_id=creator.id, timezone=creator.timezone, created=now)
    return Draft(todo, before=_nothing_yet())


@cache
def _nothing_yet() -> Mapping[str, Any]:
    return Draft(Todo()).snapshot()


def load_drafts(todos: Iterable[Todo], user: User) -> list[Draft]:
    drafts = {todo.id: Draft(todo) for todo in todos}
    if not drafts:
        return []
    for todo_id, names in todo_rows.tags(list(drafts)).items():
        drafts[todo_id].tags = names
    for todo_id, blocker_id in _blockers(ids=drafts):
        drafts[todo_id].blocked_by.add(blocker_id)
    for todo_id, user_id, *choices in _choices(ids=drafts):
        # Picked out here: given the person, SQLite may walk all of their reminders instead.
        if user_id == user.id:
            drafts[todo_id].mine = Choices(*choices)
    for draft in drafts.values():
        draft.before = draft.snapshot()
    return list(drafts.values())


def edits_since(change_set_ids: Mapping[Draft, int]) -> dict[Draft, list[Change]]:
    """Of each to-do, from that change set on: oldest first, and without the one that made it."""
    if not change_set_ids:
        return {}
    by_id = {draft.todo.id: draft for draft in change_set_ids}
    changes = Change.objects.filter(
        todo__in=among(by_id), change_set__gte=min(change_set_ids.values()), version__gt=1
    )
    found: dict[Draft, list[Change]] = {draft: [] for draft in change_set_ids}
    for change in changes.select_related("change_set").order_by("version"):
        draft = by_id[change.todo_id]
        if change.change_set_id >= change_set_ids[draft]:
            found[draft].append(change)
    return found


@Prepared
def _blockers() -> QuerySet[Any, Any]:
    return Dependency.objects.filter(todo__in=given_ids("ids")).values_list("todo", "blocker")


@Prepared
def _choices() -> QuerySet[Any, Any]:
    rows = Reminder.objects.filter(todo__in=given_ids("ids"), kind=Reminder.Kind.DEADLINE)
    return rows.values_list("todo", "user", "rules", "following", "muted", "snoozed_until")

"""Knows a to-do again when its file, or a later one, is imported, and what changed in it."""

import struct
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import NamedTuple
from zlib import crc32

from reminders.exchange.records import OWN_KEY, Record, own_key
from reminders.models import User
from reminders.models.bulk import among
from reminders.models.imports import Imported
from reminders.services.access import Access

# What a later file may change, each with the fields of history that count as an edit of it.
ASPECTS = {
    "title": {"title"},
    "notes": {"notes"},
    "tags": {"tags"},
    "priority": {"priority"},
    "timing": {"due", "repeat", "last_done_at", "paused"},
    "done": {"done_at"},
    "remind": {"remind"},
    "place": {"list", "parent"},
    "blockers": {"blocked_by"},
}
MARK = 8
NO_BLOCKERS = "0" * MARK  # The mark of no text.


class Earlier(NamedTuple):
    """What an earlier import made of an identity."""

    todo_id: int | None
    list_id: int | None
    marks: str
    batch_id: int


@dataclass(slots=True, eq=False)
class Item:
    """A record on its way in."""

    record: Record
    # A hash of each aspect, end to end.
    marks: str
    parent: "Item | None" = None
    blockers: "Sequence[Item]" = ()
    depth: int = 1
    identity: int = 0
    # For one known by its title alone: its identity if a namesake from another file is here.
    identity_in_file: int | None = None
    # The to-do that it is here, and that one's marks. Empty until it is known or added.
    todo_id: int = 0
    stored_marks: str | None = None
    # The import that last stored it.
    batch_id: int = 0

    def recall(self, earlier: Earlier) -> None:
        self.todo_id = earlier.todo_id or 0
        self.stored_marks, self.batch_id = earlier.marks, earlier.batch_id

    @property
    def changed(self) -> set[str]:
        stored = self.stored_marks
        if stored is None or stored == self.marks:
            return set()
        return {name for name in ASPECTS if mark(self.marks, name) != mark(stored, name)}


def marks_of(record: Record) -> str:
    """Of the aspects that a record has by itself, whatever the day or the person's language."""
    notes = record.notes
    if record.extras:
        notes = "\n".join(
            [notes, *(text for _label, text in record.extras if isinstance(text, str))]
        )
    timing = record.due_words or f"{record.due!s} {record.repeat} {record.from_completion}"
    return _marks(
        record.title,
        notes,
        "\n".join(record.tags),
        str(record.priority),
        f"{timing} {record.paused} {len(record.occurrences) + len(record.excluded)}",
        str(record.done),
        str(record.remind),
    )


def mark(marks: str, aspect: str) -> str:
    start = list(ASPECTS).index(aspect) * MARK
    return marks[start : start + MARK]


def identity_of(*parts: object) -> int:
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=8).digest(), signed=True)


class Namer:
    """Gives items their identities, parents first."""

    def __init__(self, user: User) -> None:
        self._user_id = user.id
        self._seen: dict[int, int] = {}

    def name(self, item: Item, file: str) -> None:
        record, above = item.record, item.parent and item.parent.identity
        lasting_key = record.key if OWN_KEY.fullmatch(record.key or "") else record.lasting_key
        if lasting_key:
            identity = identity_of(self._user_id, lasting_key)
        else:
            origin = record.created.timestamp() if record.created else record.list
            identity = identity_of(self._user_id, origin, above, record.title)
        twins = self._seen[identity] = self._seen.get(identity, -1) + 1
        item.identity = identity_of(identity, twins) if twins else identity
        # A file that is a list is in the identity already, whatever zip it came in.
        if not (lasting_key or record.created or record.list == file):
            item.identity_in_file = identity_of(item.identity, file)
        blockers = sorted(each.record.title for each in item.blockers) if item.blockers else ()
        item.marks += _marks(f"{record.list} {above}", "\n".join(blockers))


def find_earlier(identities: Collection[int]) -> dict[int, Earlier]:
    if not identities:
        return {}
    rows = Imported.objects.filter(identity__in=among(identities))
    # The newest wins. Asked for that order, SQLite may walk the whole table.
    in_order = sorted(rows.values_list("id", "identity", "todo", "list", "marks", "batch"))
    return {row[1]: Earlier(*row[2:]) for row in in_order}


def recognise(access: Access, items: Sequence[Item], namesakes: Collection[int]) -> None:
    """Fills in which items are here already. `namesakes` are imports of a file of this name."""
    earlier = find_earlier([item.identity for item in items])
    # "Pay rent" with another date or notes is a change in one file, but in two it is two to-dos.
    strangers = [
        item
        for item in items
        if item.identity_in_file and (found := earlier.get(item.identity))
        if found.batch_id not in namesakes
        if any(mark(found.marks, each) != mark(item.marks, each) for each in ("timing", "notes"))
    ]
    for item in strangers:
        item.identity, item.identity_in_file = item.identity_in_file or 0, None
    earlier |= find_earlier([item.identity for item in strangers])
    for item in items:
        if found := earlier.get(item.identity):
            item.recall(found)
    _recognise_own(access, [item for item in items if not item.todo_id])


def _recognise_own(access: Access, items: Sequence[Item]) -> None:
    """What was exported from here is never newer than what is here, so it changes nothing."""
    by_id = {
        int(own[1]): item for item in items if (own := OWN_KEY.fullmatch(item.record.key or ""))
    }
    here = access.todos_and_trash().filter(id__in=among(by_id))
    for todo_id, created in here.values_list("id", "created"):
        item = by_id[todo_id]
        if item.record.key == own_key(todo_id, created):
            item.todo_id, item.stored_marks = todo_id, item.marks


def _marks(*texts: str) -> str:
    sums = [crc32(text.encode("utf-8", "replace")) if text else 0 for text in texts]
    return struct.pack(f">{len(sums)}I", *sums).hex()

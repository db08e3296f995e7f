"""Joins records to their parents and blockers, and leaves out links that cannot hold."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from reminders.core import limits
from reminders.exchange.importing.field_limits import add_to_notes
from reminders.exchange.importing.identities import Item


def arranged(items: list[Item]) -> list[Item]:
    """In the order of their lists, but with each parent before its subtasks."""
    by_key = {item.record.key: item for item in reversed(items) if item.record.key}
    for item in items:
        _join(item, by_key)
    if any(item.record.position is not None for item in items):
        items = sorted(items, key=lambda item: item.record.position or 0)
    ordered = list(_parents_first(items))
    for item in ordered:
        _hang(item)
    _cut_waiting_loops([item for item in items if item.blockers])
    return ordered


def _join(item: Item, by_key: dict[str, Item]) -> None:
    record = item.record
    if record.parent:
        item.parent = by_key.get(record.parent)
        if item.parent is None:
            record.warn(_("Its parent is not in the file, so it stands alone."))
    if record.blocked_by:
        named = dict.fromkeys(record.blocked_by)
        item.blockers = [by_key[key] for key in named if key in by_key][: limits.BLOCKERS]
        if len(item.blockers) < len(named):
            record.warn(_("It waits for a to-do that could not be linked."))


def _parents_first(items: Sequence[Item]) -> Iterator[Item]:
    placed: set[Item] = set()
    waiting: dict[Item, list[Item]] = defaultdict(list)

    def place(first: Item) -> Iterator[Item]:
        stack = [first]
        while stack:
            if (item := stack.pop()) not in placed:
                placed.add(item)
                yield item
                stack += reversed(waiting.pop(item, []))

    for item in items:
        if item.parent is None or item.parent in placed:
            yield from place(item)
        else:
            waiting[item.parent].append(item)
    for item in items:
        if item not in placed:
            top = _in_the_loop_above(item)
            top.parent = None
            top.record.warn(_("A to-do cannot be its own subtask."))
            yield from place(top)


def _in_the_loop_above(item: Item) -> Item:
    seen = set()
    while item.parent and item not in seen:
        seen.add(item)
        item = item.parent
    return item


def _hang(item: Item) -> None:
    """A subtask is on its parent's list, and one that is too deep goes beside its parent."""
    record, parent = item.record, item.parent
    if parent is None:
        return
    if parent.depth == limits.NESTING:
        add_to_notes(record, _("Parent"), parent.record.title)
        record.warn(_("Subtasks can go %(levels)s levels deep.") % {"levels": limits.NESTING})
        item.parent = parent.parent
    item.depth = min(parent.depth + 1, limits.NESTING)
    record.list = parent.record.list
    record.deleted_at = record.deleted_at or parent.record.deleted_at


def _cut_waiting_loops(blocked: Sequence[Item]) -> None:
    """A depth-first walk, which drops each link that leads back into its own path."""
    seen: set[Item] = set()
    for start in (item for item in blocked if item not in seen):
        seen.add(start)
        path = {start: iter(start.blockers)}
        while path:
            item = next(reversed(path))
            blocker = next(path[item], None)
            if blocker is None:
                path.popitem()
            elif blocker in path:
                item.blockers = [each for each in item.blockers if each is not blocker]
                item.record.warn(_("It waits for a to-do that could not be linked."))
            elif blocker not in seen:
                seen.add(blocker)
                path[blocker] = iter(blocker.blockers)

"""Compares what people were promised with what the receiver wrote down."""

from collections import defaultdict
from datetime import datetime
from math import inf

# A message's id begins with the microsecond at which it was fired.
LATER_BITS = 72


def arrivals(entries):
    """By to-do and due time, when the receiver first accepted it."""
    first = {}
    for entry in (each for each in entries if each.accepted):
        for todo_id, due in entry.todos:
            first.setdefault((todo_id, int(datetime.fromisoformat(due).timestamp())), entry.at)
    return first


def lost(promises, entries):
    arrived = arrivals(entries)
    return [
        todo_id
        for todo_id, each in promises.items()
        if not (each.finished_by or each.perhaps_finished)
        if (todo_id, each.due) not in arrived and (todo_id, each.perhaps_due) not in arrived
    ]


def under_two_ids(entries):
    """Whether from two notifications for one firing, or from a repeat that changed its id."""
    ids = defaultdict(set)
    for entry in entries:
        for todo in entry.todos:
            ids[todo].add(entry.message_id)
    return [todo_id for (todo_id, _due), seen in ids.items() if len(seen) > 1]


def fired_when_finished(promises, entries):
    return [
        todo_id
        for entry in entries
        for todo_id, _due in entry.todos
        if (finished := promises[todo_id].finished_by)
        and (int(entry.message_id, 16) >> LATER_BITS) / 1e6 > finished
    ]


def wrongs(promises, entries):
    return {
        "lost": lost(promises, entries),
        "under two ids": under_two_ids(entries),
        "fired after it was finished": fired_when_finished(promises, entries),
    }


def worst_wait(promises, entries, began, until):
    """Of calm receivers' reminders that were on their way as a fault began, or fell due after."""
    arrived = arrivals(entries)
    return max(
        (
            at - max(each.due, began)
            for todo_id, each in promises.items()
            if each.mood == "calm" and not each.moved and each.due < until
            if (at := arrived.get((todo_id, each.due), 0)) > began
        ),
        default=inf,
    )

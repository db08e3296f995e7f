"""Our own format, which `own_json` reads back: a to-do to a line, without its default values."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

import orjson

from reminders.exchange.exporting.holdings import Exported, Holdings, settled_occurrences
from reminders.exchange.formats import own_json
from reminders.exchange.records import Settled
from reminders.services import lists, members

# Here an empty list or a zero says something that leaving the field out does not.
KEPT_WHEN_EMPTY = ("remind", "nag_minutes")


def write(holdings: Holdings, now: datetime) -> Iterator[bytes]:
    head = {
        "format": own_json.NAME,
        "version": own_json.VERSION,
        "exported": now,
        "user": holdings.user.username,
        "lists": _lists(holdings),
    }
    yield _dumps(head).removesuffix(b"}") + b',"todos":['
    before, access = b"\n", holdings.access
    for items in filter(None, holdings.batches(access.todos_and_trash(), trash=True)):
        settled = settled_occurrences(items)
        todos = (_todo(item, settled.get(item.row.id, ()), access.inbox_id) for item in items)
        yield before + b",\n".join(map(_dumps, todos))
        before = b",\n"
    yield b"\n]}\n"


def _lists(holdings: Holdings) -> list[dict[str, Any]]:
    on_list = members.of_all_lists(holdings.user)
    return [
        {
            "id": each.id,
            "name": each.name,
            "following": each.following,
            "members": [member.user for member in on_list[int(each.id)]],
        }
        for each in lists.all_of(holdings.user)
        if not each.inbox
    ]


def _todo(item: Exported, settled: Sequence[Settled], inbox_id: int) -> dict[str, Any]:
    row, mine = item.row, item.mine
    fields = {
        "id": item.key,
        "title": row.title,
        "list": row.list_id != inbox_id and str(row.list_id),
        "notes": row.notes,
        "tags": item.tags,
        "priority": row.priority,
        "due": item.due,
        "timezone": row.timezone,
        "repeat": row.repeat,
        "paused": row.paused,
        "last_done_at": row.last_done_at,
        "occurrences": [each._asdict() for each in settled],
        "parent": item.parent,
        "blocked_by": item.blocked_by,
        "created": row.created,
        "done_at": row.done_at,
        "deleted_at": row.deleted_at,
        "assignee": row.assignee__username,
        "escalate_to": row.escalate_to__username,
        "escalate_minutes": row.escalate_minutes,
        "nag_minutes": row.nag_minutes,
        "nag_times": row.nag_times,
        "remind": mine.rules,
        "following": mine.following,
        "muted": mine.muted,
        "snoozed_until": mine.snoozed_until,
    }
    return {
        name: value
        for name, value in fields.items()
        if value or (value is not None and name in KEPT_WHEN_EMPTY)
    }


def _dumps(value: Any) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_UTC_Z)

"""A move or a tick may end a snooze, so taking either back sets the snooze as it was."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from reminders.models import Change
from reminders.models.bulk import among
from reminders.services.drafts import SCHEDULE_FIELDS, Draft
from reminders.services.editing import Edit


def restore(edit: Edit, change_set_ids: Mapping[Draft, int]) -> None:
    """The person's own, on each to-do whose due value has gone back to before that change set."""
    moved = {d.todo.id: d for d in change_set_ids if d.changes().keys() & SCHEDULE_FIELDS}
    if not moved:
        return
    own = Change.objects.filter(
        todo__in=among(moved),
        version__gt=1,
        change_set__gte=min(change_set_ids.values()),
        change_set__user=edit.user,
    )
    as_it_was: dict[int, dict[str, Any]] = defaultdict(dict)
    for change in own.order_by("-version"):
        if change.change_set_id >= change_set_ids[moved[change.todo_id]]:
            as_it_was[change.todo_id] |= {name: pair[0] for name, pair in change.fields.items()}
    for todo_id, draft in moved.items():
        then = {**draft.before, **as_it_was[todo_id]}
        # New reminder times would have ended it too, and it must not silence them.
        if then["remind"] == draft.mine.rules:
            draft.put_back("snoozed_until", then["snoozed_until"])
            draft.keeps_snooze = True

"""A move or a tick may end a snooze, so taking either back sets the snooze as it was."""

from collections.abc import Mapping

from reminders.services.drafts import SCHEDULE_FIELDS, Draft, edits_since
from reminders.services.editing import Edit


def restore(edit: Edit, change_set_ids: Mapping[Draft, int]) -> None:
    """The person's own, on each to-do whose due value has gone back to before that change set."""
    moved = {
        d: first for d, first in change_set_ids.items() if d.changes().keys() & SCHEDULE_FIELDS
    }
    for draft, edits in edits_since(moved).items():
        then = dict(draft.before)
        for change in reversed(edits):
            if change.change_set.user_id == edit.user.id:
                then |= {name: before for name, (before, _after) in change.fields.items()}
        # New reminder times would have ended it too, and it must not silence them.
        if then["remind"] == draft.mine.rules:
            draft.put_back("snoozed_until", then["snoozed_until"])
            draft.keeps_snooze = True

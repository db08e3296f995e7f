"""Starts the wait after which a chosen member is told. Any edit that acts on the to-do ends it."""

from collections.abc import Sequence
from datetime import datetime

from reminders.core.timing import escalation_time
from reminders.engine.claims import DueReminder
from reminders.models import Reminder
from reminders.models.bulk import update_rows


def start(rung: Sequence[DueReminder], now: datetime) -> None:
    """`rung` reached whoever the to-do is for. A wait that is already running keeps its end."""
    if not rung:
        return
    waits = Reminder.objects.filter(id__in=[each.id for each in rung]).values_list(
        "todo", "todo__escalate_to", "todo__escalate_minutes", "user__username"
    )
    wanted = {(row[0], row[1]): row[2:] for row in waits if row[1]}
    kind = Reminder.Kind.ESCALATION
    # An edit makes the row, but it is erased with the account of whoever it last told on.
    Reminder.objects.bulk_create(
        [Reminder(todo_id=key[0], user_id=key[1], kind=kind, following=True) for key in wanted],
        ignore_conflicts=True,
    )
    idle = Reminder.objects.filter(todo__in={key[0] for key in wanted}, kind=kind, fire_at=None)
    rows = []
    free = idle.select_for_update(skip_locked=True, no_key=True)
    for row_id, todo_id, user_id in free.values_list("id", "todo", "user"):
        if (todo_id, user_id) in wanted:
            minutes, sender = wanted[todo_id, user_id]
            fire_at = escalation_time(minutes, now)
            rows.append({"id": row_id, "planned_at": now, "fire_at": fire_at, "sender": sender})
    update_rows(Reminder, rows)

"""Firing 20,000 reminders of 10,000 people, due at once, with two workers."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from django.db import connection

from benchmarks import baseline
from benchmarks.population import arm, populate, sleep_until
from benchmarks.stage import Stage, report
from reminders.engine.claims import earliest_firing
from reminders.models import Firing, Notification

PEOPLE, TODOS_EACH = 10_000, 2
REMINDERS = PEOPLE * TODOS_EACH
ROUNDS = 5

# The same rows with no Python between them: no wording, no grouping, no next firing to work out.
FLOOR = """
    WITH due AS (
        SELECT id, user_id, todo_id, fire_at, gen_random_uuid() AS notification_id
        FROM reminders_reminder WHERE fire_at <= now() AND set_aside IS NULL
        ORDER BY fire_at LIMIT 1000 FOR NO KEY UPDATE SKIP LOCKED
    ), notified AS (
        INSERT INTO reminders_notification
            (id, user_id, kind, text, todo_ids, unlisted, meant_for, created)
        SELECT notification_id, user_id, 'deadline', 'To-do: ' || title,
            jsonb_build_array(todo_id), 0, fire_at, now()
        FROM due JOIN reminders_todo todo ON todo.id = todo_id
        WHERE done_at IS NULL AND deleted_at IS NULL
    ), fired AS (
        INSERT INTO reminders_firing (reminder_id, instant, notification_id)
        SELECT id, fire_at, notification_id FROM due
    )
    UPDATE reminders_reminder SET fire_at = NULL WHERE id = ANY(ARRAY(SELECT id FROM due))
"""


def run(stage: Stage) -> None:
    print(f"\nFiring {REMINDERS:,} reminders of {PEOPLE:,} people, due at once")
    populate(PEOPLE, TODOS_EACH)
    with stage.ours():
        ours = [_rate() for _ in range(ROUNDS)]
    floor = median(_rate(_fire_in_sql) for _ in range(ROUNDS))
    with stage.baseline():
        usual = _rate(baseline.enqueue_due)
    rate = median(ours)
    report("a Celery task per reminder", f"{usual:,.0f}/s")
    report(f"Todo AI ({min(ours):,.0f} to {max(ours):,.0f})", f"{rate:,.0f}/s")
    report("bare SQL", f"{floor:,.0f}/s")
    report("against the baseline", f"{rate / usual:.1f}x", "30x", met=rate >= 30 * usual)
    report("of the floor", f"{rate / floor:.0%}", "40%", met=rate >= 0.4 * floor)


def _rate(start: Callable[[], None] | None = None) -> float:
    due = arm()
    sleep_until(due)
    if start:
        start()
    while earliest_firing().timestamp() <= due:
        time.sleep(0.02)
    seconds = time.time() - due
    if (Firing.objects.count(), Notification.objects.count()) != (REMINDERS, REMINDERS):
        raise RuntimeError("Not every reminder was fired exactly once.")
    return REMINDERS / seconds


def _fire_in_sql() -> None:
    def drain(_: int) -> None:
        with connection.cursor() as cursor:
            while cursor.execute(FLOOR).rowcount:
                pass
        connection.close()

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(drain, range(2)))

"""The Celery tasks. A message only says "there is work now", so it may be lost or repeated."""

import time
from importlib import import_module

from celery import shared_task
from django.conf import settings
from django.db import Error, connection
from django.utils import timezone

from reminders.engine.firing import fire_batch
from reminders.engine.sender import wake_senders
from reminders.models import Reminder
from reminders.services import erasure, pruning, sign_in

# A drain ends after this long, so that a stopping worker need not wait for a backlog.
LONGEST_DRAIN_SECONDS = 2


@shared_task(name="fire-due-reminders")
def fire_due_reminders() -> int:
    """Fires batches until none is due, and says how many reminders that was."""
    deadline = time.monotonic() + LONGEST_DRAIN_SECONDS
    total = 0
    try:
        while time.monotonic() < deadline and (count := fire_batch(timezone.now())):
            total += count
            wake_senders()
    except Error:
        connection.close()
        raise
    return total


@shared_task(name="tidy-up")
def tidy_up() -> bool:
    """Forgets what has expired, and retries reminders that were set aside. True if more is left."""
    now = timezone.now()
    Reminder.objects.filter(set_aside__isnull=False).update(set_aside=None)
    sign_in.forget_old(now)
    import_module(settings.SESSION_ENGINE).SessionStore.clear_expired()
    erasure.finish_pending(now)
    return pruning.prune(now)

"""`todo-ai`, with a clock that the run can move, traps, and an engine that it can break."""

import os
import sys
from datetime import timedelta
from pathlib import Path
from uuid import UUID

from django.utils import timezone

from reminders.core.backoff import next_attempt
from tests.faults.traps import Traps
from todo_ai import cli, startup


def follow_clock(offset_file):
    """The engine reads the time only here, so the machine's own clock can be left alone."""
    real_now = timezone.now
    timezone.now = lambda: real_now() + timedelta(seconds=float(offset_file.read_text()))


def break_the_engine():
    """It gives up after two tries, renumbers each, fires finished to-dos and has no fence."""
    from reminders.engine import claims, messages, results, sender
    from reminders.services import planning

    def gives_up(attempts, *arguments):
        return next_attempt(attempts, *arguments) if attempts < 2 else None

    def renumbered(parcel, now):
        new_id = UUID(int=parcel.notification_id.int + parcel.attempt)
        return messages.compose(parcel._replace(notification_id=new_id), now)

    results.next_attempt, sender.compose = gives_up, renumbered
    results.SAME_ATTEMPT = ("id",)
    planning.silence = lambda row, timing: None
    claims.DueReminder.still_holds = True


if __name__ == "__main__":
    clock_file = Path(os.environ["FAULTS_CLOCK"])
    follow_clock(clock_file)
    startup.set_up_django()
    if (role := sys.argv[1]) in ("worker", "serve"):
        Traps(clock_file.parent, role).wire_into_the_engine()
    if os.environ.get("FAULTS_BROKEN"):
        break_the_engine()
    cli.main()

"""When a failed delivery is tried again."""

from datetime import datetime, timedelta

FIRST_WAIT = timedelta(seconds=3)
LONGEST_WAIT = timedelta(minutes=15)
LONGEST_ASKED_WAIT = timedelta(hours=1)
KEEP_TRYING_FOR = timedelta(days=1)


def next_attempt(
    attempts: int, first_failure: datetime, now: datetime, asked_wait: timedelta | None = None
) -> datetime | None:
    """Doubling waits, or longer if the receiver asked for it. None means give up."""
    if now - first_failure >= KEEP_TRYING_FOR:
        return None
    wait = min(FIRST_WAIT * (1 << min(attempts - 1, 16)), LONGEST_WAIT)
    if asked_wait:
        wait = max(wait, min(asked_wait, LONGEST_ASKED_WAIT))
    return now + wait

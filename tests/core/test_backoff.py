from datetime import UTC, datetime, timedelta
from itertools import pairwise

from reminders.core.backoff import next_attempt

START = datetime(2027, 1, 6, tzinfo=UTC)


def test_waits_grow_to_a_quarter_hour_and_end_after_a_day():
    times = [START]
    while retry := next_attempt(len(times), START, times[-1]):
        times.append(retry)
    waits = [later - earlier for earlier, later in pairwise(times)]
    assert waits == sorted(waits)
    assert (waits[0], waits[-1]) == (timedelta(seconds=3), timedelta(minutes=15))
    assert times[-2] < START + timedelta(days=1) <= times[-1]


def test_a_receiver_cannot_ask_for_more_than_an_hour():
    assert next_attempt(1, START, START, timedelta(days=9)) == START + timedelta(hours=1)

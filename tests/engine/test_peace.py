"""Quiet hours and the pause."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reminders.core.peace import Peace
from reminders.engine import leases

NIGHT = {"start": "22:00", "end": "08:00"}


@pytest.fixture
def sleeper(teammate):
    assert teammate.patch("me/", quiet_hours=NIGHT)["quiet_hours"] == NIGHT
    return teammate


def run(clock, start, end, minutes=30):
    moment = datetime.fromisoformat(f"2027-01-{start}")
    while moment <= datetime.fromisoformat(f"2027-01-{end}"):
        clock.tick(moment.isoformat())
        moment += timedelta(minutes=minutes)


def heard(person):
    return [each["created"][11:16] for each in person.feed()]


def test_an_hourly_todo_is_silent_overnight_and_comes_once(sleeper, clock):
    todo = sleeper.add(due="2027-01-06T21:00", repeat="FREQ=HOURLY")
    run(clock, "06T21:00", "06T21:00")
    assert sleeper.read(todo)["next_reminder"] == "2027-01-07T08:00:00+08:00"
    run(clock, "06T21:30", "07T08:30")
    assert heard(sleeper) == ["21:00", "08:00"]
    assert not sleeper.feed()[-1]["late"]


def test_all_that_was_held_comes_as_one(owner, sleeper, shared, clock):
    clock.set("2027-01-06T22:30")
    todo = owner.add(list=shared, assignee="ben", due="2027-01-06T23:00")
    owner.use("nudge", ids=[todo["id"]])
    owner.add(list=shared, assignee="ben")
    run(clock, "06T22:30", "07T08:00")
    assert [(each["kind"], len(each["todos"])) for each in sleeper.feed()] == [("bundle", 2)]
    assert sleeper.feed()[0]["text"].splitlines()[1:] == [
        "[Urgent] Buy milk, was due yesterday 23:00 (a nudge from ada)",
        "To-do: Buy milk (ada assigned this to you)",
    ]


def test_what_is_let_go_at_the_morning_time_is_in_the_morning_message(sleeper, clock):
    sleeper.patch("me/", morning="07:00")
    sleeper.add("Today", due="2027-01-07")
    sleeper.add("Hourly", due="2027-01-06T23:00", repeat="FREQ=HOURLY")
    run(clock, "06T23:00", "07T08:00", minutes=60)
    assert [(each["kind"], len(each["todos"])) for each in sleeper.feed()] == [("morning", 2)]
    assert heard(sleeper) == ["08:00"]


@pytest.mark.parametrize(
    "fields",
    [
        {"due": "2027-01-06T23:00"},
        {"due": "2027-01-06T23:00", "repeat": "FREQ=DAILY"},
        {"due": "2027-01-07T12:00", "remind": [{"at": "2027-01-06T23:00"}]},
    ],
)
def test_a_time_that_they_set_inside_still_rings_with_its_nags(sleeper, clock, fields):
    todo = sleeper.add(nag_minutes=30, nag_times=2, **fields)
    assert todo["next_reminder"][11:16] == "23:00"
    run(clock, "06T23:00", "07T01:00")
    assert heard(sleeper) == ["23:00", "23:30", "00:00"]


def test_nags_that_run_into_them_wait(sleeper, clock):
    sleeper.add(due="2027-01-06T21:00", nag_minutes=30)
    run(clock, "06T21:00", "07T08:30")
    assert heard(sleeper) == ["21:00", "21:30", "08:00", "08:30"]


def test_a_held_nag_does_not_swallow_a_time_that_they_set(sleeper, clock):
    times = [{"at": "2027-01-06T21:30"}, {"at": "2027-01-07T06:00"}]
    sleeper.add(remind=times, nag_minutes=60, nag_times=1)
    run(clock, "06T21:30", "07T08:00")
    assert heard(sleeper) == ["21:30", "06:00", "07:00"]


def test_the_promise_is_a_later_time_that_rings_before_the_held_one(sleeper, clock):
    times = [{"before_minutes": 0}, {"at": "2027-01-07T06:00"}]
    todo = sleeper.add(due="2027-01-06T23:00", repeat="FREQ=HOURLY", remind=times)
    assert todo["next_reminder"][11:16] == "06:00"
    run(clock, "06T23:00", "07T06:00", minutes=60)
    assert heard(sleeper) == ["06:00"]


@pytest.mark.parametrize(("setter", "when"), [("ben", "23:00"), ("ada", "08:00")])
def test_a_tick_does_not_change_whose_time_it_is(owner, sleeper, shared, setter, when):
    first, other = (sleeper, owner) if setter == "ben" else (owner, sleeper)
    series = {"repeat": "FREQ=DAILY", "repeat_from": "completion"}
    todo = first.add(list=shared, assignee="ben", due="2027-01-06T23:00", **series)
    other.do("complete", todo)
    assert sleeper.read(todo)["next_reminder"][11:16] == when


def test_a_pause_holds_a_retry_and_its_end_lets_it_go(sender, owner, clock, receiver):
    receiver.status, receiver.headers = 429, {"retry-after": "60"}
    owner.webhook(receiver.url)
    owner.add(due="2027-01-06T16:00")
    clock.tick()
    owner.delivery(attempts=1, error="HTTP 429")
    owner.patch("me/", paused_until="2027-01-09")
    assert not leases.due_lanes(datetime(2027, 1, 8, tzinfo=UTC))
    receiver.status = 200
    owner.patch("me/", paused_until=None)
    owner.delivery(state="sent")


def test_what_is_finished_while_held_never_comes(owner, sleeper, shared, clock):
    clock.set("2027-01-06T23:00")
    todo = owner.add(list=shared, assignee="ben", due="2027-01-06T23:00")
    clock.tick()
    owner.do("complete", todo)
    clock.tick("2027-01-07T08:00")
    assert sleeper.feed() == []


def test_turning_them_off_lets_go_at_once(sleeper, clock):
    sleeper.add(due="2027-01-06T23:00", repeat="FREQ=HOURLY")
    clock.tick("2027-01-06T23:00")
    sleeper.patch("me/", quiet_hours=None)
    clock.tick()
    assert heard(sleeper) == ["23:00"]


def test_a_long_failing_retry_does_not_wake_them(sender, sleeper, clock, receiver):
    receiver.status = 500
    sleeper.webhook(receiver.url)
    sleeper.add(due="2027-01-06T21:00")
    clock.tick("2027-01-06T21:00")
    sleeper.delivery(attempts=1, error="HTTP 500")
    receiver.status = 502
    clock.set("2027-01-06T21:59:59")
    sleeper.delivery(attempts=2, error="HTTP 502")
    morning = datetime(2027, 1, 7, tzinfo=UTC)
    assert not leases.due_lanes(morning - timedelta(seconds=1))
    assert leases.due_lanes(morning)


def test_a_pause_holds_everything_until_that_morning(owner, clock):
    assert (
        owner.patch("me/", paused_until="2027-01-09")["paused_until"] == "2027-01-09T09:00:00+08:00"
    )
    todo = owner.add(due="2027-01-06T17:00", nag_minutes=5)
    owner.add(priority=9)
    assert todo["next_reminder"] == "2027-01-09T09:00:00+08:00"
    run(clock, "06T17:00", "09T09:00", minutes=240)
    assert [(each["created"][8:16], len(each["todos"])) for each in owner.feed()] == [
        ("09T09:00", 2)
    ]


@pytest.mark.parametrize(
    "fields",
    [
        {"quiet_hours": {"start": "22:00", "end": "22:00"}},
        {"quiet_hours": {"start": "22:00"}},
        {"paused_until": "2027-01-05"},
        {"nag_minutes": -1},
        {"nag_times": 0},
    ],
)
def test_bad_settings_are_refused(owner, fields):
    assert owner.refused(400, "PATCH", "me/", fields) == fields.keys()


clocks = st.builds(time, st.integers(0, 23), st.sampled_from([0, 30]))


@given(
    start=clocks,
    end=clocks,
    day=st.sampled_from([(3, 13), (11, 6)]),
    minutes=st.integers(0, 48 * 60),
)
def test_a_release_is_never_quiet_even_as_the_clocks_change(start, end, day, minutes):
    peace = Peace(ZoneInfo("America/New_York"), start, end)
    moment = datetime(2027, *day, tzinfo=UTC) + timedelta(minutes=minutes)
    released = peace.release(moment)
    assert moment <= released <= moment + timedelta(hours=25)
    assert peace.release(released) == released

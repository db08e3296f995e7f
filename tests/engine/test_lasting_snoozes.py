"""A snooze is a promise: only a move or a tick ends it, and taking that back restores it."""

import pytest

UNTIL = "2027-01-06T19:00:00+08:00"
OVERDUE = {"due": "2027-01-06T08:00"}
SERIES = OVERDUE | {"repeat": "FREQ=DAILY"}


@pytest.mark.parametrize(
    ("timing", "tool", "arguments"),
    [
        (OVERDUE, "reschedule-todos", {"when": "2027-01-09"}),
        (SERIES, "reschedule-todos", {"when": "2027-01-06T23:00"}),
        (SERIES, "complete-todos", {}),
        (SERIES, "complete-todos", {"mark": "skipped"}),
    ],
)
def test_an_undo_restores_the_snooze_that_was_ended(owner, clock, timing, tool, arguments):
    todo = owner.do("snooze", owner.add(**timing), until=UNTIL)
    owner.use(tool, ids=[todo["id"]], **arguments)
    assert owner.read(todo)["next_reminder"] != UNTIL
    owner.use("undo")
    assert owner.read(todo)["next_reminder"] == UNTIL
    clock.tick(UNTIL)
    assert [each["todos"] for each in owner.feed("deadline")] == [[todo["id"]]]


def test_reopening_a_series_restores_the_snooze(owner):
    todo = owner.do("snooze", owner.add(**SERIES), until=UNTIL)
    assert owner.do("reopen", owner.do("complete", todo))["next_reminder"] == UNTIL


def test_a_teammate_who_reopens_is_not_given_the_snooze(owner, teammate, shared):
    todo = owner.do("snooze", owner.add(list=shared, **SERIES), until=UNTIL)
    assert teammate.do("reopen", owner.do("complete", todo))["next_reminder"] is None


def test_an_undo_that_keeps_a_later_date_leaves_the_snooze_ended(owner):
    todo = owner.do("snooze", owner.add(**OVERDUE), until=UNTIL)
    owner.use("reschedule-todos", ids=[todo["id"]], when="2027-01-09")
    owner.edit(todo, due="2027-01-10T12:00")
    assert owner.use("undo")["data"]["reverted"] == []
    assert owner.read(todo)["next_reminder"] == "2027-01-10T12:00:00+08:00"


@pytest.mark.parametrize("change", [{"timezone": "Asia/Singapore"}, {"morning": "07:00"}])
def test_a_new_clock_keeps_the_snooze_of_a_series_of_dates(owner, change):
    todo = owner.add(due="2027-01-12", repeat="FREQ=DAILY")
    until = owner.do("snooze", todo, until="2027-01-07T06:00")["next_reminder"]
    owner.patch("me/", **change)
    assert owner.read(todo)["next_reminder"] == until


@pytest.fixture(params=["undo", "reopen"])
def take_back(request, owner):
    return lambda todo: owner.use("undo") if request.param == "undo" else owner.do("reopen", todo)


@pytest.mark.parametrize("later", ["2027-01-07T12:00", UNTIL])
def test_a_later_snooze_gives_way_to_the_one_that_was_ended(owner, take_back, later):
    todo = owner.do("snooze", owner.add(**SERIES), until=UNTIL)
    owner.use("complete-todos", ids=[todo["id"]])
    owner.do("snooze", todo, until=later)
    take_back(todo)
    assert owner.read(todo)["next_reminder"] == UNTIL


def test_a_snooze_that_outlasted_a_tick_outlasts_taking_it_back(owner, take_back):
    todo = owner.do("snooze", owner.add(due="2027-01-04T08:00", repeat="FREQ=DAILY"), until=UNTIL)
    owner.use("complete-todos", ids=[todo["id"]], due="2027-01-04")
    take_back(todo)
    assert owner.read(todo)["next_reminder"] == UNTIL


def test_an_ended_snooze_does_not_silence_a_time_set_since(owner, take_back):
    todo = owner.do("snooze", owner.add(**SERIES), until=UNTIL)
    owner.use("complete-todos", ids=[todo["id"]])
    owner.edit(todo, remind=[{"at": "2027-01-06T17:00"}])
    take_back(todo)
    assert owner.read(todo)["next_reminder"] == "2027-01-06T17:00:00+08:00"


def test_a_subtask_gets_its_snooze_back_only_with_its_date(owner, take_back):
    todo = owner.add(**SERIES)
    left, moved = (
        owner.do("snooze", owner.add(parent=todo["id"], **OVERDUE), until=UNTIL) for _ in range(2)
    )
    owner.use("complete-todos", ids=[todo["id"]])
    owner.edit(moved, due="2027-01-06T17:00")
    take_back(todo)
    assert owner.read(left)["next_reminder"] == UNTIL
    assert owner.read(moved)["next_reminder"] == "2027-01-06T17:00:00+08:00"

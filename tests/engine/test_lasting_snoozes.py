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

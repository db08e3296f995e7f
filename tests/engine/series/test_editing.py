"""Moving, editing and pausing a series."""

import pytest

from tests.engine.series.steps import DAILY, record, rings, ticks


def test_a_new_due_value_does_not_restart_the_count(owner):
    todo = owner.add(due="2027-01-07", repeat=f"{DAILY};COUNT=3")
    owner.do("complete", todo)
    owner.edit(todo, due="2027-02-01")
    assert [owner.do("complete", todo)["done"] for _ in range(2)] == [False, True]


@pytest.mark.parametrize(
    ("to", "moved"),
    [
        ("2027-01-14", "14T19:00"),
        ("2027-01-11T08:00", "11T08:00"),
        ("2027-01-12T21:00", "12T21:00"),
    ],
)
def test_moving_one_leaves_the_series(owner, clock, to, moved):
    todo = owner.add(due="2027-01-12T19:00", repeat="FREQ=WEEKLY")
    assert owner.do("move", todo, due=to)["due"][8:16] == moved
    assert [each[8:16] for each in rings(owner, clock, todo, 1)] == [moved]
    assert owner.read(todo)["next_reminder"][8:16] == "19T19:00"
    assert ticks(owner, todo, 1) == ["2027-01-19T19:00:00+08:00"]


def test_one_of_a_series_of_dates_can_be_given_a_time(owner, clock):
    todo = owner.add(due="2027-01-07", repeat=DAILY)
    owner.do("move", todo, due="2027-01-07T15:00")
    assert [each[8:16] for each in rings(owner, clock, todo, 2)] == ["07T15:00", "08T09:00"]
    assert ticks(owner, todo, 1) == ["2027-01-09"]


def test_editing_the_due_value_moves_the_whole_series(owner):
    todo = owner.add(due="2027-01-12T19:00", repeat="FREQ=WEEKLY")
    assert owner.edit(todo, due="2027-01-14T08:00")["repeat_text"] == "every week on Thursday"
    assert ticks(owner, todo, 1) == ["2027-01-21T08:00:00+08:00"]
    assert owner.refused(400, "PATCH", f"todos/{todo['id']}/", {"due": None}) == {"due"}
    assert owner.edit(todo, repeat=None)["due"] == "2027-01-21T08:00:00+08:00"


def test_sending_back_what_was_read_keeps_the_anchor(owner):
    todo = owner.do("complete", owner.add(due="2027-01-31", repeat="FREQ=MONTHLY"))
    same = {name: todo[name] for name in ("due", "repeat", "repeat_from", "repeat_zone", "paused")}
    assert owner.edit(todo, **same) == todo
    assert ticks(owner, todo, 1) == ["2027-03-31"]


def test_a_pause_is_silent_and_misses_nothing(owner, clock):
    todo = owner.add(due="2027-01-07T08:00", repeat=DAILY, priority=9)
    assert owner.edit(todo, paused=True)["next_reminder"] is None
    clock.tick("2027-01-20T12:00")
    assert owner.feed() == owner.titles("view=overdue") == []
    assert owner.edit(todo, paused=False)["due"] == "2027-01-21T08:00:00+08:00"
    owner.do("complete", todo)
    assert record(owner, todo) == [("01-21T08:00", "done")]


def test_an_after_completion_series_rings_again_when_resumed(owner, clock):
    todo = owner.add(
        due="2027-01-07T08:00", repeat="FREQ=MONTHLY", repeat_from="completion", paused=True
    )
    clock.set("2027-01-10T12:00")
    assert owner.edit(todo, paused=False)["next_reminder"][8:16] == "11T08:00"


def test_a_series_that_ended_during_its_pause_is_done(owner, clock):
    todo = owner.add(due="2027-01-07", repeat=f"{DAILY};COUNT=2", paused=True)
    clock.set("2027-01-20T12:00")
    assert owner.edit(todo, paused=False)["done"]


def test_a_new_time_of_day_keeps_the_31st(owner):
    todo = owner.do("complete", owner.add(due="2027-01-31T09:00", repeat="FREQ=MONTHLY"))
    owner.edit(todo, due="2027-02-28T10:00")
    assert ticks(owner, todo, 1) == ["2027-03-31T10:00:00+08:00"]


def test_a_time_that_the_rule_does_not_list_is_kept_for_this_once(owner):
    todo = owner.add(repeat="FREQ=DAILY;BYHOUR=8,20;BYMINUTE=0")
    assert owner.edit(todo, due="2027-01-06T21:00")["next_reminder"][8:16] == "06T21:00"
    assert ticks(owner, todo, 1) == ["2027-01-07T08:00:00+08:00"]


@pytest.mark.parametrize("change", ["move", "pause"])
def test_moving_or_pausing_a_neglected_series_records_what_was_missed(owner, clock, change):
    todo = owner.add(due="2027-01-07T08:00", repeat=DAILY)
    clock.tick("2027-01-09T07:00")
    if change == "move":
        assert owner.do("move", todo, due="2027-01-09T11:00")["next_reminder"][8:16] == "09T11:00"
    else:
        owner.edit(todo, paused=True)
    assert record(owner, todo) == [("01-07T08:00", "missed"), ("01-08T08:00", "missed")]

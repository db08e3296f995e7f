"""Finishing, skipping and reopening occurrences."""

from tests.engine.series.steps import DAILY, record, ticks


def test_a_tick_finishes_the_latest_and_records_the_rest_as_missed(owner, clock):
    todo = owner.add(due="2027-01-07T08:00", repeat=DAILY)
    clock.set("2027-01-09T08:05")
    assert owner.read(todo)["occurrence"] == "2027-01-09T08:00:00+08:00"
    ticked = owner.do("complete", todo)
    assert (ticked["done"], ticked["due"][:13]) == (False, "2027-01-10T08")
    assert ticked["last_done"] == "2027-01-09T08:05:00+08:00"
    assert record(owner, todo) == [
        ("01-07T08:00", "missed"),
        ("01-08T08:00", "missed"),
        ("01-09T08:00", "done"),
    ]


def test_a_tick_that_names_its_occurrence_happens_once(owner, clock):
    todo = owner.add(due="2027-01-07T08:00", repeat=DAILY)
    clock.set("2027-01-09T08:05")
    for meant in ("2027-01-08T08:00", "2027-01-08T08:00", "2027-01-09T08:01", "2027-01-09"):
        assert owner.do("complete", todo, due=meant)["due"] == "2027-01-09T08:00:00+08:00"


def test_a_tick_after_years_of_neglect_is_bounded(owner):
    todo = owner.add(due="2017-01-01T00:00", repeat="FREQ=MINUTELY;INTERVAL=5")
    assert ticks(owner, todo, 1) == ["2027-01-06T16:05:00+08:00"]
    assert record(owner, todo)[-2:] == [("01-06T15:55", "missed"), ("01-06T16:00", "done")]


def test_after_completion_counts_from_the_tick(owner, clock):
    todo = owner.add(due="2027-01-07T08:00", repeat=f"{DAILY};INTERVAL=3", repeat_from="completion")
    assert todo["repeat_text"] == "every 3 days after completion"
    clock.tick("2027-01-15T20:00")
    assert ticks(owner, todo, 1) == ["2027-01-18T08:00:00+08:00"]
    assert owner.do("skip", todo)["due"] == "2027-01-21T08:00:00+08:00"
    assert record(owner, todo) == [("01-07T08:00", "done"), ("01-18T08:00", "skipped")]


def test_skipping_is_not_doing(owner):
    skipped = owner.do("skip", owner.add(due="2027-01-07", repeat="FREQ=WEEKLY"))
    assert (skipped["due"], skipped["last_done"]) == ("2027-01-14", None)
    assert owner.refused(400, "POST", f"todos/{owner.add()['id']}/skip/") == {"repeat"}


def test_subtasks_start_again_and_reopening_takes_the_tick_back(owner):
    todo = owner.add("Review", due="2027-01-08", repeat="FREQ=WEEKLY")
    step = owner.do("complete", owner.add("Collect", parent=todo["id"], due="2027-01-07T17:00"))
    owner.do("complete", todo)
    assert (owner.read(step)["done"], owner.read(step)["due"][:16]) == (False, "2027-01-14T17:00")
    assert owner.do("reopen", todo) == todo | {"version": 3}
    assert owner.read(step) == step | {"version": 4}
    assert record(owner, todo) == []


def test_unticking_an_ended_series_takes_its_last_tick_back(owner):
    todo = owner.add(due="2027-01-07", repeat=f"{DAILY};COUNT=1", done=True)
    owner.edit(todo, done=False)
    assert record(owner, todo) == []

"""Reopening a series and undoing that, whatever else has happened to it."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.engine.series.steps import DAILY, record

TIMING = ("due", "repeat", "done", "last_done")


def timing(todo):
    return {name: todo[name] for name in TIMING}


def whole_record(person, todo):
    return person.get(f"todos/{todo['id']}/occurrences/")["results"]


def handed_over(giver, taker):
    """The giver's only to-do, as the taker has it after an export and an import."""
    exported = b"".join(giver.request("GET", "exports/json/").streaming_content)
    upload = {"file": SimpleUploadedFile("todos.json", exported)}
    assert taker.browser().post("/api/v1/imports/", upload).json()["created"] == 1
    return taker.get("todos/?state=all")["results"][0]


@pytest.mark.parametrize("counts_from", ["due", "completion"])
def test_a_tick_is_taken_back_on_the_clocks_of_a_new_zone(owner, counts_from):
    todo = owner.add(due="2027-01-06T10:00", repeat=DAILY, repeat_from=counts_from)
    owner.do("complete", todo)
    owner.patch("me/", timezone="Asia/Tokyo")
    owner.do("skip", todo)
    owner.patch("me/", timezone="America/New_York")
    assert owner.do("reopen", todo)["due"] == "2027-01-07T10:00:00-05:00"
    reopened = owner.do("reopen", todo)
    assert reopened["due"] == reopened["next_reminder"] == "2027-01-06T10:00:00-05:00"
    assert (reopened["last_done"], record(owner, todo)) == (None, [])


def test_a_moved_occurrence_comes_back_in_the_new_zone(owner):
    todo = owner.add(due="2027-01-07T10:00", repeat="FREQ=WEEKLY")
    owner.do("complete", owner.do("move", todo, due="2027-01-08T12:00"))
    owner.patch("me/", timezone="Europe/London")
    assert owner.do("reopen", todo)["due"] == "2027-01-08T12:00:00+00:00"
    assert owner.do("complete", todo)["due"] == "2027-01-14T10:00:00+00:00"


def test_a_teammates_series_comes_back_at_the_assignees_own_time(owner, teammate, shared):
    teammate.patch("me/", timezone="Asia/Tokyo")
    todo = owner.add(due="2027-01-07T10:00", repeat=DAILY, list=shared, assignee="ben")
    teammate.do("complete", todo)
    teammate.patch("me/", timezone="Europe/London")
    assert teammate.do("reopen", todo)["due"] == "2027-01-07T11:00:00+00:00"


def test_a_new_zone_does_not_hide_that_it_was_rescheduled(owner):
    todo = owner.do("complete", owner.add(due="2027-01-07T10:00", repeat=DAILY))
    owner.edit(todo, due="2027-02-01T10:00")
    owner.patch("me/", timezone="Asia/Tokyo")
    assert owner.refused(409, "POST", f"todos/{todo['id']}/reopen/") == {"due"}


@pytest.mark.parametrize("action", ["complete", "skip"])
@pytest.mark.parametrize(
    "series",
    [
        {"due": "2027-01-04T08:00", "repeat": DAILY},
        {"due": "2027-01-04", "repeat": f"{DAILY};COUNT=2"},
        {"due": "2027-01-06", "repeat": f"{DAILY};COUNT=1"},
        {"due": "2027-01-04", "repeat": f"{DAILY};INTERVAL=3", "repeat_from": "completion"},
        {"due": "2027-01-07", "repeat": DAILY, "repeat_from": "completion"},
    ],
)
def test_undoing_a_reopen_brings_the_record_back(owner, teammate, shared, clock, action, series):
    todo = owner.add(list=shared, **series)
    ticked = timing(teammate.do(action, todo))
    recorded = whole_record(owner, todo)
    clock.skip(hours=2)
    owner.use("complete-todos", ids=[todo["id"]], mark="reopened")
    assert record(owner, todo) == []
    owner.use("undo")
    assert (timing(owner.read(todo)), whole_record(owner, todo)) == (ticked, recorded)
    assert timing(owner.do("reopen", todo)) == timing(todo)
    assert record(owner, todo) == []


def test_a_skip_comes_back_as_whoever_made_it_last(owner, teammate, shared):
    todo = owner.add(due="2027-01-07", repeat=DAILY, list=shared)
    owner.do("reopen", owner.do("skip", todo))
    teammate.do("skip", todo)
    owner.use("complete-todos", ids=[todo["id"]], mark="reopened")
    owner.use("undo")
    assert [(row["state"], row["user"]) for row in whole_record(owner, todo)] == [
        ("skipped", "ben")
    ]


def test_the_record_follows_each_undo_of_an_undo(owner, clock):
    todo = owner.add(due="2027-01-05", repeat=DAILY)
    response = owner.use("complete-todos", ids=[todo["id"]])
    recorded = whole_record(owner, todo)
    for expected in ([], recorded, [], recorded):
        clock.skip(hours=2)
        [undo] = [each for each in response["actions"] if each["tool"] == "undo"]
        response = owner.use("undo", **undo["arguments"])
        assert whole_record(owner, todo) == expected


def test_undoing_an_earlier_date_records_no_skip(owner):
    todo = owner.do("complete", owner.add(due="2027-01-07", repeat=DAILY))
    owner.use("reschedule-todos", ids=[todo["id"]], when="2027-01-07", whole_series=True)
    owner.use("undo")
    assert (owner.read(todo)["due"], record(owner, todo)) == ("2027-01-08", [("01-07", "done")])


@pytest.mark.parametrize("rule", [DAILY, f"{DAILY};COUNT=1"])
def test_a_series_that_was_added_as_done_keeps_its_date_and_rule(owner, rule):
    todo = owner.add(due="2027-01-07", repeat=rule, done=True)
    expected = {"due": "2027-01-07", "repeat": rule, "done": False, "last_done": None}
    assert (timing(owner.do("reopen", todo)), record(owner, todo)) == (expected, [])


@pytest.mark.parametrize("counts_from", ["due", "completion"])
def test_an_imported_tick_is_taken_back_whole(owner, outsider, clock, counts_from):
    todo = owner.add(due="2027-01-04T08:00", repeat=DAILY, repeat_from=counts_from)
    once, recorded = timing(owner.do("complete", todo)), record(owner, todo)
    clock.skip(days=3)
    twice = timing(owner.do("complete", todo))
    theirs = handed_over(owner, outsider)
    outsider.use("complete-todos", ids=[theirs["id"]], mark="reopened")
    assert (timing(outsider.read(theirs)), record(outsider, theirs)) == (once, recorded)
    outsider.use("undo")
    assert (timing(outsider.read(theirs)), record(outsider, theirs)) == (twice, record(owner, todo))


def test_an_imported_series_that_was_moved_since_keeps_its_record(owner, outsider):
    todo = owner.do("complete", owner.add(due="2027-01-07", repeat=DAILY))
    owner.do("move", todo, due="2027-02-01")
    theirs = handed_over(owner, outsider)
    assert outsider.refused(409, "POST", f"todos/{theirs['id']}/reopen/") == {"due"}
    assert record(outsider, theirs) == [("01-07", "done")]


def test_an_undo_keeps_a_skip_that_was_made_again_since(owner, teammate, shared):
    todo = owner.add(due="2027-01-07", repeat=DAILY, list=shared)
    owner.use("complete-todos", ids=[todo["id"]], mark="skipped")
    teammate.do("skip", teammate.do("reopen", todo))
    assert owner.use("undo")["data"]["kept"] == [todo["id"]]
    assert (owner.read(todo)["due"], record(owner, todo)) == ("2027-01-08", [("01-07", "skipped")])
    assert owner.do("reopen", todo)["due"] == "2027-01-07"


@pytest.mark.parametrize("way", ["reopen", "add"])
def test_an_open_subtask_takes_back_the_tick_that_ended_its_series(owner, way):
    series = owner.add("Course", due="2027-01-07", repeat=f"{DAILY};COUNT=1")
    owner.add("Enrol", parent=series["id"])
    essay = owner.add("Essay", parent=series["id"])
    owner.do("complete", series)
    if way == "reopen":
        owner.do("reopen", essay)
    else:
        owner.add("Essay", parent=series["id"])
    assert (owner.titles(), record(owner, series)) == (["Course", "Essay"], [])
    owner.do("complete", series)
    assert record(owner, series) == [("01-07", "done")]


def test_a_series_that_closed_with_its_parent_reopens_with_its_ticks(owner):
    parent = owner.add("Garden")
    series = owner.do("complete", owner.add(due="2027-01-07", repeat=DAILY, parent=parent["id"]))
    owner.do("complete", parent)
    assert timing(owner.do("reopen", series)) == timing(series)
    assert record(owner, series) == [("01-07", "done")]

"""The other dates of a repeating to-do: those to come, and those that were ticked."""

import re

import pytest

from reminders.core import limits
from tests.pages.using import Tab
from todo_ai.web import boards


def by_day(page):
    """The titles under each day that has any. One that cannot be ticked or moved has a star."""
    days = re.findall(r'(?:<td|<section[^>]*) data-day="(.*?)"(.*?)</(?:td|section)>', page, re.S)
    rows = {
        day[5:]: re.findall('<li (.*?)>.*?class="title".*?>(.*?)</a>', cell, re.S)
        for day, cell in days
    }
    return {
        day: [
            re.sub("<.*>", "", title, flags=re.S).strip() + "*" * ("data-id" not in row)
            for row, title in found
        ]
        for day, found in rows.items()
        if found
    }


def test_upcoming_shows_each_day_that_a_series_comes_round(owner):
    owner.add("gym", due="2027-01-05T18:00", repeat="FREQ=WEEKLY;BYDAY=TU,FR")
    owner.add("lunch", due="2027-01-08T12:00")
    owner.add("bins", due="2027-01-08")
    owner.add("pills", due="2027-01-10T20:00", repeat="FREQ=HOURLY;INTERVAL=8;COUNT=5")
    assert by_day(Tab(owner).get("/upcoming/")) == {
        "01-08": ["lunch", "gym*", "bins"],
        "01-10": ["pills"],
        "01-11": ["pills*"],
        "01-12": ["pills*", "gym*"],
    }


def test_the_calendar_shows_them_from_today_on_the_readers_days(owner, teammate, shared, outsider):
    owner.add("call", list=shared, due="2027-01-01T08:00", repeat="FREQ=WEEKLY")
    teammate.patch("me/", timezone="Pacific/Honolulu")
    later = {day: ["call*"] for day in ("01-07", "01-14", "01-21", "01-28")}
    assert by_day(Tab(teammate).get("/calendar/")) == {"12-31": ["call"]} | later
    assert min(by_day(Tab(owner).get("/calendar/?from=2030-02-01"))) == "02-01"
    assert by_day(Tab(outsider).get("/calendar/")) == {}


def test_later_occurrences_do_not_push_a_days_own_out_of_the_calendar(owner):
    for title in "abc":
        owner.add(title, due="2027-01-07T08:00", repeat="FREQ=DAILY")
    owner.add("once", due="2027-01-20")
    assert by_day(Tab(owner).get("/calendar/"))["01-20"] == ["a*", "b*", "once"]


@pytest.mark.parametrize(
    "change", [{"paused": True}, {"repeat_from": "completion"}, {"repeat": None}], ids=str
)
def test_nothing_is_foretold_that_is_not_scheduled(owner, change):
    todo, tab = owner.add(due="2027-01-06", repeat="FREQ=DAILY"), Tab(owner)
    assert len(by_day(tab.get("/upcoming/"))) == 7
    owner.edit(todo, **change)
    assert by_day(tab.get("/upcoming/")) == {}


def test_done_has_each_tick_once_and_no_skip(owner, outsider, clock):
    series, tab = owner.add("pills", due="2027-01-06", repeat="FREQ=DAILY;COUNT=3"), Tab(owner)
    tab.post(f"/todos/{series['id']}/complete/")
    assert tab.titles("/done/") == ["pills"]
    assert Tab(outsider).titles("/done/") == []
    tab.undo()
    assert tab.titles("/done/") == []
    for action in ("complete", "skip", "complete"):
        owner.do(action, series)
        clock.skip(minutes=1)
        owner.add(action, done=True)
        clock.skip(days=1)
    assert tab.titles("/done/") == ["complete", "pills", "skip", "complete", "pills"]
    owner.trash(series)
    assert "pills" not in tab.titles("/done/")


def test_done_pages_through_ticks_and_closed_todos_alike(owner, clock, monkeypatch):
    monkeypatch.setattr(boards, "FIRST_ROWS", 2)
    monkeypatch.setattr(limits, "PAGE", 2)
    series = {name: owner.add(name, due="2027-01-06", repeat="FREQ=DAILY") for name in "abcde"}
    expected = []
    for together in ("a", "bbbbbb", "abcde", "x", "e", "ax", "a"):
        clock.skip(minutes=1)
        for name in together:
            if name in series:
                owner.do("complete", series[name])
            else:
                owner.add(name, done=True)
        expected += together
    tab, path, seen = Tab(owner), "/done/?more=done", []
    while path:
        seen += tab.titles(path)
        path = tab.more(path)
    assert seen == expected[::-1]

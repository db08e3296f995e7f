"""A series across daylight saving and changes of zone."""

import pytest

from tests.engine.series.steps import DAILY, rings, ticks


def test_wall_time_holds_over_daylight_saving(owner, clock):
    owner.patch("me/", timezone="America/New_York")
    clock.set("2027-03-13T14:30Z")
    todo = owner.add(due="2027-03-13T09:00", repeat=DAILY)
    assert ticks(owner, todo, 1) == rings(owner, clock, todo, 1) == ["2027-03-14T09:00:00-04:00"]


@pytest.mark.parametrize(
    ("first", "times"),
    [
        ("2027-03-13T02:30", ["13T02:30:00-05:00", "14T03:30:00-04:00", "15T02:30:00-04:00"]),
        ("2027-03-14T02:30", ["14T03:30:00-04:00", "15T02:30:00-04:00"]),
        ("2027-11-06T01:30", ["06T01:30:00-04:00", "07T01:30:00-04:00", "08T01:30:00-05:00"]),
    ],
)
def test_times_that_the_clocks_skip_or_repeat_ring_once(owner, clock, first, times):
    owner.patch("me/", timezone="America/New_York")
    todo = owner.add(due=first, repeat=DAILY)
    assert [each[8:] for each in rings(owner, clock, todo, len(times))] == times


class TestNewZone:
    def travel(self, owner, clock, at, start, end, **fields):
        owner.patch("me/", timezone=start)
        todo = owner.add(due="2027-01-07T10:00", repeat=DAILY, **fields)
        clock.tick(at)
        owner.patch("me/", timezone=end)
        for hour in ("01:00", "01:30", "02:00", "03:00"):
            clock.tick(max(at, f"2027-01-07T{hour}Z"))
        return [each["created"][11:16] for each in owner.feed("deadline")], owner.read(todo)

    def test_it_follows_its_owner(self, owner, clock):
        rung, todo = self.travel(owner, clock, "2027-01-06T09:00Z", "Asia/Tokyo", "Asia/Singapore")
        assert (rung, todo["due"]) == (["10:00"], "2027-01-07T10:00:00+08:00")

    def test_unless_pinned(self, owner, clock):
        pinned = {"repeat_zone": "Asia/Tokyo"}
        rung, _ = self.travel(
            owner, clock, "2027-01-06T09:00Z", "Asia/Tokyo", "Asia/Singapore", **pinned
        )
        assert rung == ["09:00"]

    def test_going_west_after_it_rang_does_not_ring_again(self, owner, clock):
        rung, todo = self.travel(owner, clock, "2027-01-07T01:30Z", "Asia/Tokyo", "Asia/Singapore")
        assert (len(rung), todo["next_reminder"]) == (1, "2027-01-08T10:00:00+08:00")

    def test_going_east_past_its_time_still_rings(self, owner, clock):
        rung, todo = self.travel(owner, clock, "2027-01-07T01:30Z", "Asia/Singapore", "Asia/Tokyo")
        assert (rung, todo["next_reminder"]) == (["10:30"], "2027-01-08T10:00:00+09:00")


def test_a_series_follows_an_assignee_from_another_zone(owner, teammate, shared):
    teammate.patch("me/", timezone="Europe/London")
    todo = owner.add(list=shared, assignee="ben", due="2027-01-07T17:00", repeat=DAILY)
    teammate.patch("me/", timezone="America/New_York")
    assert teammate.read(todo)["next_reminder"] == "2027-01-07T09:00:00-05:00"


def test_a_series_of_dates_does_not_ring_a_day_twice_going_west(owner, clock):
    todo = owner.add(due="2027-01-07", repeat=DAILY)
    clock.tick("2027-01-07T09:00")
    owner.patch("me/", timezone="America/Los_Angeles")
    assert owner.read(todo)["next_reminder"] == "2027-01-08T09:00:00-08:00"

"""Repeating to-dos, from the API to the feed."""

from urllib.parse import urlsplit

import pytest

DAILY = "FREQ=DAILY"


def ticks(person, todo, count):
    """The due value after each of that many ticks."""
    return [person.do("complete", todo)["due"] for _ in range(count)]


def record(person, todo):
    rows = person.get(f"todos/{todo['id']}/occurrences/?limit=200")["results"]
    return [(row["due"][5:16], row["state"]) for row in reversed(rows)]


def rings(person, clock, todo, count):
    """The next firings, each checked to arrive when it was promised."""
    times = []
    for _ in range(count):
        times.append(person.read(todo)["next_reminder"])
        clock.tick(times[-1])
        assert any(todo["id"] in n["todos"] and n["created"] == times[-1] for n in person.feed())
    return times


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


@pytest.mark.parametrize(
    ("due", "repeat", "following"),
    [
        ("2027-01-30", "FREQ=MONTHLY", ["2027-02-28", "2027-03-30", "2027-04-30"]),
        ("2028-02-29", "FREQ=YEARLY", ["2029-02-28", "2030-02-28", "2031-02-28", "2032-02-29"]),
        ("2027-01-08T07:00", "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR", ["2027-01-11T07:00:00+08:00"]),
        ("2027-01-07", "FREQ=WEEKLY;INTERVAL=2;BYDAY=TU", ["2027-01-12", "2027-01-26"]),
        ("2027-09-15", "FREQ=YEARLY;RSCALE=CHINESE", ["2028-10-03", "2029-09-22"]),
    ],
)
def test_ticks_follow_the_anchor(owner, due, repeat, following):
    todo = owner.add(due=due, repeat=repeat)
    assert todo["due"].startswith(due)
    assert ticks(owner, todo, len(following)) == following


def test_with_no_due_value_it_starts_at_its_first_occurrence(owner):
    assert owner.add(repeat="freq=weekly;byday=fr")["due"] == "2027-01-08"
    twice = owner.add(repeat="FREQ=DAILY;BYHOUR=8,20;BYMINUTE=0")
    assert twice["due"] == "2027-01-06T20:00:00+08:00"
    assert ticks(owner, twice, 1) == ["2027-01-07T08:00:00+08:00"]


def test_an_unticked_series_keeps_its_due_and_rings_each_time(owner, clock):
    todo = owner.add("Pills", due="2027-01-07T08:00", repeat=DAILY, remind=[{"before_minutes": 30}])
    assert [each[8:16] for each in rings(owner, clock, todo, 3)] == [
        "07T07:30",
        "08T07:30",
        "09T07:30",
    ]
    assert owner.read(todo)["due"] == todo["due"]
    assert owner.feed("deadline")[-1]["text"] == "To-do: Pills, due today 08:00"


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


def test_three_days_of_downtime_are_one_late_message(owner, clock):
    todo = owner.add("Pills", due="2027-01-06T16:05", repeat=DAILY)
    clock.tick("2027-01-09T16:30")
    [message] = owner.feed("deadline")
    assert message["text"] == "[Urgent] Pills, was due today 16:05 (sent late)"
    assert owner.read(todo)["next_reminder"] == "2027-01-10T16:05:00+08:00"


def test_a_series_of_dates_rings_in_the_morning_message_as_todays(owner, clock):
    todo = owner.add("Water", due="2027-01-07", repeat="FREQ=DAILY;INTERVAL=2")
    assert [each[8:16] for each in rings(owner, clock, todo, 2)] == ["07T09:00", "09T09:00"]
    assert [each["text"].splitlines()[1] for each in owner.feed()] == [
        "To-do: Water, due today"
    ] * 2
    clock.set("2027-01-09T09:30")
    owner.patch("me/", morning="10:00")
    assert owner.read(todo)["next_reminder"][8:16] == "11T10:00"


@pytest.mark.parametrize(
    ("repeat", "fields"),
    [
        (f"{DAILY};COUNT=3", {}),
        (f"{DAILY};UNTIL=20270109", {}),
        ("FREQ=WEEKLY;BYDAY=MO;COUNT=3", {}),
        (f"{DAILY};COUNT=3", {"repeat_from": "completion"}),
    ],
)
def test_a_series_ends(owner, repeat, fields):
    todo = owner.add(due="2027-01-07", repeat=repeat, **fields)
    assert [owner.do("complete", todo)["done"] for _ in range(3)] == [False, False, True]
    assert owner.read(todo)["next_reminder"] is None
    assert not owner.do("reopen", todo)["done"]
    assert len(record(owner, todo)) == 2


def test_a_new_due_value_does_not_restart_the_count(owner):
    todo = owner.add(due="2027-01-07", repeat=f"{DAILY};COUNT=3")
    owner.do("complete", todo)
    owner.edit(todo, due="2027-02-01")
    assert [owner.do("complete", todo)["done"] for _ in range(2)] == [False, True]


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


def test_subtasks_start_again_and_reopening_takes_the_tick_back(owner):
    todo = owner.add("Review", due="2027-01-08", repeat="FREQ=WEEKLY")
    step = owner.do("complete", owner.add("Collect", parent=todo["id"], due="2027-01-07T17:00"))
    owner.do("complete", todo)
    assert (owner.read(step)["done"], owner.read(step)["due"][:16]) == (False, "2027-01-14T17:00")
    assert owner.do("reopen", todo) == todo | {"version": 3}
    assert owner.read(step) == step | {"version": 4}
    assert record(owner, todo) == []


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


def test_statutory_workdays(owner, clock):
    clock.set("2025-04-26T16:00")
    todo = owner.post("todos/", text="每个工作日8:25打卡")
    days = [each[5:16] for each in rings(owner, clock, todo, 5)]
    assert days == [f"{day}T08:25" for day in ("04-27", "04-28", "04-29", "04-30", "05-06")]


def test_an_admins_override_moves_everyones_series(owner, admin, clock):
    clock.set("2029-09-27T12:00")
    todo = owner.add(due="2029-09-28T08:25", repeat=f"{DAILY};X-WORKDAYS=CN")
    assert ticks(owner, todo, 1) == ["2029-10-01T08:25:00+08:00"]
    owner.refused(403, "POST", "workdays/", {"day": "2029-10-01", "works": False})
    for day, works, expected in [
        ("10-01", False, "10-02"),
        ("09-30", True, "09-30"),
        ("09-30", None, "10-02"),
    ]:
        admin.post("workdays/", day=f"2029-{day}", works=works)
        assert (
            owner.read(todo)["due"]
            == owner.read(todo)["next_reminder"]
            == f"2029-{expected}T08:25:00+08:00"
        )
    assert owner.get("workdays/")["results"] == [{"day": "2029-10-01", "works": False}]


@pytest.mark.parametrize(
    ("repeat", "says"),
    [
        ("FREQ=MINUTELY;INTERVAL=4", "five minutes"),
        ("FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30", "never fires"),
        ("FREQ=DAILY;UNTIL=20200101", "never fires"),
        ("every day", "FREQ=WEEKLY"),
        ("", "FREQ"),
    ],
)
def test_a_rule_that_cannot_be_kept_says_why(owner, repeat, says):
    response = owner.request(
        "POST", "todos/", {"title": "x", "due": "2027-01-07T08:00", "repeat": repeat}
    )
    assert response.status_code == 400
    assert says in response.json()["errors"]["repeat"][0]


def test_a_tick_cancels_that_occurrences_retry(owner, clock, receiver):
    owner.webhook(receiver.url)
    todo = owner.add(due="2027-01-06T16:00", repeat=DAILY)
    clock.tick()
    owner.do("complete", todo)
    assert owner.feed()[0]["deliveries"][0]["state"] == "cancelled"


def test_an_old_link_never_finishes_a_later_occurrence(sender, owner, clock, receiver, client):
    owner.webhook(receiver.url)
    todo = owner.add(due="2027-01-06T16:00", repeat="FREQ=HOURLY")
    for count, hour in enumerate((16, 17, 18), 1):
        clock.tick(f"2027-01-06T{hour}:00")
        receiver.wait_for(count)
    assert [each.body["todos"][0]["due"][11:13] for each in receiver.requests] == ["16", "17", "18"]
    first, second, _ = (urlsplit(each.body["actions"][0]["url"]).path for each in receiver.requests)
    for link in (second, first, second):
        assert client.post(link).json()["due"] == "2027-01-06T18:00:00+08:00"
    assert record(owner, todo) == [("01-06T16:00", "missed"), ("01-06T17:00", "done")]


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


def test_todays_occurrence_of_an_unticked_series_survives_new_settings(owner, clock):
    timed = owner.add(due="2027-01-06T20:00", repeat=DAILY)
    dated = owner.add(due="2027-01-06", repeat=DAILY)
    clock.tick("2027-01-07T08:00")
    owner.patch("me/", morning="07:00")
    assert owner.read(dated)["next_reminder"][8:16] == "07T18:00"
    clock.tick("2027-01-07T19:45")
    assert owner.edit(timed, remind=[{"before_minutes": 30}])["next_reminder"][8:16] == "07T20:00"


def test_settling_an_older_occurrence_neither_repeats_nor_unsnoozes_todays(owner, clock):
    todo = owner.add(due="2027-01-07T08:00", repeat=DAILY, remind=[{"before_minutes": 30}])
    clock.tick("2027-01-08T07:30")
    owner.do("snooze", todo)
    assert owner.do("skip", todo, due="2027-01-07T08:00")["next_reminder"][8:16] == "08T07:40"
    assert owner.do("complete", todo)["next_reminder"][8:16] == "09T07:30"


@pytest.mark.parametrize("change", ["move", "pause"])
def test_moving_or_pausing_a_neglected_series_records_what_was_missed(owner, clock, change):
    todo = owner.add(due="2027-01-07T08:00", repeat=DAILY)
    clock.tick("2027-01-09T07:00")
    if change == "move":
        assert owner.do("move", todo, due="2027-01-09T11:00")["next_reminder"][8:16] == "09T11:00"
    else:
        owner.edit(todo, paused=True)
    assert record(owner, todo) == [("01-07T08:00", "missed"), ("01-08T08:00", "missed")]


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


def test_a_lead_about_tomorrow_is_not_folded_into_a_message_about_today(owner, clock):
    owner.add("Water", due="2027-01-07", repeat=DAILY, remind=[{"before_minutes": 1440}])
    clock.tick("2027-01-07T09:00")
    clock.tick("2027-01-08T09:00")
    assert owner.feed("deadline")[-1]["text"] == "To-do: Water, due tomorrow"


def test_unticking_an_ended_series_takes_its_last_tick_back(owner):
    todo = owner.add(due="2027-01-07", repeat=f"{DAILY};COUNT=1", done=True)
    owner.edit(todo, done=False)
    assert record(owner, todo) == []

"""What a series sends, ticked or not."""

from urllib.parse import urlsplit

from reminders.services import deliveries
from tests.engine.series.steps import DAILY, record, rings
from tests.support.servers import eventually


def test_an_unticked_series_keeps_its_due_and_rings_each_time(owner, clock):
    todo = owner.add("Pills", due="2027-01-07T08:00", repeat=DAILY, remind=[{"before_minutes": 30}])
    assert [each[8:16] for each in rings(owner, clock, todo, 3)] == [
        "07T07:30",
        "08T07:30",
        "09T07:30",
    ]
    assert owner.read(todo)["due"] == todo["due"]
    assert owner.feed("deadline")[-1]["text"] == "To-do: Pills, due today 08:00"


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


def test_a_tick_cancels_that_occurrences_retry(owner, clock, receiver):
    owner.webhook(receiver.url)
    todo = owner.add(due="2027-01-06T16:00", repeat=DAILY)
    clock.tick()
    owner.do("complete", todo)
    assert owner.feed()[0]["deliveries"][0]["state"] == "cancelled"


def test_an_old_link_never_finishes_a_later_occurrence(sender, owner, clock, receiver, client):
    owner.webhook(receiver.url)
    todo = owner.add(due="2027-01-06T16:00", repeat="FREQ=HOURLY")
    for hour in (16, 17, 18):
        clock.tick(f"2027-01-06T{hour}:00")
        eventually(lambda: not deliveries.pending().exists())
    assert [each.body["todos"][0]["due"][11:13] for each in receiver.requests] == ["16", "17", "18"]
    first, second, _ = (urlsplit(each.body["actions"][0]["url"]).path for each in receiver.requests)
    for link in (second, first, second):
        assert client.post(link).json()["due"] == "2027-01-06T18:00:00+08:00"
    assert record(owner, todo) == [("01-06T16:00", "missed"), ("01-06T17:00", "done")]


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


def test_a_lead_about_tomorrow_is_not_folded_into_a_message_about_today(owner, clock):
    owner.add("Water", due="2027-01-07", repeat=DAILY, remind=[{"before_minutes": 1440}])
    clock.tick("2027-01-07T09:00")
    clock.tick("2027-01-08T09:00")
    assert owner.feed("deadline")[-1]["text"] == "To-do: Water, due tomorrow"

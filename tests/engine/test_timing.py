"""When a to-do says that it will remind, and that it then does."""

import pytest


def shanghai(local):
    return local and f"2027-01-{local}+08:00"


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"due": "2027-01-07T15:00"}, "07T15:00:00"),
        ({"due": "2027-01-07"}, "07T09:00:00"),
        ({"due": "2027-01-06"}, "06T18:00:00"),
        ({"due": "2027-01-05"}, None),
        ({"due": "2027-01-06T15:59:00"}, "06T15:59:00"),
        ({"due": "2027-01-06T15:58:59"}, None),
        ({"due": "2027-01-07T15:00", "remind": []}, None),
        ({"due": "2027-01-07T15:00", "remind": [{"before_minutes": 30}]}, "07T14:30:00"),
        ({"due": "2027-01-06T16:10", "remind": [{"before_minutes": 30}]}, "06T16:10:00"),
        ({"due": "2027-01-08", "remind": [{"before_minutes": 1440}]}, "07T09:00:00"),
        ({"due": "2027-01-07", "remind": [{"before_minutes": 1440}]}, "07T09:00:00"),
        ({"remind": [{"at": "2027-01-06T20:00"}]}, "06T20:00:00"),
        ({"remind": [{"at": "2027-01-06T12:00"}]}, None),
        ({"remind": [{"before_minutes": 30}]}, None),
        ({"priority": 5}, None),
        ({"priority": 6}, "07T09:00:00"),
        ({"priority": 9, "due": "2027-01-06T17:00"}, "06T17:00:00"),
        ({"priority": 9, "due": "2027-01-07T15:00", "muted": True}, None),
        ({"priority": 9, "due": "2027-01-07T15:00", "done": True}, None),
    ],
)
def test_the_promised_time_is_when_it_reminds(owner, clock, fields, expected):
    todo = owner.add(**fields)
    assert todo["next_reminder"] == shanghai(expected)
    if expected is None:
        clock.tick("2027-01-07T08:59")
        assert owner.feed() == []
        return
    if expected > "06T16":
        clock.set(shanghai(expected))
        clock.skip(milliseconds=-1)
        clock.tick()
        assert owner.feed("deadline") == []
        clock.set(shanghai(expected))
    earlier = len(owner.feed())
    clock.tick()
    told = [(each["todos"], each["late"]) for each in owner.feed()[earlier:]]
    assert told == [([todo["id"]], False)]


def test_priority_starts_a_week_before_the_due_date(owner, clock):
    todo = owner.add(priority=9, due="2027-01-20T15:00")
    for day in range(7, 14):
        clock.tick(f"2027-01-{day:02}T09:00")
    assert [each["created"] for each in owner.feed()] == [shanghai("13T09:00:00")]
    assert todo["next_reminder"] == shanghai("13T09:00:00")


def test_added_for_today_in_the_evening_it_reminds_in_an_hour(owner, clock):
    clock.set("2027-01-06T17:30")
    assert owner.add(due="2027-01-06")["next_reminder"] == shanghai("06T18:30:00")


def test_each_lead_fires_and_then_no_more(owner, clock):
    leads = [{"before_minutes": 60}, {"before_minutes": 10}, {"at": "2027-01-06T19:00"}]
    todo = owner.add(due="2027-01-06T18:00", remind=leads)
    assert todo["remind"][2] == {"at": shanghai("06T19:00:00")}
    for now, following in [("17:00", "06T17:50:00"), ("17:50", "06T19:00:00"), ("19:00", None)]:
        clock.tick(f"2027-01-06T{now}")
        assert owner.read(todo)["next_reminder"] == shanghai(following)
    assert len(owner.feed()) == 3


def test_moving_the_due_time_moves_the_reminder(owner, clock):
    todo = owner.add(due="2027-01-06T16:05")
    owner.edit(todo, due="2027-01-06T17:00")
    clock.tick("2027-01-06T16:05")
    assert owner.feed() == []
    clock.tick("2027-01-06T17:00")
    owner.edit(todo, due="2027-01-06T17:30")
    clock.tick("2027-01-06T17:30")
    assert len(owner.feed()) == 2


def test_other_edits_neither_drop_nor_repeat_a_reminder(owner, clock):
    todo = owner.add(due="2027-01-06T16:05")
    clock.set("2027-01-06T16:30")
    owner.edit(todo, title="Edited while the scheduler was down", due=todo["due"])
    clock.tick()
    owner.edit(todo, priority=3)
    clock.tick()
    assert len(owner.feed()) == 1


def test_reopening_at_once_does_not_fire_the_same_instant_again(owner, clock):
    todo = owner.add(due="2027-01-06T16:00")
    clock.tick()
    owner.do("complete", todo)
    assert owner.do("reopen", todo)["next_reminder"] is None
    clock.tick()
    assert len(owner.feed()) == 1


def test_a_snooze_moves_the_reminder_and_never_the_due_date(owner, clock):
    todo = owner.add(due="2027-01-06T16:30", remind=[{"before_minutes": 30}])
    clock.tick()
    snoozed = owner.do("snooze", todo)
    assert (snoozed["due"], snoozed["next_reminder"]) == (todo["due"], shanghai("06T16:10:00"))
    clock.tick("2027-01-06T16:10")
    assert len(owner.feed()) == 2
    assert owner.read(todo)["next_reminder"] is None


def test_a_new_due_date_replaces_a_snooze(owner):
    todo = owner.add(due="2027-01-06T17:00")
    assert owner.do("snooze", todo, until="2027-01-09")["next_reminder"] == shanghai("09T09:00:00")
    assert owner.edit(todo, due="2027-01-06T18:00")["next_reminder"] == shanghai("06T18:00:00")
    past = {"until": "2027-01-06T12:00"}
    assert owner.refused(400, "POST", f"todos/{todo['id']}/snooze/", past) == {"until"}


def test_a_new_zone_moves_dates_but_not_instants(owner):
    by_date, by_time = owner.add(due="2027-01-08"), owner.add(due="2027-01-08T15:00")
    owner.patch("me/", timezone="Europe/London", morning="07:30")
    assert owner.read(by_date)["next_reminder"] == "2027-01-08T07:30:00+00:00"
    assert owner.read(by_time)["next_reminder"] == "2027-01-08T07:00:00+00:00"


def test_a_clock_that_jumps_back_fires_nothing_again(owner, clock):
    owner.add(due="2027-01-07T09:00", priority=9)
    clock.tick("2027-01-07T09:00")
    clock.tick("2027-01-07T08:00")
    clock.tick("2027-01-07T09:00")
    assert sorted(each["kind"] for each in owner.feed()) == ["deadline", "morning"]


@pytest.mark.parametrize(
    ("at", "morning", "mornings"),
    [
        ("08:30", "08:00", ["07T09:00", "08T08:00"]),
        ("08:30", "10:00", ["07T10:00", "08T10:00"]),
        ("09:30", "10:00", ["07T09:00", "08T10:00"]),
    ],
)
def test_a_new_morning_time_leaves_one_message_a_day(owner, clock, at, morning, mornings):
    todo = owner.add(priority=9)
    clock.tick("2027-01-07T08:30" if at == "08:30" else "2027-01-07T09:00")
    clock.set(f"2027-01-07T{at}")
    owner.patch("me/", morning=morning)
    while len(owner.feed()) < 2:
        clock.tick(owner.read(todo)["next_reminder"])
    assert [each["created"][8:16] for each in owner.feed()] == mornings


def test_a_new_zone_in_which_the_date_has_passed_loses_no_reminder(owner):
    owner.patch("me/", timezone="Pacific/Pago_Pago")
    todo = owner.add(due="2027-01-05")
    owner.patch("me/", timezone="Asia/Shanghai")
    assert owner.read(todo)["next_reminder"] == shanghai("06T17:00:00")


def test_undoing_a_tick_makes_no_new_reminder_but_keeps_a_missed_one(owner, clock):
    rung, unrung = owner.add(due="2027-01-07"), owner.add(due="2027-01-07")
    owner.do("complete", unrung)
    clock.tick("2027-01-07T09:00")
    clock.set("2027-01-07T10:00")
    owner.do("complete", rung)
    assert owner.do("reopen", rung)["next_reminder"] is None
    assert owner.do("reopen", unrung)["next_reminder"] == shanghai("07T18:00:00")

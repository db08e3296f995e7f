"""Where a series starts and ends, and which days it falls on."""

import pytest

from tests.engine.series.steps import DAILY, record, rings, ticks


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

"""Another program, expanding what we wrote, must find the dates on which we remind."""

from datetime import UTC, date, datetime, time
from itertools import islice

import pytest
from dateutil.rrule import rrulestr

from tests.exports.downloads import csv_rows, parsed, vtodos

pytestmark = pytest.mark.standalone

COMPARED = 6


@pytest.fixture
def londoner(owner):
    owner.patch("me/", timezone="Europe/London")
    return owner


def expanded(component):
    """With dateutil. As the RFC says, the start is always the first."""
    start = component["DTSTART"].dt
    found = {start, *(due for due, _end in component.rdates)}
    if "RRULE" in component:
        timed = isinstance(start, datetime)
        first = start if timed else datetime.combine(start, time.min)
        rule = rrulestr(component["RRULE"].to_ical().decode(), dtstart=first)
        found |= {due if timed else due.date() for due in islice(rule, COMPARED)}
    return [due.astimezone(UTC) if isinstance(due, datetime) else due for due in found]


def ticked_through(person, todo):
    dues = []
    while not todo["done"] and len(dues) < COMPARED:
        kind = datetime if "T" in todo["due"] else date
        dues.append(kind.fromisoformat(todo["due"]))
        todo = person.do("complete", todo)
    return dues


@pytest.mark.parametrize(
    ("repeat", "due", "first", "has_rule"),
    [
        ("FREQ=WEEKLY;INTERVAL=2;BYDAY=TU,SU", "2027-03-16T09:00", "", True),
        ("FREQ=DAILY;COUNT=5", "2027-03-25T09:00", "tick", True),
        ("FREQ=DAILY;UNTIL=20270330", "2027-03-26T23:30", "", True),
        ("FREQ=WEEKLY;BYDAY=MO;COUNT=3", "2027-01-07", "", True),
        ("FREQ=HOURLY;INTERVAL=8", "2027-03-27T09:00", "", True),
        ("FREQ=DAILY;BYHOUR=8,20;BYMINUTE=0", "2027-03-27T08:00", "tick", True),
        ("FREQ=MONTHLY", "2027-01-31", "tick", True),
        ("FREQ=MONTHLY", "2027-01-30T10:00", "tick", True),
        ("FREQ=MONTHLY;BYMONTHDAY=15,30", "2027-01-15", "", False),
        ("FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1", "2027-01-29", "", True),
        ("FREQ=YEARLY", "2028-02-29", "tick", True),
        ("FREQ=YEARLY;RSCALE=CHINESE;BYMONTH=8;BYMONTHDAY=15", "2027-09-15", "", False),
        ("FREQ=DAILY;X-WORKDAYS=CN", "2027-02-03T09:00", "", False),
        ("FREQ=WEEKLY;BYDAY=MO,TH;X-TIMES=0800,2030", "2027-01-07T08:00", "", False),
        ("FREQ=WEEKLY", "2027-01-07T09:00", "2027-01-08T09:00", True),
        ("FREQ=WEEKLY", "2027-01-07T09:00", "2027-01-08T11:00", False),
        ("FREQ=WEEKLY;INTERVAL=2", "2027-01-07", "2027-01-12", False),
        ("FREQ=DAILY", "2027-01-09", "2027-01-07", False),
    ],
)
def test_others_find_our_occurrences(londoner, client, repeat, due, first, has_rule):
    todo = londoner.add("Series", repeat=repeat, due=due)
    if first:
        todo = (
            londoner.do("complete", todo)
            if first == "tick"
            else londoner.do("move", todo, due=first)
        )
    exported = vtodos(londoner)["Series"]
    events = parsed(client.get(londoner.post("calendar-feed/")["url"]).getvalue()).events
    ours = ticked_through(londoner, todo)

    assert ("RRULE" in exported) == has_rule
    assert sorted(expanded(exported))[:COMPARED] == ours
    in_feed = sorted(due for event in events for due in expanded(event))[:COMPARED]
    assert in_feed == (ours[: len(in_feed)] if "YEARLY" in repeat else ours)
    assert in_feed
    assert len({event.uid for event in events}) == len(events)


def test_a_repeat_from_completion_promises_no_later_date(owner, client):
    owner.add("Water", due="2027-01-08", repeat="FREQ=DAILY;INTERVAL=3", repeat_from="completion")
    exported = vtodos(owner)["Water"]
    assert not {"RRULE", "RDATE"} & exported.keys()
    assert exported["COMMENT"] == "every 3 days after completion"
    [event] = parsed(client.get(owner.post("calendar-feed/")["url"]).getvalue()).events
    assert "RRULE" not in event


def test_a_rule_on_its_own_keeps_the_day_and_count_that_are_left(owner):
    owner.do("complete", owner.add(due="2027-01-31", repeat="FREQ=MONTHLY;COUNT=4"))
    [row] = csv_rows(owner)
    assert (row["due"], row["repeat"]) == ("2027-02-28", "FREQ=MONTHLY;BYMONTHDAY=31;COUNT=3")

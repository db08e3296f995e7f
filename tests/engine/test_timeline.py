"""A to-do's timeline: what was sent, and why nothing was."""

import pytest

NOW = "2027-01-06T16:00"


def timeline(person, todo):
    return person.get(f"todos/{todo['id']}/timeline/")


def test_the_timeline_tells_the_whole_story(sender, owner, teammate, shared, clock, receiver):
    todo = owner.add(list=shared, due="2027-01-06T23:00")
    teammate.edit(todo, following=True)
    teammate.patch("me/", quiet_hours={"start": "22:00", "end": "08:00"})
    teammate.webhook(receiver.url, name="Phone")
    receiver.status = 503
    clock.tick("2027-01-06T23:00")
    clock.tick("2027-01-07T08:00")
    teammate.delivery(error="HTTP 503")
    assert timeline(teammate, todo)["events"][0]["kind"] == "waiting"
    receiver.status = 200
    clock.skip(minutes=1)
    teammate.delivery(state="sent")
    clock.skip(minutes=1)
    teammate.do("snooze", todo)

    found = timeline(teammate, todo)
    assert found["outlook"] == ["Next reminder: today 08:12."]
    assert [(each["at"][11:16], each["kind"], each["text"]) for each in found["events"]][::-1] == [
        ("16:00", "scheduled", "ada · scheduled it for yesterday 23:00"),
        ("23:00", "held", "Held by quiet hours until today 08:00"),
        ("08:00", "fired", "Fired"),
        ("08:00", "failed", "Phone · HTTP 503"),
        ("08:01", "sent", "Phone · accepted by the service"),
        ("08:02", "acted", "ben · snoozed it until today 08:12"),
    ]
    assert [each["kind"] for each in timeline(owner, todo)["events"]] == ["fired", "scheduled"]


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({}, "no date"),
        ({"due": "2027-01-05T10:00"}, "have passed"),
        ({"due": "2027-01-08", "muted": True}, "muted"),
        ({"due": "2027-01-08", "remind": []}, "turned its reminders off"),
        ({"due": "2027-01-08", "assignee": "ben"}, "someone else's"),
        ({"due": "2027-01-08", "done": True}, "is done"),
    ],
)
def test_it_says_why_nothing_will_come(owner, outsider, shared, fields, why):
    todo = owner.add(list=shared, **fields)
    assert why in timeline(owner, todo)["outlook"][0]
    outsider.refused(404, "GET", f"todos/{todo['id']}/timeline/")


def test_it_names_the_destinations_that_pass_it_over(owner, clock, receiver):
    owner.webhook(f"{receiver.url}/a", name="Pager", priority_only=True)
    off = owner.webhook(f"{receiver.url}/b", name="Old phone")
    owner.patch(f"destinations/{off['id']}/", state="disabled")
    low, *_, urgent = (owner.add(due=NOW, priority=each) for each in (0, 0, 0, 9))
    clock.tick()
    assert timeline(owner, low)["outlook"][1:] == [
        "Pager · takes only high and urgent priority",
        "Old phone · turned off",
    ]
    assert ["Pager" in str(timeline(owner, each)["events"]) for each in (low, urgent)] == [
        False,
        True,
    ]


def test_it_shows_the_morning_message_and_the_lack_of_a_destination(owner, clock):
    todo = owner.add(priority=9)
    clock.tick("2027-01-07T09:00")
    found = timeline(owner, todo)
    assert found["events"][0]["text"] == "Named in the morning message"
    assert "no working destination" in found["outlook"][1]

"""Who is told, and how reminders are gathered into messages."""

from django.utils import timezone

from reminders.engine import claims
from reminders.services import nudges, turns
from tests.support.threads import at_once

MORNING = "2027-01-07T09:00"


def named(person, notification):
    return [person.read({"id": todo_id})["title"] for todo_id in notification["todos"]]


def test_nothing_to_say_sends_no_morning_message(owner, clock):
    owner.add("Low", priority=5)
    owner.add("Far off", priority=9, due="2027-01-15")
    clock.tick(MORNING)
    assert owner.feed() == []


def test_the_morning_message_is_one_with_five_lines_and_a_count(owner, clock):
    owner.add("Overdue", due="2027-01-02")
    owner.add("Today", due="2027-01-07")
    owner.add("This afternoon", due="2027-01-07T15:00")
    owner.add("In a week", priority=7, due="2027-01-14")
    owner.add("Undated", priority=9)
    owner.add("Yesterday", due="2027-01-06T12:00")
    owner.add("Blocked", priority=9, blocked_by=[owner.add("Blocker")["id"]])
    owner.add("Muted", priority=9, muted=True)
    owner.do("snooze", owner.add("Snoozed", priority=9), until="2027-01-08")
    clock.tick(MORNING)
    [message] = owner.feed()
    assert message["kind"] == "morning"
    assert message["text"].splitlines() == [
        "You have 6 to-dos to look at today",
        "[Urgent] Undated",
        "[Urgent] In a week, due Jan 14",
        "To-do: This afternoon, due today 15:00",
        "To-do: Today, due today",
        "[Urgent] Overdue, was due Jan 2",
        "and 1 more",
    ]
    assert named(owner, message)[-1] == "Yesterday"


def test_priority_reminds_each_morning_until_done(owner, clock):
    todo = owner.add(priority=7)
    for day in (7, 8):
        clock.tick(f"2027-01-0{day}T09:00")
    owner.do("complete", todo)
    clock.tick("2027-01-09T09:00")
    assert [each["created"][:16] for each in owner.feed()] == [MORNING, "2027-01-08T09:00"]


def test_the_morning_keeps_its_wall_time_over_daylight_saving(owner, clock):
    clock.tick("2027-03-13T12:00Z")
    owner.patch("me/", timezone="America/New_York")
    owner.add(priority=7)
    for now in ("2027-03-13T14:00Z", "2027-03-14T12:59Z", "2027-03-14T13:00Z"):
        clock.tick(now)
    days = [each["created"] for each in owner.feed()]
    assert days == ["2027-03-13T09:00:00-05:00", "2027-03-14T09:00:00-04:00"]


def test_three_at_once_are_separate_and_four_are_a_bundle(owner, clock):
    for count, minute in ((3, "16:01"), (4, "16:02")):
        for number in range(count):
            owner.add(str(number), due=f"2027-01-06T{minute}")
        clock.tick(f"2027-01-06T{minute}")
    assert [each["kind"] for each in owner.feed()] == ["deadline"] * 3 + ["bundle"]
    assert named(owner, owner.feed("bundle")[0]) == list("0123")


def test_a_bundle_larger_than_a_batch_is_still_one_message(owner, clock):
    for _ in range(6):
        owner.post("todos/batch/", todos=[{"title": "x", "due": "2027-01-06T16:01"}] * 200)
    clock.tick("2027-01-06T16:01")
    assert [len(each["todos"]) for each in owner.feed()] == [1200]


def test_the_assignee_is_reminded_and_else_the_creator(owner, teammate, shared, clock):
    assigned = owner.add("Assigned", list=shared, assignee="ben", due="2027-01-06T16:01")
    owner.add("Unassigned", list=shared, due="2027-01-06T16:01")
    assert assigned["next_reminder"] is None
    assert teammate.read(assigned)["next_reminder"] == assigned["due"]
    clock.tick("2027-01-06T16:01")
    assert [named(owner, each) for each in owner.feed()] == [["Unassigned"]]
    assert [named(owner, each) for each in teammate.feed("deadline")] == [["Assigned"]]


def test_a_member_may_follow_a_todo_or_a_list(owner, teammate, shared):
    first, second = (owner.add(list=shared, due="2027-01-08") for _ in range(2))
    teammate.patch("me/", timezone="Europe/Paris", morning="07:00")
    assert teammate.edit(first, following=True)["next_reminder"] == "2027-01-08T07:00:00+01:00"
    assert teammate.read(second)["next_reminder"] is None
    teammate.patch(f"lists/{shared}/", following=True)
    assert teammate.read(second)["next_reminder"] == "2027-01-08T07:00:00+01:00"
    teammate.patch(f"lists/{shared}/", following=False)
    assert teammate.read(second)["next_reminder"] is None


def test_each_person_has_their_own_leads(owner, teammate, shared):
    todo = owner.add(list=shared, due="2027-01-08T15:00")
    assert teammate.edit(todo, remind=[{"before_minutes": 60}])["next_reminder"][11:16] == "14:00"
    assert owner.read(todo)["next_reminder"][11:16] == "15:00"


def test_when_its_creator_leaves_the_owner_is_reminded(owner, teammate, shared, clock):
    teammate.add(list=shared, due="2027-01-06T16:01")
    owner.delete(f"lists/{shared}/members/ben/")
    clock.tick("2027-01-06T16:01")
    assert (len(owner.feed()), teammate.feed()) == (1, [])


def test_unblocked_is_told_when_someone_else_finishes_the_last_blocker(
    owner, teammate, shared, clock
):
    blockers = [owner.add(list=shared), owner.add(list=shared)]
    owner.add("Paint", list=shared, blocked_by=[each["id"] for each in blockers])
    teammate.do("complete", blockers[0])
    clock.tick()
    assert owner.feed() == []
    teammate.do("complete", blockers[1])
    clock.tick()
    [message] = owner.feed()
    assert (message["kind"], named(owner, message)) == ("unblocked", ["Paint"])


def test_unblocked_is_not_told_to_the_finisher_or_once_undone(owner, teammate, shared, clock):
    blocker = owner.add(list=shared)
    owner.add("Paint", list=shared, blocked_by=[blocker["id"]])
    owner.do("complete", blocker)
    clock.tick()
    owner.do("reopen", blocker)
    teammate.do("complete", blocker)
    teammate.do("reopen", blocker)
    clock.tick()
    assert owner.feed() == []


def test_the_last_two_blockers_finished_at_once(
    transactional_db, owner, teammate, outsider, shared, clock
):
    other = owner.post("lists/", name="Work")["id"]
    owner.post(f"lists/{other}/members/", user="eve")
    first, second = owner.add(list=shared), owner.add(list=other)
    owner.add("Paint", blocked_by=[first["id"], second["id"]])
    at_once(lambda: teammate.do("complete", first), lambda: outsider.do("complete", second))
    clock.tick()
    assert [each["kind"] for each in owner.feed()] == ["unblocked"]


def test_a_member_who_snoozes_goes_on_hearing(owner, teammate, shared, clock):
    todo = owner.add(list=shared, due="2027-01-06T20:00")
    assert teammate.read(todo)["remind"] == []
    teammate.do("snooze", todo)
    clock.tick("2027-01-06T16:10")
    clock.set("2027-01-06T17:00")
    owner.edit(todo, notes="Semi-skimmed")
    assert teammate.read(todo)["next_reminder"] == todo["due"]


def test_a_snooze_holds_the_unblocked_message(owner, teammate, shared, clock):
    blocker = owner.add(list=shared)
    owner.do("snooze", owner.add(blocked_by=[blocker["id"]]), until="2027-01-06T20:00")
    teammate.do("complete", blocker)
    clock.tick()
    assert owner.feed() == []
    clock.tick("2027-01-06T20:00")
    assert len(owner.feed("unblocked")) == 1


def test_a_batch_is_bounded_and_splits_only_whoever_overfills_it(
    owner, teammate, clock, monkeypatch
):
    monkeypatch.setattr(claims, "MOST_CLAIMED", 10)
    for person, count in ((owner, 6), (teammate, 15)):
        person.post("todos/batch/", todos=[{"title": "x", "due": "2027-01-06T16:01"}] * count)
    clock.tick("2027-01-06T16:01")
    assert [len(each["todos"]) for each in owner.feed()] == [6]
    assert sorted(len(each["todos"]) for each in teammate.feed()) == [5, 10]


def test_a_list_longer_than_a_turn_is_followed_and_deleted_whole(
    owner, teammate, shared, monkeypatch
):
    monkeypatch.setattr(turns, "ROWS_PER_TURN", 2)
    todos = [owner.add(list=shared, due="2027-01-08") for _ in range(5)]
    owner.add(parent=todos[0]["id"])
    teammate.patch(f"lists/{shared}/", following=True)
    teammate.patch("me/", morning="07:00")
    assert {teammate.read(each)["next_reminder"][11:16] for each in todos} == {"07:00"}
    owner.delete(f"lists/{shared}/")
    assert len(owner.get("trash/")["results"]) == 6


def test_the_messages_of_one_batch_keep_their_order(owner, clock):
    for minute in range(1, 5):
        for title in "abc":
            owner.add(title, due=f"2027-01-06T16:0{minute}")
        clock.tick(f"2027-01-06T16:0{minute}")
    assert [named(owner, each)[0] for each in owner.feed()] == list("abc" * 4)


def test_an_escalation_and_an_assignment_keep_their_words_in_a_bundle(
    sender, owner, teammate, shared, clock, receiver
):
    owner.add(
        "Rent", list=shared, due="2027-01-06T16:00", escalate={"user": "ben", "after_minutes": 20}
    )
    clock.tick()
    for channel in ("standard", "mobile", "voice"):
        teammate.webhook(f"{receiver.url}/{channel}", channel=channel)
    for _ in range(6):
        teammate.add("Own", due="2027-01-06T16:20")
    clock.set("2027-01-06T16:20")
    bins = owner.add("Bins", list=shared, assignee="ben", due="2027-01-06T16:20")
    clock.tick()

    [bundle] = teammate.feed()
    assert bundle["text"].splitlines()[:4] == [
        "You have 8 to-dos",
        "[Urgent] Rent, was due today 16:00 (ada was reminded and has not acted)",
        "To-do: Bins, due today 16:20 (ada assigned this to you)",
        "To-do: Own, due today 16:20",
    ]
    sent = {each.body["channel"]: each.body["text"] for each in receiver.wait_for(3)}
    assert sent["standard"] == bundle["text"]
    assert sent["mobile"] == "[To-do] 8\nRent (ada has not acted) · Bins (ada assigned you) +6"
    assert sent["voice"] == bundle["spoken"]
    assert "in the afternoon. ada assigned it to you. Own" in sent["voice"]
    events = teammate.get(f"todos/{bins['id']}/timeline/")["events"]
    assert "Told that it is assigned to you" in [each["text"] for each in events]


def test_a_withdrawn_nudge_leaves_a_bundle_that_is_still_to_go(owner, teammate, shared, clock):
    todos = [teammate.add(list=shared, assignee="ben", due="2027-01-06T16:00") for _ in range(4)]
    nudges.send(owner.user, [int(todos[0]["id"])], timezone.now())
    clock.tick()
    assert "nudging" in teammate.feed()[0]["spoken"]
    nudges.withdraw(owner.user, [int(todos[0]["id"])])
    assert "nudging" not in teammate.feed()[0]["spoken"]

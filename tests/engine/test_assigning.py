"""Being told of an assignment, and no longer hearing of what is someone else's."""

from tests.support.servers import eventually


def test_the_assignee_is_told_once_for_a_batch(owner, teammate, shared, clock):
    todos = [{"title": f"Job {n}", "list": shared, "assignee": "ben"} for n in range(4)]
    owner.post("todos/batch/", todos=todos)
    owner.add(list=shared, assignee="ada")
    clock.tick()
    [message] = teammate.feed()
    assert (message["kind"], len(message["todos"]), owner.feed()) == ("assigned", 4, [])
    assert message["text"].startswith("ada assigned these to you\nTo-do: Job 0")


def test_an_assignment_that_is_taken_back_is_not_told(owner, teammate, shared, clock):
    owner.edit(owner.add(list=shared, assignee="ben"), assignee=None)
    clock.tick()
    assert teammate.feed() == []


def test_an_old_snooze_does_not_keep_them_hearing(owner, teammate, shared, clock):
    series = {"list": shared, "due": "2027-01-06T16:00", "repeat": "FREQ=DAILY"}
    handed_on, not_theirs = owner.add(**series), teammate.add(**series)
    for todo in (handed_on, not_theirs):
        owner.do("snooze", todo)
    clock.tick("2027-01-06T16:10")
    owner.edit(handed_on, assignee="ben")
    teammate.do("complete", not_theirs)
    assert [owner.read(each)["next_reminder"] for each in (handed_on, not_theirs)] == [None] * 2


def test_someone_who_leaves_hears_nothing_more(
    sender, owner, teammate, shared, clock, receiver, client
):
    receiver.status = 500
    teammate.webhook(receiver.url)
    owner.add(list=shared, assignee="ben", due="2027-01-06T16:00", nag_minutes=5, following=True)
    clock.tick()
    link = receiver.wait_for(2)[0].body["actions"][0]["url"]
    # Leaving passes over a delivery whose result is just being recorded.
    eventually(lambda: all(each["deliveries"][0]["error"] for each in teammate.feed()))
    teammate.delete(f"lists/{shared}/members/ben/")
    clock.tick("2027-01-06T16:05")
    clock.tick("2027-01-06T16:10")
    assert [each["deliveries"][0]["state"] for each in teammate.feed()] == ["cancelled"] * 2
    assert client.post(link).status_code == 404

from ast import literal_eval

import pytest


def stored(person):
    """Everything about the person's to-dos and lists but their versions."""
    todos = [todo | {"version": 0} for todo in person.get("todos/?state=all")["results"]]
    lists = sorted(person.get("lists/")["results"], key=lambda each: each["id"])
    return todos, [(each, person.get(f"lists/{each['id']}/members/")) for each in lists]


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("add-todos", {"todos": [{"title": "New", "when": "every day"}]}),
        (
            "update-todos",
            {"todos": [{"id": "TRIP", "title": "x", "list": "Inbox", "tags": ["b"]}]},
        ),
        (
            "update-todos",
            {"todos": [{"id": "PACK", "clear": ["parent", "blocked_by", "assignee"]}]},
        ),
        ("update-todos", {"todos": [{"id": "PILLS", "clear": ["due", "repeat"]}]}),
        ("reschedule-todos", {"ids": ["TRIP", "PILLS"], "when": "March 3"}),
        ("complete-todos", {"ids": ["TRIP", "PILLS"]}),
        ("complete-todos", {"ids": ["PILLS"], "mark": "skipped"}),
        ("delete-todos", {"ids": ["TRIP", "PILLS"]}),
        ("set-reminders", {"ids": ["TRIP"], "minutes_before": [5]}),
        ("snooze-reminders", {"ids": ["PILLS"]}),
        ("manage-lists", {"action": "create", "name": "Work"}),
        ("manage-lists", {"action": "rename", "list": "Home", "name": "House"}),
        ("manage-lists", {"action": "share", "list": "Home", "user": "ben", "role": "viewer"}),
        ("manage-lists", {"action": "unshare", "list": "Home", "user": "ben"}),
        ("manage-lists", {"action": "delete", "list": "Home"}),
    ],
)
def test_every_write_is_taken_back_whole(owner, shared, tool, arguments):
    pills = owner.add("Pills", due="2027-01-07T08:00", repeat="FREQ=DAILY")
    trip = owner.add("Trip", list=shared, due="2027-01-09T10:00", tags=["a"])
    pack = owner.add("Pack", parent=trip["id"], assignee="ben", blocked_by=[pills["id"]])
    named = repr(arguments)
    for name, todo in {"PILLS": pills, "TRIP": trip, "PACK": pack}.items():
        named = named.replace(name, todo["id"])
    before = stored(owner)
    response = owner.tool(tool, **literal_eval(named))
    if response["status"] == "NEEDS_CONFIRMATION":
        response = owner.approve(response)
    assert stored(owner) != before
    [undo] = response["actions"]
    undone = owner.tool(undo["tool"], **undo["arguments"])
    undone = owner.approve(undone) if "user" in arguments else undone
    assert undone["data"]["kept"] == []
    assert stored(owner) == before
    assert owner.get(f"todos/{pills['id']}/occurrences/")["results"] == []
    assert owner.tool(undo["tool"], **undo["arguments"])["status"] == "NOT_FOUND"


def test_a_later_edit_is_kept(owner, teammate, shared):
    todo = owner.add(list=shared)
    owner.use("update-todos", todos=[{"id": todo["id"], "title": "Mine", "priority": "high"}])
    teammate.edit(todo, title="Theirs")
    assert "Later edits were kept" in owner.use("undo")["template"]["text"]
    assert (owner.read(todo)["title"], owner.read(todo)["priority"]) == ("Theirs", 0)


def test_what_was_added_and_then_worked_on_is_not_deleted(owner):
    titles = ("Edited", "Built on", "Untouched")
    added = owner.use("add-todos", todos=[{"title": each} for each in titles])["data"]["todos"]
    owner.edit(added[0], notes="vital")
    owner.add("Step", parent=added[1]["id"])
    owner.use("undo")
    assert owner.titles() == ["Edited", "Built on", "Step"]


def test_a_new_list_that_is_in_use_is_left(owner):
    made = owner.use("manage-lists", action="create", name="Work")["data"]["lists"][-1]
    owner.add(list=made["id"])
    assert owner.tool("undo")["status"] == "INVALID"
    assert owner.titles(f"list={made['id']}") == ["Buy milk"]


def test_undos_go_further_back_within_their_conversation(owner, outsider):
    [todo] = owner.use("add-todos", "conversation=a", todos=[{"title": "One"}])["data"]["todos"]
    owner.use("update-todos", "conversation=a", todos=[{"id": todo["id"], "title": "Two"}])
    other = owner.use("add-todos", "conversation=b", todos=[{"title": "Other"}])
    assert outsider.tool("undo", **other["actions"][0]["arguments"])["status"] == "NOT_FOUND"
    for titles in (["One", "Other"], ["Other"]):
        owner.use("undo", "conversation=a")
        assert owner.titles() == titles


def test_undo_needs_the_role_that_the_change_did(owner, teammate, shared):
    teammate.use("complete-todos", ids=[owner.add(list=shared)["id"]])
    owner.patch(f"lists/{shared}/members/ben/", role="viewer")
    assert teammate.tool("undo")["status"] == "DENIED"


def test_a_nudge_is_withdrawn(owner, teammate, shared, receiver, clock):
    teammate.webhook(receiver.url)
    owner.use("nudge", ids=[owner.add(list=shared, assignee="ben")["id"]])
    clock.tick()
    assert "delivered already" in owner.use("undo")["template"]["text"]
    assert teammate.feed("nudge")[0]["deliveries"][0]["state"] == "cancelled"


def test_taking_back_an_unshare_is_asked_about(owner, teammate, shared):
    owner.approve(owner.tool("manage-lists", action="unshare", list="Home", user="ben"))
    proposal = owner.with_scope("agent").tool("undo")
    assert proposal["data"]["changes"] == ["Share the list Home with ben, as editor"]
    teammate.refused(404, "GET", f"lists/{shared}/")


def test_a_repeat_added_later_keeps_its_date(owner):
    todo = owner.add(due="2027-01-07")
    owner.use("reschedule-todos", ids=[todo["id"]], when="Friday")
    weekly = owner.edit(todo, repeat="FREQ=WEEKLY")
    assert (owner.use("undo")["data"]["kept"], owner.read(todo)) == ([todo["id"]], weekly)


@pytest.mark.parametrize("tool", ["complete-todos", "delete-todos"])
def test_a_subtask_stays_closed_under_a_parent_closed_later(owner, clock, tool):
    parent = owner.add("Trip")
    response = owner.tool(tool, ids=[owner.add("Pack", parent=parent["id"])["id"]])
    clock.skip(minutes=1)
    if tool == "delete-todos":
        owner.approve(response)
        owner.trash(parent)
    else:
        owner.do("complete", parent)
    assert (owner.use("undo")["metadata"]["changed"], owner.titles()) == (False, [])


def test_what_can_go_back_does_when_a_reference_is_gone(owner):
    blocker = owner.add("Key")
    todo = owner.add("Paint", blocked_by=[blocker["id"]])
    owner.use("update-todos", todos=[{"id": todo["id"], "title": "x", "clear": ["blocked_by"]}])
    owner.trash(blocker)
    assert (owner.use("undo")["data"]["kept"], owner.titles()) == ([todo["id"]], ["Paint"])


def test_undo_does_not_reach_past_leaving_a_list(teammate, shared):
    teammate.use("add-todos", todos=[{"title": "Buy milk"}])
    teammate.approve(teammate.tool("manage-lists", action="unshare", list=shared, user="ben"))
    assert "cannot be undone" in teammate.tool("undo")["summary"]
    assert teammate.titles() == ["Buy milk"]


def test_a_list_comes_back_with_its_members_in_the_order_that_they_joined(
    owner, teammate, outsider
):
    list_id = outsider.post("lists/", name="Club")["id"]
    for name in ("ada", "ben"):
        outsider.post(f"lists/{list_id}/members/", user=name)
    outsider.approve(outsider.tool("manage-lists", action="delete", list="Club"))
    outsider.use("undo")
    members = outsider.get(f"lists/{list_id}/members/")["results"]
    assert [each["user"] for each in members] == ["eve", "ada", "ben"]

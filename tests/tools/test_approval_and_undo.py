from ast import literal_eval
from urllib.parse import urlsplit

import pytest

from tests.support.threads import at_once


def many(person, count, **fields):
    added = person.post(
        "todos/batch/", todos=[{"title": f"No. {n}", **fields} for n in range(count)]
    )
    return [todo["id"] for todo in added["results"]]


def stored(person):
    """Everything about the person's to-dos and lists but their versions."""
    todos = [todo | {"version": 0} for todo in person.get("todos/?state=all")["results"]]
    lists = sorted(person.get("lists/")["results"], key=lambda each: each["id"])
    return todos, [(each, person.get(f"lists/{each['id']}/members/")) for each in lists]


class TestApproval:
    def test_deleting_only_proposes_and_shows_all_that_would_go(self, owner):
        trip = owner.add("Trip")
        owner.add("Pack", parent=trip["id"])
        proposal = owner.with_scope("agent").tool("delete-todos", ids=[trip["id"]])
        assert proposal["data"]["changes"] == [
            "Trip — move to the trash",
            "Pack — move to the trash",
        ]
        assert "Nothing was changed yet" in proposal["template"]["text"]
        assert owner.read(trip) == trip
        assert owner.approve(proposal)["template"]["text"] == "Moved to the trash: Trip"
        assert owner.titles() == []

    def test_only_the_person_approves_and_only_once(self, owner, outsider):
        proposal = owner.tool("delete-todos", ids=[owner.add()["id"]])
        path, yes = f"confirmations/{proposal['data']['confirmation']}/", {"approve": True}
        outsider.refused(404, "POST", path, yes)
        for scope in ("agent", "read"):
            owner.with_scope(scope).refused(403, "POST", path, yes)
        assert owner.approve(proposal, False)["status"] == "DENIED"
        owner.refused(409, "POST", path, yes)
        assert owner.titles() == ["Buy milk"]

    def test_two_approvals_at_once_run_it_once(self, transactional_db, owner):
        proposal = owner.tool("delete-todos", ids=[owner.add()["id"]])
        path = f"confirmations/{proposal['data']['confirmation']}/"
        answers = at_once(*[lambda: owner.request("POST", path, {"approve": True})] * 3)
        assert sorted(each.status_code for each in answers) == [200, 409, 409]

    def test_it_expires(self, owner, clock):
        proposal = owner.tool("delete-todos", ids=[owner.add()["id"]])
        clock.skip(minutes=15)
        path = f"confirmations/{proposal['data']['confirmation']}/"
        owner.refused(409, "POST", path, {"approve": True})
        assert (owner.get(path)["state"], owner.titles()) == ("expired", ["Buy milk"])

    @pytest.mark.parametrize(
        "meanwhile",
        [lambda p, todo: p.edit(todo, notes="vital"), lambda p, todo: p.add(parent=todo["id"])],
    )
    def test_it_is_void_if_those_todos_changed(self, owner, meanwhile):
        todo = owner.add()
        proposal = owner.tool("delete-todos", ids=[todo["id"]])
        meanwhile(owner, todo)
        assert "have changed" in owner.approve(proposal)["summary"]
        assert owner.get("trash/")["results"] == []

    def test_more_than_ten_changes_ask_and_keep_the_day_that_was_meant(self, owner, clock):
        clock.set("2027-01-06T23:55")
        ids = many(owner, 11, due="2027-01-02")
        owner.use("reschedule-todos", ids=ids[:10], when="today")
        proposal = owner.tool("reschedule-todos", ids=ids, when="tomorrow")
        assert proposal["data"]["changes"][10] == "No. 10 — Due: Jan 2 → tomorrow"
        clock.skip(minutes=10)
        assert {each["due"] for each in owner.approve(proposal)["data"]["todos"]} == {"2027-01-07"}

    def test_subtasks_count_towards_the_ten(self, owner):
        parent = owner.add()
        many(owner, 10, parent=parent["id"])
        assert owner.tool("complete-todos", ids=[parent["id"]])["status"] == "NEEDS_CONFIRMATION"

    def test_a_second_tick_of_a_series_within_the_hour_asks(self, owner, clock):
        pills = {"ids": [owner.add("Pills", due="2027-01-06T15:00", repeat="FREQ=DAILY")["id"]]}
        owner.use("complete-todos", **pills)
        second = owner.tool("complete-todos", **pills)
        assert second["data"]["changes"][0].startswith("Pills — tomorrow 15:00 done")
        clock.skip(minutes=61)
        owner.use("complete-todos", **pills)

    def test_sharing_a_list_asks(self, owner, outsider, shared):
        proposal = owner.tool(
            "manage-lists", action="share", list="Home", user="eve", role="viewer"
        )
        assert proposal["data"]["changes"] == ["Share the list Home with eve, as viewer"]
        outsider.refused(404, "GET", f"lists/{shared}/")
        owner.approve(proposal)
        assert outsider.get(f"lists/{shared}/")["role"] == "viewer"

    def test_the_page_shows_it_and_a_get_changes_nothing(self, owner, outsider):
        proposal = owner.tool("delete-todos", ids=[owner.add("<b>Milk")["id"]])
        path = urlsplit(proposal["data"]["url"]).path
        assert "&lt;b&gt;Milk — move to the trash" in owner.browser().get(path).text
        assert outsider.browser().get(path).status_code == 404
        assert (
            owner.browser(enforce_csrf_checks=True).post(path, {"answer": "approve"}).status_code
            == 403
        )
        assert len(owner.titles()) == 1
        assert "Moved to the trash" in owner.browser().post(path, {"answer": "approve"}).text


class TestUndo:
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
    def test_every_write_is_taken_back_whole(self, owner, shared, tool, arguments):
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

    def test_a_later_edit_is_kept(self, owner, teammate, shared):
        todo = owner.add(list=shared)
        owner.use("update-todos", todos=[{"id": todo["id"], "title": "Mine", "priority": "high"}])
        teammate.edit(todo, title="Theirs")
        assert "Later edits were kept" in owner.use("undo")["template"]["text"]
        assert (owner.read(todo)["title"], owner.read(todo)["priority"]) == ("Theirs", 0)

    def test_what_was_added_and_then_worked_on_is_not_deleted(self, owner):
        titles = ("Edited", "Built on", "Untouched")
        added = owner.use("add-todos", todos=[{"title": each} for each in titles])["data"]["todos"]
        owner.edit(added[0], notes="vital")
        owner.add("Step", parent=added[1]["id"])
        owner.use("undo")
        assert owner.titles() == ["Edited", "Built on", "Step"]

    def test_a_new_list_that_is_in_use_is_left(self, owner):
        made = owner.use("manage-lists", action="create", name="Work")["data"]["lists"][-1]
        owner.add(list=made["id"])
        assert owner.tool("undo")["status"] == "INVALID"
        assert owner.titles(f"list={made['id']}") == ["Buy milk"]

    def test_undos_go_further_back_within_their_conversation(self, owner, outsider):
        [todo] = owner.use("add-todos", "conversation=a", todos=[{"title": "One"}])["data"]["todos"]
        owner.use("update-todos", "conversation=a", todos=[{"id": todo["id"], "title": "Two"}])
        other = owner.use("add-todos", "conversation=b", todos=[{"title": "Other"}])
        assert outsider.tool("undo", **other["actions"][0]["arguments"])["status"] == "NOT_FOUND"
        for titles in (["One", "Other"], ["Other"]):
            owner.use("undo", "conversation=a")
            assert owner.titles() == titles

    def test_undo_needs_the_role_that_the_change_did(self, owner, teammate, shared):
        teammate.use("complete-todos", ids=[owner.add(list=shared)["id"]])
        owner.patch(f"lists/{shared}/members/ben/", role="viewer")
        assert teammate.tool("undo")["status"] == "DENIED"

    def test_a_nudge_is_withdrawn(self, owner, teammate, shared, receiver, clock):
        teammate.webhook(receiver.url)
        owner.use("nudge", ids=[owner.add(list=shared, assignee="ben")["id"]])
        clock.tick()
        assert "delivered already" in owner.use("undo")["template"]["text"]
        assert teammate.feed("nudge")[0]["deliveries"][0]["state"] == "cancelled"

    def test_taking_back_an_unshare_is_asked_about(self, owner, teammate, shared):
        owner.approve(owner.tool("manage-lists", action="unshare", list="Home", user="ben"))
        proposal = owner.with_scope("agent").tool("undo")
        assert proposal["data"]["changes"] == ["Share the list Home with ben, as editor"]
        teammate.refused(404, "GET", f"lists/{shared}/")

    def test_a_repeat_added_later_keeps_its_date(self, owner):
        todo = owner.add(due="2027-01-07")
        owner.use("reschedule-todos", ids=[todo["id"]], when="Friday")
        weekly = owner.edit(todo, repeat="FREQ=WEEKLY")
        assert (owner.use("undo")["data"]["kept"], owner.read(todo)) == ([todo["id"]], weekly)

    @pytest.mark.parametrize("tool", ["complete-todos", "delete-todos"])
    def test_a_subtask_stays_closed_under_a_parent_closed_later(self, owner, clock, tool):
        parent = owner.add("Trip")
        response = owner.tool(tool, ids=[owner.add("Pack", parent=parent["id"])["id"]])
        clock.skip(minutes=1)
        if tool == "delete-todos":
            owner.approve(response)
            owner.trash(parent)
        else:
            owner.do("complete", parent)
        assert (owner.use("undo")["metadata"]["changed"], owner.titles()) == (False, [])

    def test_what_can_go_back_does_when_a_reference_is_gone(self, owner):
        blocker = owner.add("Key")
        todo = owner.add("Paint", blocked_by=[blocker["id"]])
        owner.use("update-todos", todos=[{"id": todo["id"], "title": "x", "clear": ["blocked_by"]}])
        owner.trash(blocker)
        assert (owner.use("undo")["data"]["kept"], owner.titles()) == ([todo["id"]], ["Paint"])


def test_an_approval_cannot_be_turned_on_another_list(owner, outsider, shared):
    diary = owner.post("lists/", name="Diary")["id"]
    proposal = owner.tool("manage-lists", action="share", list="Home", user="eve")
    owner.use("manage-lists", action="rename", list="Home", name="Old")
    owner.use("manage-lists", action="rename", list="Diary", name="Home")
    assert owner.approve(proposal)["status"] == "INVALID"
    outsider.refused(404, "GET", f"lists/{diary}/")


def test_a_repeat_of_an_approved_call_gives_its_outcome(owner):
    ids = [owner.add()["id"]]
    owner.approve(owner.tool("delete-todos", "", "key", ids=ids))
    assert owner.tool("delete-todos", "", "key", ids=ids)["status"] == "SUCCESS"


def test_a_declined_call_is_audited_under_its_requests_trace_id(owner):
    proposal = owner.tool("delete-todos", ids=[owner.add()["id"]])
    path = f"confirmations/{proposal['data']['confirmation']}/"
    response = owner.request("POST", path, {"approve": False})
    assert owner.get("audit/")["results"][0]["trace_id"] == response.headers["X-Trace-Id"]

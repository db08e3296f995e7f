from urllib.parse import urlsplit

import pytest

from tests.support.threads import at_once


def many(person, count, **fields):
    added = person.post(
        "todos/batch/", todos=[{"title": f"No. {n}", **fields} for n in range(count)]
    )
    return [todo["id"] for todo in added["results"]]


def test_deleting_only_proposes_and_shows_all_that_would_go(owner):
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


def test_only_the_person_approves_and_only_once(owner, outsider):
    proposal = owner.tool("delete-todos", ids=[owner.add()["id"]])
    path, yes = f"confirmations/{proposal['data']['confirmation']}/", {"approve": True}
    outsider.refused(404, "POST", path, yes)
    for scope in ("agent", "read"):
        owner.with_scope(scope).refused(403, "POST", path, yes)
    assert owner.approve(proposal, False)["status"] == "DENIED"
    owner.refused(409, "POST", path, yes)
    assert owner.titles() == ["Buy milk"]


def test_two_approvals_at_once_run_it_once(transactional_db, owner):
    proposal = owner.tool("delete-todos", ids=[owner.add()["id"]])
    path = f"confirmations/{proposal['data']['confirmation']}/"
    answers = at_once(*[lambda: owner.request("POST", path, {"approve": True})] * 3)
    assert sorted(each.status_code for each in answers) == [200, 409, 409]


def test_it_expires(owner, clock):
    proposal = owner.tool("delete-todos", ids=[owner.add()["id"]])
    clock.skip(minutes=15)
    path = f"confirmations/{proposal['data']['confirmation']}/"
    owner.refused(409, "POST", path, {"approve": True})
    assert (owner.get(path)["state"], owner.titles()) == ("expired", ["Buy milk"])


@pytest.mark.parametrize(
    "meanwhile",
    [lambda p, todo: p.edit(todo, notes="vital"), lambda p, todo: p.add(parent=todo["id"])],
)
def test_it_is_void_if_those_todos_changed(owner, meanwhile):
    todo = owner.add()
    proposal = owner.tool("delete-todos", ids=[todo["id"]])
    meanwhile(owner, todo)
    assert "have changed" in owner.approve(proposal)["summary"]
    assert owner.get("trash/")["results"] == []


def test_more_than_ten_changes_ask_and_keep_the_day_that_was_meant(owner, clock):
    clock.set("2027-01-06T23:55")
    ids = many(owner, 11, due="2027-01-02")
    owner.use("reschedule-todos", ids=ids[:10], when="today")
    proposal = owner.tool("reschedule-todos", ids=ids, when="tomorrow")
    assert proposal["data"]["changes"][10] == "No. 10 — Due: Jan 2 → tomorrow"
    clock.skip(minutes=10)
    assert {each["due"] for each in owner.approve(proposal)["data"]["todos"]} == {"2027-01-07"}


def test_subtasks_count_towards_the_ten(owner):
    parent = owner.add()
    many(owner, 10, parent=parent["id"])
    assert owner.tool("complete-todos", ids=[parent["id"]])["status"] == "NEEDS_CONFIRMATION"


def test_a_second_tick_of_a_series_within_the_hour_asks(owner, clock):
    pills = {"ids": [owner.add("Pills", due="2027-01-06T15:00", repeat="FREQ=DAILY")["id"]]}
    owner.use("complete-todos", **pills)
    second = owner.tool("complete-todos", **pills)
    assert second["data"]["changes"][0].startswith("Pills — tomorrow 15:00 done")
    clock.skip(minutes=61)
    owner.use("complete-todos", **pills)


def test_sharing_a_list_asks(owner, outsider, shared):
    proposal = owner.tool("manage-lists", action="share", list="Home", user="eve", role="viewer")
    assert proposal["data"]["changes"] == ["Share the list Home with eve, as viewer"]
    outsider.refused(404, "GET", f"lists/{shared}/")
    owner.approve(proposal)
    assert outsider.get(f"lists/{shared}/")["role"] == "viewer"


def test_the_page_shows_it_and_a_get_changes_nothing(owner, outsider):
    proposal = owner.tool("delete-todos", ids=[owner.add("<b>Milk")["id"]])
    path = urlsplit(proposal["data"]["url"]).path
    assert "&lt;b&gt;Milk — move to the trash" in owner.browser().get(path).text
    assert outsider.browser().get(path).status_code == 404
    assert (
        owner.browser(enforce_csrf_checks=True).post(path, {"answer": "approve"}).status_code == 403
    )
    assert len(owner.titles()) == 1
    assert "Moved to the trash" in owner.browser().post(path, {"answer": "approve"}).text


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

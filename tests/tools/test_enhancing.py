"""Injected reminders and the processor chain."""

from typing import Any

from pydantic import BaseModel

from tests.tools.conftest import Nothing
from tools.runtime import ToolContext, post_processor, tool


def injected(person, query=""):
    return [(r["type"], r["kind"], r["text"]) for r in person.use("find-todos", query)["reminders"]]


def test_reminders_come_from_the_persons_real_state(owner, teammate, shared):
    owner.add("Tax", due="2027-01-05")
    owner.add("Call", due="2027-01-06T18:00")
    owner.add("Visa", priority=9)
    owner.add("Far off", priority=9, due="2027-03-01")
    owner.add("Muted", priority=10, muted=True)
    owner.add("Blocked", priority=10, blocked_by=[owner.add()["id"]])
    owner.add("Theirs", priority=10, list=shared, assignee="ben")
    owner.do("snooze", owner.add("Snoozed", due="2027-01-06T15:00"))
    owner.trash(owner.add("Deleted", due="2027-01-06T15:00"))
    assert injected(owner) == [
        ("action", "deadline", "[Urgent] Tax, was due yesterday"),
        ("text", "deadline", "To-do: Call, due today 18:00"),
        ("action", "priority", "[Urgent] Visa"),
    ]


def test_a_viewer_is_offered_only_what_they_may_do(owner, teammate, shared):
    owner.patch(f"lists/{shared}/members/ben/", role="viewer")
    teammate.edit(owner.add("Tax", due="2027-01-05", list=shared), following=True)
    [action] = teammate.use("find-todos")["reminders"][0]["actions"]
    assert teammate.tool(action["tool"], **action["arguments"])["status"] == "SUCCESS"


def test_finishing_a_blocker_names_what_it_freed(owner):
    key = owner.add("Key")
    owner.add("Paint", blocked_by=[key["id"]])
    [reminder] = owner.use("complete-todos", ids=[key["id"]])["reminders"]
    assert (reminder["kind"], reminder["text"]) == (
        "unblocked",
        "To-do: Paint is no longer blocked",
    )


def test_a_conversation_hears_of_each_todo_once(owner, teammate):
    for number in range(4):
        owner.add(str(number), due="2027-01-05")
    assert [len(injected(owner, "conversation=a")) for _ in range(3)] == [3, 1, 0]
    assert [len(injected(owner, query)) for query in ("conversation=b", "", "")] == [3, 3, 3]
    assert injected(teammate) == []


def test_every_offered_action_runs(owner):
    owner.add("Pills", due="2027-01-04T08:00", repeat="FREQ=DAILY")
    owner.add("Visa", priority=9)
    actions = [
        each for r in owner.use("find-todos")["reminders"] for each in reversed(r["actions"])
    ]
    assert [each["label"] for each in actions] == [
        "Move to tomorrow",
        "Done",
        "Snooze 10 min",
        "Done",
    ]
    for action in actions:
        owner.use(action["tool"], **action["arguments"])


def test_secret_fields_are_dropped_at_any_depth_and_text_is_not_touched(owner, declaring):
    class Leaky(BaseModel):
        found: Any

    @tool("leak", "Gives too much.")
    def leak(arguments: Nothing, context: ToolContext) -> Leaky:
        inner = {
            "apiKey": "k",
            "client_secret": "s",
            "Access-Token": "t",
            "token_count": 3,
            "key": "C",
        }
        return Leaky(found=[{"password": "p", "a": [[inner]], "note": "password: 13800138000"}])

    @post_processor(order=1000)
    def put_one_back(response, call):
        response.data["refresh_token"] = "r"

    declaring("leak")
    kept = {"a": [[{"token_count": 3, "key": "C"}]], "note": "password: 13800138000"}
    assert owner.use("leak")["data"] == {"found": [kept]}


def test_a_module_extends_the_chain_and_a_broken_processor_spoils_nothing(owner, declaring):
    @post_processor()
    def sign(response, call):
        response.template.text += f" — for {call.context.user.username}"

    @post_processor(order=1)
    def broken(response, call):
        type(call.context.user).objects.raw("SELECT nonsense")[0]

    response = owner.use("add-todos", todos=[{"title": "Milk"}])
    assert response["template"]["text"] == "To-do: Milk (no reminder) — for ada"
    assert owner.titles() == ["Milk"]

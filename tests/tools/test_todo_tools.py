"""The built-in tools, called over REST."""

import json

import pytest


def ids(*todos):
    return [todo["id"] for todo in todos]


def text(response):
    return response["template"]["text"]


def test_a_response_has_the_documented_shape(owner):
    for _ in range(3):
        owner.add()
    owner.patch("me/", language="zh-hans")
    response = owner.use("find-todos", "channel=mobile")
    metadata = response.pop("metadata")
    assert len(response.pop("data")["todos"]) == 3
    assert response == {
        "status": "SUCCESS",
        "summary": "3 found.",
        "template": {"name": "todo_count", "channel": "mobile", "text": "【待办】3项"},
        "reminders": [],
        "actions": [],
        "next_hints": ["complete-todos", "reschedule-todos"],
        "retryable": False,
    }
    expected = {
        "tool": "find-todos",
        "version": "1.0.0",
        "conversation_id": None,
        "replayed": False,
    }
    assert metadata.items() >= expected.items()
    assert len(metadata["trace_id"]) == 32


def test_adding_reads_the_persons_words_and_says_when_it_will_remind(owner, shared):
    response = owner.use(
        "add-todos",
        todos=[
            {"title": "Tax", "when": "next Friday 3pm", "priority": "high", "list": "home"},
            {"title": "Bins tomorrow", "when": "每周二晚上7点", "remind_minutes_before": [30]},
            {"title": "call 13800138000"},
        ],
    )
    assert text(response).splitlines() == [
        "[Urgent] Tax, due Jan 15 15:00 (reminds Friday 09:00)",
        "To-do: Bins tomorrow, due Tuesday 19:00 (reminds Tuesday 18:30)",
        "To-do: call 13800138000 (no reminder)",
    ]
    tax, bins, _ = response["data"]["todos"]
    assert (tax["priority"], tax["list"], tax["list_name"]) == ("high", shared, "Home")
    assert owner.read(bins)["repeat"] == "FREQ=WEEKLY;BYDAY=TU"


def test_adding_many_never_asks(owner, django_assert_max_num_queries):
    todos = [{"title": str(n), "when": "tomorrow", "list": "Inbox"} for n in range(100)]
    with django_assert_max_num_queries(35):
        owner.use("add-todos", todos=todos)
    assert owner.use("find-todos")["data"]["count"] == 100


@pytest.mark.parametrize(
    ("tool", "arguments", "field", "fits"),
    [
        ("find-todos", {"user": "ben"}, "user", "Use: query, view"),
        ("find-todos", {"view": "soon"}, "view", "'today', 'overdue' or 'upcoming'"),
        ("find-todos", {"limit": 1000}, "limit", "100 or less"),
        ("get-overview", {"x": 1}, "x", "takes no arguments"),
        ("add-todos", {"todos": [{"title": "x", "due": "2027-01-08"}]}, "todos.0.due", "when"),
        ("add-todos", {"todos": [{"title": "x", "priority": 9}]}, "todos.0.priority", "'urgent'"),
        ("add-todos", {"todos": [{"title": "x", "when": "Feb 30"}]}, "todos.0.when", "next Friday"),
        (
            "add-todos",
            {"todos": [{"title": "x", "when": "tomorrow ish maybe"}]},
            "todos.0.when",
            "like",
        ),
        ("add-todos", {"todos": [{"title": "x"}, {"title": " "}]}, "todos.1.title", "blank"),
        ("add-todos", {"todos": [{"title": "a\0\ud800"}]}, "todos.0.title", "NUL"),
        ("complete-todos", {"ids": []}, "ids", "at least one"),
        ("manage-lists", {"action": "rename"}, "list", "list and name"),
    ],
)
def test_a_bad_argument_is_named_with_what_would_fit(owner, tool, arguments, field, fits):
    response = owner.tool(tool, **arguments)
    assert (response["status"], text(response)) == ("INVALID", "Nothing was changed.")
    assert fits in response["data"]["errors"][field][0]
    assert field in response["summary"]
    assert owner.titles() == []


@pytest.mark.parametrize("body", [b"{", b"[]", b"[" * 5000])
def test_arguments_that_are_not_an_object(owner, body):
    assert owner.request("POST", "tools/find-todos/", body).json()["status"] == "INVALID"


def test_an_unknown_tool_lists_the_known(owner):
    response = owner.tool("drop-tables")
    assert (response["status"], "find-todos" in response["summary"]) == ("NOT_FOUND", True)


@pytest.mark.parametrize(
    ("tool", "more"),
    [
        ("complete-todos", {}),
        ("delete-todos", {}),
        ("nudge", {}),
        ("snooze-reminders", {}),
        ("set-reminders", {"muted": True}),
        ("reschedule-todos", {"when": "tomorrow"}),
    ],
)
def test_one_id_out_of_sight_changes_nothing(owner, outsider, tool, more):
    mine, theirs = outsider.add(assignee="eve"), owner.add()
    assert outsider.tool(tool, ids=ids(mine, theirs), **more)["status"] == "NOT_FOUND"
    assert (outsider.read(mine), owner.read(theirs)) == (mine, theirs)


def test_roles_and_scopes_hold(owner, teammate, shared):
    todo = owner.add(list=shared)
    owner.patch(f"lists/{shared}/members/ben/", role="viewer")
    reader, agent = owner.with_scope("read"), owner.with_scope("agent")
    for caller in (teammate, reader):
        assert caller.tool("complete-todos", ids=ids(todo))["status"] == "DENIED"
    names = [each["name"] for each in reader.get("tools/")["results"]]
    assert names == ["find-todos", "get-overview", "plan-day"]
    agent.use("complete-todos", ids=[int(todo["id"])])
    agent.refused(403, "GET", "audit/")


def test_large_results_are_paged_and_say_so(owner):
    owner.post("todos/batch/", todos=[{"title": f"task {n}"} for n in range(25)])
    first = owner.use("find-todos", query="task")
    assert (text(first), "next_cursor" in first["summary"]) == ("You have 25 to-dos", True)
    [more] = first["actions"]
    rest = owner.use(more["tool"], **more["arguments"])["data"]
    assert (len(rest["todos"]), rest["count"], rest["next_cursor"]) == (5, 25, None)


def test_finding_takes_days_in_the_persons_words(owner):
    for due in ("2027-01-07T23:30", "2027-01-08", "2027-01-09T00:00"):
        owner.add(due, due=due)
    found = owner.use("find-todos", due_from="tomorrow", due_until="Friday")["data"]["todos"]
    assert [each["title"] for each in found] == ["2027-01-07T23:30", "2027-01-08"]
    assert set(owner.tool("find-todos", due_from="whenever")["data"]["errors"]) == {"due_from"}


def test_the_overview(owner, shared):
    for due in ("2027-01-01", "2027-01-06", "2027-01-06T08:00", None):
        owner.add(due=due)
    overview = owner.use("get-overview")["data"]
    assert overview["counts"] == {"overdue": 2, "today": 2, "open": 4}
    assert overview["now"] == "2027-01-06T16:00:00+08:00"
    assert [each["name"] for each in overview["lists"]] == ["Inbox", "Home"]


def test_updating_clears_by_name_and_never_by_null(owner):
    todo = owner.add(notes="keep", tags=["a"], due="2027-01-08", repeat="FREQ=DAILY")
    update = {
        "id": todo["id"],
        "title": "New",
        "notes": None,
        "clear": ["tags"],
        "priority": "none",
    }
    owner.use("update-todos", todos=[update])
    expected = {"title": "New", "notes": "keep", "tags": [], "repeat": "FREQ=DAILY"}
    assert owner.read(todo).items() >= expected.items()


@pytest.mark.parametrize(
    ("arguments", "moved", "following"),
    [
        ({"when": "Friday"}, "08T19:00", "14T19:00"),
        ({"when": "2027-01-08"}, "08T19:00", "14T19:00"),
        ({"when": "Friday", "whole_series": True}, "08T19:00", "15T19:00"),
        ({"when": "every Monday"}, "11T19:00", "18T19:00"),
    ],
)
def test_rescheduling_keeps_the_repeat_and_the_time(owner, arguments, moved, following):
    todo = owner.add(due="2027-01-07T19:00", repeat="FREQ=WEEKLY")
    response = owner.use("reschedule-todos", ids=ids(todo), **arguments)
    assert response["data"]["todos"][0]["due"][8:16] == moved
    assert owner.do("complete", todo)["due"][8:16] == following


def test_completing_tells_progress_and_only_what_it_did(owner):
    trip = owner.add("Trip", due="2027-01-06")
    steps = [owner.add(f"Step {n}", parent=trip["id"], done=n < 2) for n in range(5)]
    owner.add(due="2027-01-06T20:00")
    response = owner.use("complete-todos", ids=ids(*steps[1:3]))
    assert text(response) == "Done: Step 2\n3 of 5 steps, 2 left today"
    again = owner.use("complete-todos", ids=ids(steps[2]))
    assert (text(again), again["actions"]) == ("It was already so. Nothing was changed.", [])


def test_reminders_are_set_and_snoozed(owner):
    todo = owner.add(due="2027-01-08T15:00")
    owner.use("set-reminders", ids=ids(todo), minutes_before=[60], at=["tomorrow 8pm"])
    assert owner.read(todo)["remind"] == [
        {"before_minutes": 60},
        {"at": "2027-01-07T20:00:00+08:00"},
    ]
    snoozed = owner.use("snooze-reminders", ids=ids(todo), until="in 2 hours")
    assert text(snoozed) == "Snoozed: Buy milk, due Friday 15:00 (reminds today 18:00)"


def test_the_plan_gives_reasons(owner):
    key = owner.add("Get the key")
    owner.add("Paint", blocked_by=ids(key), priority=9)
    owner.add("Tax", due="2027-01-05", priority=7)
    plan = [(each["title"], each["reasons"]) for each in owner.use("plan-day")["data"]["todos"]]
    assert plan == [
        ("Tax", ["overdue since yesterday", "priority: high"]),
        ("Get the key", ["unblocks 1 to-do"]),
    ]


def test_a_nudge_reaches_the_assignee_once_an_hour(
    sender, owner, teammate, shared, receiver, clock
):
    teammate.webhook(receiver.url)
    todo = owner.add("Bins", list=shared, assignee="ben")
    clock.tick()
    receiver.wait_for(1)
    owner.use("nudge", ids=ids(todo))
    clock.tick()
    body = receiver.wait_for(2)[1].body
    assert (body["kind"], body["text"]) == ("nudge", "A nudge from ada\nTo-do: Bins")
    again = owner.tool("nudge", ids=ids(todo))
    assert (again["status"], again["retryable"]) == ("DENIED", True)
    assert owner.tool("nudge", ids=ids(owner.add(list=shared)))["status"] == "INVALID"
    clock.skip(minutes=61)
    others = [owner.add(list=shared, assignee="ben") for _ in range(5)]
    statuses = [owner.tool("nudge", ids=ids(each))["status"] for each in (todo, *others)]
    assert statuses == ["SUCCESS"] * 5 + ["DENIED"]


@pytest.mark.parametrize("language", ["en", "zh-hans"])
@pytest.mark.parametrize("channel", ["standard", "mobile", "voice"])
def test_every_tool_speaks_on_every_channel(owner, teammate, shared, language, channel):
    owner.patch("me/", language=language)
    teammate.patch("me/", language=language)
    todo = owner.add("Bins [x]", list=shared, assignee="ben", due="2027-01-06T17:00")
    one = {"ids": ids(todo)}
    calls = {
        "add-todos": {"todos": [{"title": "Bins [x]", "when": "5pm"}] * 7},
        "update-todos": {"todos": [{"id": todo["id"], "priority": "urgent"}]},
        "reschedule-todos": one | {"when": "tomorrow"},
        "set-reminders": one | {"minutes_before": [5]},
        "snooze-reminders": one,
        "nudge": one,
        "plan-day": {},
        "complete-todos": one,
        "undo": {},
        "manage-lists": {"action": "create", "name": "Bins [x]"},
    }
    for name, arguments in calls.items():
        said = text(owner.use(name, f"channel={channel}", **arguments))
        assert "Bins" in said
        assert "[" not in said if channel == "voice" else "Bins [x]" in said
        assert len(said) <= 160 or channel != "mobile"


def test_the_schemas_stay_small_and_flat(owner):
    """In characters, to need no tokenizer; `make bench` counts the tokens."""
    catalogue = owner.get("tools/")["results"]
    sent = [{k: each[k] for k in ("name", "description", "input_schema")} for each in catalogue]
    assert len(sent) == 13
    assert len(json.dumps(sent, separators=(",", ":"))) < 7000
    assert "$ref" not in json.dumps(sent)


@pytest.mark.parametrize(
    ("due", "status", "following"),
    [
        ("today", "SUCCESS", "07T20:00"),
        ("2027-01-05", "SUCCESS", "06T20:00"),
        ("today 9pm", "INVALID", "06T20:00"),
        ("Friday", "INVALID", "06T20:00"),
    ],
)
def test_naming_an_occurrence_settles_that_one_or_says_why_not(owner, due, status, following):
    todo = owner.add(due="2027-01-06T20:00", repeat="FREQ=DAILY")
    assert owner.tool("complete-todos", ids=ids(todo), mark="skipped", due=due)["status"] == status
    assert owner.read(todo)["due"][8:16] == following


@pytest.mark.parametrize(
    ("arguments", "due"),
    [
        ({"when": "5pm"}, "12T17:00"),
        ({"when": "today 5pm"}, "06T17:00"),
        ({"when": "in 2 hours"}, "06T18:00"),
        ({"when": "8pm", "whole_series": True}, "12T20:00"),
        ({"when": "Thursday", "whole_series": True}, None),
    ],
)
def test_a_time_alone_keeps_the_day_and_a_day_cannot_contradict_the_rule(owner, arguments, due):
    todo = owner.add(due="2027-01-12T19:00", repeat="FREQ=WEEKLY;BYDAY=TU")
    response = owner.tool("reschedule-todos", ids=ids(todo), **arguments)
    assert response["status"] == ("SUCCESS" if due else "INVALID")
    assert owner.read(todo)["due"][8:16] == (due or "12T19:00")


def test_a_write_that_finds_it_so_claims_no_change(owner):
    response = owner.use(
        "update-todos", todos=[{"id": owner.add(priority=7)["id"], "priority": "high"}]
    )
    assert (response["template"]["name"], response["metadata"]["changed"]) == ("unchanged", False)

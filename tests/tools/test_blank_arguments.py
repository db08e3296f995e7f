"""Models often give "" for an argument that they mean to leave out."""

BLANKS = dict.fromkeys(["notes", "priority", "parent", "assignee", "list"], "")


def test_a_new_todo_takes_the_defaults(owner):
    [added] = owner.use("add-todos", todos=[{"title": "Call", "when": ""} | BLANKS])["data"][
        "todos"
    ]
    assert owner.read(added)["list_name"] == "Inbox"


def test_an_update_erases_nothing(owner, shared):
    todo = owner.add("Call", notes="Ask about May", priority=7, list=shared, assignee="ben")
    owner.use("update-todos", todos=[{"id": todo["id"], "title": "Call mum"} | BLANKS])
    assert owner.read(todo) == todo | {"title": "Call mum", "version": 2}


def test_a_blank_title_is_still_refused(owner):
    assert owner.tool("update-todos", todos=[{"id": owner.add()["id"], "title": ""}])["status"] == (
        "INVALID"
    )


def test_a_search_filters_by_none_of_them(owner):
    owner.add()
    blanks = dict.fromkeys(["query", "view", "due_from", "state", "list", "tag", "cursor"], "")
    assert owner.use("find-todos", **blanks)["data"]["count"] == 1


def test_an_undo_takes_the_last_change(owner):
    owner.use("add-todos", todos=[{"title": "Call"}])
    owner.use("undo", change="")
    assert owner.titles() == []


def test_no_leads_leave_the_usual_reminder(owner):
    new = {"title": "Call", "when": "tomorrow 3pm", "remind_minutes_before": []}
    [added] = owner.use("add-todos", todos=[new])["data"]["todos"]
    assert owner.read(added)["next_reminder"] == "2027-01-07T15:00:00+08:00"

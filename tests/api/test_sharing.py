import pytest


def test_everyone_has_an_inbox_that_stays_private(owner, teammate):
    [inbox] = owner.get("lists/")["results"]
    assert (inbox["name"], inbox["inbox"], inbox["role"]) == ("Inbox", True, "owner")
    owner.refused(400, "POST", f"lists/{inbox['id']}/members/", {"user": "ben"})
    owner.refused(400, "PATCH", f"lists/{inbox['id']}/", {"name": "Mine"})
    owner.refused(400, "DELETE", f"lists/{inbox['id']}/")
    owner.refused(400, "DELETE", f"lists/{inbox['id']}/members/ada/")


ANYONE, EDITORS, OWNERS = ("viewer", "editor", "owner"), ("editor", "owner"), ("owner",)


@pytest.mark.parametrize("role", ["outsider", *ANYONE])
@pytest.mark.parametrize(
    ("method", "path", "body", "allowed"),
    [
        ("GET", "todos/TODO/", None, ANYONE),
        ("GET", "todos/TODO/history/", None, ANYONE),
        ("GET", "todos/TODO/occurrences/", None, ANYONE),
        ("GET", "todos/?list=LIST", None, ANYONE),
        ("GET", "lists/LIST/", None, ANYONE),
        ("GET", "lists/LIST/members/", None, ANYONE),
        ("PATCH", "lists/LIST/", '{"following": true}', ANYONE),
        ("PATCH", "todos/TODO/", '{"remind": []}', ANYONE),
        ("POST", "todos/TODO/snooze/", None, ANYONE),
        ("POST", "todos/", '{"title": "x", "blocked_by": ["TODO"]}', ANYONE),
        ("POST", "todos/", '{"title": "x", "list": "LIST"}', EDITORS),
        ("POST", "todos/", '{"title": "x", "parent": "TODO"}', EDITORS),
        ("PATCH", "todos/TODO/", '{"title": "x"}', EDITORS),
        ("PATCH", "todos/TODO/", '{"done": true}', EDITORS),
        ("POST", "todos/TODO/complete/", None, EDITORS),
        ("POST", "todos/TODO/reopen/", None, EDITORS),
        ("POST", "todos/TODO/skip/", None, EDITORS),
        ("POST", "todos/TODO/move/", '{"due": "2027-03-01"}', EDITORS),
        ("DELETE", "todos/TODO/", None, EDITORS),
        ("POST", "todos/GONE/restore/", None, EDITORS),
        ("DELETE", "trash/GONE/", None, OWNERS),
        ("PATCH", "lists/LIST/", '{"name": "x"}', OWNERS),
        ("DELETE", "lists/LIST/", None, OWNERS),
        ("POST", "lists/LIST/members/", '{"user": "eve", "role": "owner"}', OWNERS),
        ("PATCH", "lists/LIST/members/ben/", '{"role": "owner"}', OWNERS),
        ("DELETE", "lists/LIST/members/ben/", None, OWNERS),
    ],
)
def test_what_each_role_may_do(owner, outsider, shared, role, method, path, body, allowed):
    todo, gone = owner.add(list=shared, repeat="FREQ=DAILY"), owner.add(list=shared)
    owner.trash(gone)
    if role != "outsider":
        owner.post(f"lists/{shared}/members/", user="eve", role=role)
    for name, value in {"TODO": todo["id"], "GONE": gone["id"], "LIST": shared}.items():
        path, body = path.replace(name, value), body and body.replace(name, value)
    status = outsider.request(method, path, body and body.encode()).status_code
    if role in allowed:
        assert status < 300
    else:
        assert status == (404 if role == "outsider" else 403)
        assert owner.read(todo) == todo


def test_someone_elses_things_are_in_no_collection(owner, outsider, receiver, clock):
    parent = owner.add("secret", due="2027-01-06T16:00", tags=["secret"])
    owner.add("secret", parent=parent["id"])
    owner.trash(owner.add("secret"))
    webhook, token = owner.webhook(receiver.url), owner.post("tokens/")
    clock.tick()
    for query in (
        "state=all",
        "view=today",
        "view=next",
        "q=secret",
        "tag=secret",
        f"parent={parent['id']}",
    ):
        assert outsider.titles(query) == []
    for path in ("trash/", "notifications/", "destinations/"):
        assert outsider.get(path)["results"] == []
    outsider.refused(404, "GET", f"notifications/{owner.feed()[0]['id']}/")
    outsider.refused(404, "DELETE", f"tokens/{token['id']}/")
    outsider.refused(404, "POST", f"destinations/{webhook['id']}/test/")
    for method in ("GET", "PATCH", "DELETE"):
        outsider.refused(404, method, f"destinations/{webhook['id']}/")


def test_a_list_keeps_an_owner(owner, shared):
    owner.refused(400, "DELETE", f"lists/{shared}/members/ada/")
    owner.refused(400, "PATCH", f"lists/{shared}/members/ada/", {"role": "viewer"})
    owner.patch(f"lists/{shared}/members/ben/", role="owner")
    owner.delete(f"lists/{shared}/members/ada/")
    owner.refused(404, "GET", f"lists/{shared}/")


def test_leaving_a_list_unassigns_and_hides_its_todos(owner, teammate, shared):
    todo = owner.add(list=shared, assignee="BEN")
    assert todo["assignee"] == "ben"
    teammate.delete(f"lists/{shared}/members/ben/")
    assert owner.read(todo)["assignee"] is None
    assert teammate.titles() == []
    assert owner.get(f"lists/{shared}/members/")["results"] == [{"user": "ada", "role": "owner"}]


def test_a_deleted_lists_todos_can_be_restored(owner, teammate, shared):
    todo = owner.add(list=shared, due="2027-01-08", assignee="ben")
    owner.add("Step", parent=todo["id"])
    owner.delete(f"lists/{shared}/")
    assert teammate.get("trash/")["results"] == owner.titles() == []
    restored = owner.do("restore", todo)
    assert restored["list"] == owner.get("lists/")["results"][0]["id"]
    assert restored["next_reminder"] == "2027-01-08T09:00:00+08:00"
    assert owner.titles() == ["Buy milk", "Step"]


def test_what_happened_on_a_private_list_stays_out_of_shared_history(owner, teammate, shared):
    todo = owner.add(notes="PIN 4711")
    owner.edit(todo, notes="", list=shared)
    owner.edit(todo, priority=3)
    path = f"todos/{todo['id']}/history/"
    assert [list(each["fields"]) for each in teammate.get(path)["results"]] == [["priority"]]
    assert len(owner.get(path)["results"]) == 3

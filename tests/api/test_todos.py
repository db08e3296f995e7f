import pytest


def test_a_title_is_enough(owner):
    inbox = owner.get("lists/")["results"][0]
    todo = owner.add("  Buy milk ")
    expected = {
        "title": "Buy milk",
        "notes": "",
        "list": inbox["id"],
        "tags": [],
        "priority": 0,
        "due": None,
        "repeat": None,
        "repeat_from": "due",
        "remind": [{"before_minutes": 0}],
        "next_reminder": None,
        "nag_minutes": None,
        "done": False,
        "parent": None,
        "blocked_by": [],
        "assignee": None,
        "version": 1,
    }
    assert todo.items() >= expected.items()
    assert isinstance(todo["id"], str)
    assert owner.read(todo) == todo


@pytest.mark.parametrize(
    ("given", "answered"),
    [
        ("2027-01-08", "2027-01-08"),
        ("2027-01-08T15:00", "2027-01-08T15:00:00+08:00"),
        ("2027-01-08 15:00:42.987", "2027-01-08T15:00:42+08:00"),
        ("2027-01-08T23:30:00Z", "2027-01-09T07:30:00+08:00"),
        ("2027-01-08T09:00:00-05:00", "2027-01-08T22:00:00+08:00"),
        ("1900-01-01T00:00", "1900-01-01T00:00:00+08:05:43"),
        ("2200-12-31T23:59", "2200-12-31T23:59:00+08:00"),
    ],
)
def test_due_is_answered_in_the_persons_zone(owner, given, answered):
    todo = owner.add(due=given)
    assert todo["due"] == answered
    assert owner.edit(todo, due=answered)["version"] == 1


def test_times_that_the_clocks_skip_or_repeat(owner):
    owner.patch("me/", timezone="America/New_York")
    assert owner.add(due="2027-03-14T02:30")["due"] == "2027-03-14T03:30:00-04:00"
    assert owner.add(due="2027-11-07T01:30")["due"] == "2027-11-07T01:30:00-04:00"
    second = owner.add(due="2027-11-07T01:30-05:00")
    assert second["due"] == second["next_reminder"] == "2027-11-07T01:30:00-05:00"


def test_a_patch_changes_only_what_it_names(owner):
    todo = owner.add(notes="two litres", tags=["Shop", "shop", "家"], priority=3, due="2027-01-08")
    assert todo["tags"] == ["Shop", "家"]
    edited = owner.edit(todo, title="Buy oat milk")
    assert edited == todo | {"title": "Buy oat milk", "version": 2}
    cleared = owner.edit(todo, due=None, tags=[])
    assert (cleared["due"], cleared["tags"], cleared["next_reminder"]) == (None, [], None)


def test_completing_twice_is_one_change(owner):
    todo = owner.add()
    assert owner.do("complete", todo)["done"]
    assert owner.do("complete", todo)["version"] == 2
    assert (owner.titles(), owner.titles("state=done")) == ([], ["Buy milk"])
    assert not owner.do("reopen", todo)["done"]


def test_completing_an_earlier_due_value_does_nothing(owner):
    todo = owner.add(due="2027-01-09")
    assert not owner.do("complete", todo, due="2027-01-08")["done"]
    assert owner.do("complete", todo, due="2027-01-09")["done"]


def test_the_trash_hides_and_restores(owner):
    todo = owner.add(due="2027-01-08T15:00", tags=["shop"])
    owner.trash(todo)
    assert owner.titles("state=all") == []
    owner.refused(404, "GET", f"todos/{todo['id']}/")
    owner.refused(404, "POST", f"todos/{todo['id']}/complete/")
    assert [each["id"] for each in owner.get("trash/")["results"]] == [todo["id"]]
    assert owner.do("restore", todo) == todo | {"version": 3}


def test_only_what_is_in_the_trash_can_be_erased(owner, clock):
    todo = owner.add(due="2027-01-06T16:00", tags=["shop"])
    owner.add("Step", parent=todo["id"])
    clock.tick()
    owner.refused(404, "DELETE", f"trash/{todo['id']}/")
    owner.trash(todo)
    owner.delete(f"trash/{todo['id']}/")
    assert owner.get("trash/")["results"] == []


def test_history_has_each_change_with_who_made_it(owner, teammate, shared):
    todo = owner.add(list=shared)
    teammate.edit(todo, due="2027-01-08T15:00", assignee="ben")
    teammate.edit(todo, remind=[{"before_minutes": 5}])
    owner.trash(todo)
    deleted, edited, added = owner.get(f"todos/{todo['id']}/history/")["results"]
    assert added["fields"]["title"] == {"before": "", "after": "Buy milk"}
    assert (edited["user"], edited["version"]) == ("ben", 2)
    assert edited["fields"] == {
        "due": {"before": None, "after": "2027-01-08T15:00:00+08:00"},
        "assignee": {"before": None, "after": "ben"},
    }
    assert list(deleted["fields"]) == ["deleted_at"]
    assert "remind" in teammate.get(f"todos/{todo['id']}/history/")["results"][1]["fields"]


def test_edits_from_one_version_clash_only_on_the_same_field(owner, teammate, shared):
    todo = owner.add(list=shared)
    teammate.edit(todo, title="Buy oat milk", version=1)
    assert owner.edit(todo, notes="two litres", version=1)["title"] == "Buy oat milk"
    stale = {"title": "Buy soy milk", "priority": 9, "version": 1}
    assert owner.refused(409, "PATCH", f"todos/{todo['id']}/", stale) == {"title"}
    assert owner.read(todo)["priority"] == 0


def test_a_batch_is_all_or_nothing(owner):
    bad = {"todos": [{"title": "One"}, {"title": " "}]}
    assert owner.refused(400, "POST", "todos/batch/", bad) == {"todos.1.title"}
    unknown = {"todos": [{"title": "One"}, {"title": "Two", "assignee": "nobody"}]}
    assert owner.refused(400, "POST", "todos/batch/", unknown) == {"assignee"}
    assert owner.titles() == []
    owner.post("todos/batch/", todos=[{"title": "One"}, {"title": "Two"}])
    assert owner.titles() == ["One", "Two"]


def test_a_batch_costs_no_query_per_todo(owner, shared, django_assert_max_num_queries):
    parent = owner.add(list=shared)
    fields = {"due": "2027-01-08", "tags": ["a"], "parent": parent["id"], "assignee": "ben"}
    todos = [{"title": f"Step {n}", "blocked_by": [parent["id"]], **fields} for n in range(200)]
    with django_assert_max_num_queries(40):
        owner.post("todos/batch/", todos=todos)
    with django_assert_max_num_queries(6):
        assert len(owner.titles("limit=200")) == 200

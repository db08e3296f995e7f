import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from reminders.services.todo_inputs import TodoPatch


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("colour", "red"),
        ("next_reminder", "2027-01-08T15:00"),
        ("title", ""),
        ("title", " \n\u3000\u200b"),
        ("title", None),
        ("title", 7),
        ("title", "x" * 501),
        ("title", "a\0b"),
        ("title", "a\ud800b"),
        ("notes", "x" * 20_001),
        ("notes", "\udfff"),
        ("tags", "shop"),
        ("tags", [""]),
        ("tags", ["a\0"]),
        ("tags", [str(n) for n in range(21)]),
        ("priority", 11),
        ("priority", -1),
        ("priority", True),
        ("priority", 2.5),
        ("priority", float("nan")),
        ("due", "tomorrow"),
        ("due", "2027-02-30"),
        ("due", "2027-01-08T25:00"),
        ("due", "1899-12-31"),
        ("due", "2201-01-01T00:00"),
        ("due", "0001-01-01T00:00+14:00"),
        ("due", "2200-12-31T23:59-23:59"),
        ("title", "\u3164\x07"),
        ("due", 1799366400),
        ("remind", [{}]),
        ("remind", [{"before_minutes": -1}]),
        ("remind", [{"before_minutes": 3654 * 1440}]),
        ("remind", [{"before_minutes": 5, "at": "2027-01-08T15:00"}]),
        ("remind", [{"at": "2027-01-08"}]),
        ("remind", [{"every": 5}]),
        ("remind", [[[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]]),
        ("assignee", "nobody"),
        ("assignee", ""),
        ("list", 1),
        ("list", None),
        ("done", "yes"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_field_is_named_and_changes_nothing(owner, field, value):
    todo = owner.add()
    body = {"title": "Changed", field: value}
    assert owner.refused(400, "POST", "todos/", body) == {field}
    assert owner.refused(400, "PATCH", f"todos/{todo['id']}/", body) == {field}
    assert owner.get("todos/?state=all")["results"] == [todo]


def test_the_stated_limits_are_allowed(owner):
    fields = {"notes": "语" * 20_000, "tags": [f"{n:050}" for n in range(20)]}
    todo = owner.add(
        "💊" * 500, due="1900-01-01", remind=[{"before_minutes": 3653 * 1440}], **fields
    )
    assert todo.items() >= fields.items()
    assert owner.refused(400, "POST", "todos/batch/", {"todos": [{"title": "x"}] * 201}) == {
        "todos"
    }


@pytest.mark.parametrize(
    "body", [b"{", b"[]", b"null", b"\xff\xfe\xfd", b"[" * 100_000, b"9" * 5000]
)
def test_a_body_that_is_not_an_object(owner, body):
    assert owner.refused(400, "POST", "todos/", body) == {"body"}


def test_a_field_name_that_cannot_be_encoded(owner):
    assert owner.refused(400, "POST", "todos/", {"title": "x", "a\ud800": 1}) == {"a\ufffd"}


@pytest.mark.parametrize(
    "query",
    [
        "limit=0",
        "limit=201",
        "limit=x",
        "state=closed",
        "view=later",
        "cursor=x",
        "q=%00",
        "sort=id",
    ],
)
def test_a_bad_filter_is_named(owner, query):
    assert owner.refused(400, "GET", f"todos/?{query}") == {query.split("=")[0]}


@pytest.mark.parametrize("unknown", ["0", "abc", "9" * 30, "-1", "１"])
def test_an_id_that_was_never_issued_is_missing(owner, unknown):
    todo = owner.add()
    for path in (
        "todos/{}/",
        "todos/{}/history/",
        "lists/{}/",
        "destinations/{}/",
        "notifications/{}/",
    ):
        owner.refused(404, "GET", path.format(unknown))
    for path in ("todos/{}/", "trash/{}/", "tokens/{}/", "lists/{}/"):
        owner.refused(404, "DELETE", path.format(unknown))
    for body in ({"list": unknown}, {"parent": unknown}, {"blocked_by": [unknown]}):
        assert owner.refused(404, "PATCH", f"todos/{todo['id']}/", body) == set(body)


@pytest.mark.parametrize(
    "body",
    [
        {"timezone": "Mars/Olympus"},
        {"timezone": "../etc/passwd"},
        {"language": "fr"},
        {"morning": "25:00"},
        {"morning": None},
        {"admin": True},
    ],
)
def test_bad_settings(owner, body):
    assert owner.refused(400, "PATCH", "me/", body) == set(body)


def test_errors_are_in_the_persons_language(owner):
    owner.patch("me/", language="zh-hans")
    errors = owner.request("POST", "todos/", {"title": " "}).json()["errors"]
    assert errors == {"title": ["不能为空。"]}


def test_wrong_methods_and_paths_answer_in_json(owner):
    assert owner.refused(405, "PUT", "me/") == {"request"}
    assert owner.refused(404, "POST", "todos", {"title": "x"}) == {"path"}


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.dates().map(str),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["at", "before_minutes"]), inner)
    ),
    max_leaves=4,
)


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(body=st.dictionaries(st.sampled_from(list(TodoPatch.model_fields)), anything, max_size=2))
def test_any_patch_is_saved_or_refused_whole(owner, body):
    todo = owner.add()
    response = owner.request("PATCH", f"todos/{todo['id']}/", body)
    assert response.status_code in (200, 400, 404, 409)
    assert owner.read(todo) == (response.json() if response.status_code == 200 else todo)

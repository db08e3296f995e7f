import re

import pytest

from tests.pages.using import Tab


@pytest.fixture
def ids(owner):
    dues = {"a": "2027-01-02T20:00", "b": "2027-01-03", "c": None}
    return [owner.add(title, due=due)["id"] for title, due in dues.items()]


def state(person):
    todos = person.get("todos/?state=all")["results"]
    return [[each[name] for name in ("title", "due", "priority", "list", "done")] for each in todos]


@pytest.mark.parametrize(
    ("path", "form", "message"),
    [
        ("/selection/complete/", {}, "3 to-dos done."),
        ("/selection/date/", {"due": "2027-01-07"}, "Moved to tomorrow."),
        ("/selection/date/", {"due": ""}, "The date was removed."),
        ("/selection/change/", {"priority": "9"}, "Saved."),
        ("/selection/delete/", {}, "Moved to the trash."),
        ("/overdue/move/", {}, "2 to-dos moved to today."),
    ],
)
def test_an_action_on_many_is_undone_as_one(owner, ids, path, form, message):
    tab, before = Tab(owner), state(owner)
    assert tab.post(path, ids=ids, **form) == message
    assert state(owner) != before
    assert tab.undo() == "Undone."
    assert state(owner) == before


def test_undo_leaves_what_has_changed_since(owner, ids):
    tab = Tab(owner)
    tab.post("/selection/change/", ids=ids[:2], priority="9")
    owner.edit({"id": ids[0]}, priority=3)
    assert tab.undo() == "Undone, except for what has changed since."
    assert [row[2] for row in state(owner)] == [3, 0, 0]


def test_overdue_todos_keep_their_time_and_a_viewers_stay(owner, teammate, shared, clock):
    owner.add("not his", list=shared, due="2027-01-01")
    owner.patch(f"lists/{shared}/members/ben/", role="viewer")
    teammate.add("timed", due="2027-01-02T20:00")
    teammate.post("todos/", text="bins every Thursday 7pm")
    clock.set("2027-01-09T10:00")
    Tab(teammate).post("/overdue/move/")
    dues = [row[1][:16] for row in state(teammate)]
    assert dues == ["2027-01-01", "2027-01-09T20:00", "2027-01-09T19:00"]


def test_a_new_order_lasts_and_is_undone(owner, ids):
    tab, (a, b, c) = Tab(owner), ids
    tab.post("/selection/order/", ids=[c, a, b])
    owner.add("d")
    owner.edit({"id": c}, priority=3)
    tab.post("/selection/order/", ids=[b, a])
    assert tab.titles("/inbox/") == ["c", "b", "a", "d"]
    tab.undo()
    assert tab.titles("/inbox/") == ["c", "a", "b", "d"]


def test_a_viewer_cannot_reorder(owner, teammate, shared):
    ids = [owner.add(title, list=shared)["id"] for title in "ab"]
    owner.patch(f"lists/{shared}/members/ben/", role="viewer")
    assert teammate.browser().post("/selection/order/", {"ids": ids[::-1]}).status_code == 403


def test_a_snooze_preset_does_what_it_shows(owner, ids):
    tab = Tab(owner)
    menu = tab.get(f"/selection/?menu=snooze&ids={ids[0]}")
    presets = re.findall('name="until" value="(.*?)">(.*?) <small>(.*?)<', menu)
    assert [preset[1:] for preset in presets] == [
        ("10 minutes", "16:10"),
        ("1 hour", "17:00"),
        ("This evening", "19:00"),
        ("Tomorrow", "tomorrow 09:00"),
        ("Next week", "Monday 09:00"),
    ]
    for until, _name, shown in presets:
        assert tab.post("/selection/snooze/", ids=ids[0], until=until).endswith(f"{shown}.")

import html
import re

import pytest

from tests.pages.using import Tab


def opened(person, todo):
    """Gives a function that posts the panel's fields, as they are now, with some changed."""
    browser, path = person.browser(), f"/todos/{todo['id']}/"
    found = re.findall(r'name="was-(\w+)" value="([^"]*)"', browser.get(path).text)
    was = {name: html.unescape(value) for name, value in found}
    form = was | {f"was-{name}": value for name, value in was.items()}
    return lambda **changes: browser.post(path, form | changes)


def edit(person, todo, **changes):
    return opened(person, todo)(**changes).status_code


@pytest.mark.parametrize(
    ("changes", "due"),
    [
        ({"date": "2027-01-09", "time": "15:00"}, "2027-01-09T15:00:00+08:00"),
        ({"time": "16:00"}, "2027-01-06T16:00:00+08:00"),
        ({"time": "08:00"}, "2027-01-07T08:00:00+08:00"),
        ({"repeat": "every Friday", "time": ""}, "2027-01-08"),
    ],
)
def test_the_panel_sets_the_due_value(owner, changes, due):
    todo = owner.add()
    assert edit(owner, todo, **changes) == 302
    assert owner.read(todo)["due"] == due


def test_reminders_are_added_and_taken_away_one_by_one(owner):
    todo, tab = owner.post("todos/", text="dentist tomorrow 3pm"), Tab(owner)
    path = f"/todos/{todo['id']}/reminders/"
    assert tab.post(path, add="30") == "Saved. Next reminder: tomorrow 14:30."
    assert tab.post(path, add="2027-01-06T20:00") == "Saved. Next reminder: today 20:00."
    tab.post(path, remove="0")
    tab.post(path, remove="2027-01-06T20:00:00+08:00")
    assert owner.read(todo)["remind"] == [{"before_minutes": 30}]


@pytest.mark.parametrize(("applies", "following"), [("once", "08T08:00"), ("always", "08T10:00")])
def test_a_series_is_moved_once_or_from_now_on(owner, applies, following):
    todo = owner.post("todos/", text="pills every day at 8am")
    edit(owner, todo, time="10:00", applies=applies)
    assert owner.read(todo)["due"][8:16] == "07T10:00"
    assert owner.do("complete", todo)["due"][8:16] == following


def test_a_repeat_is_edited_in_words_and_keeps_its_time(owner):
    todo = owner.post("todos/", text="pills every day at 8am")
    assert edit(owner, todo, repeat="whenever") == 400
    edit(owner, todo, repeat="每周五")
    assert (owner.read(todo)["repeat"], owner.read(todo)["due"][8:16]) == (
        "FREQ=WEEKLY;BYDAY=FR",
        "08T08:00",
    )


@pytest.mark.parametrize(
    ("words", "due"),
    [
        ("every year", "03-15T10:00"),
        ("every Friday", "03-19T10:00"),
        ("every day at 8am", "03-15T08:00"),
        ("every 2 hours", "03-15T10:00"),
        ("every week starting tomorrow", "01-07T10:00"),
    ],
)
def test_a_repeat_typed_in_the_panel_starts_from_the_todos_date(owner, words, due):
    todo = owner.add(due="2027-03-15T10:00")
    edit(owner, todo, repeat=words)
    assert owner.read(todo)["due"][5:16] == due


@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_the_repeats_that_are_suggested_are_understood(owner, language):
    owner.patch("me/", language=language)
    todo, rules = owner.add(), set()
    suggested = Tab(owner).get(f"/todos/{todo['id']}/").split("<datalist")[1].split("</datalist")[0]
    for words in re.findall('value="(.*?)"', suggested):
        assert edit(owner, todo, repeat=words) == 302
        rules.add(owner.read(todo)["repeat"])
    assert len(rules) == 6


def test_edits_of_different_fields_both_stand(owner, teammate, shared):
    todo = owner.add(list=shared, due="2027-01-09T10:00")
    save = opened(owner, todo)
    teammate.edit(todo, notes="Oat", due="2027-01-10T10:00")
    save(title="Buy more milk", time="11:00")
    expected = {"title": "Buy more milk", "notes": "Oat", "due": "2027-01-10T11:00:00+08:00"}
    assert owner.read(todo).items() >= expected.items()


def test_the_later_edit_of_one_field_is_told_and_may_insist(owner, teammate, shared):
    todo = owner.add(list=shared)
    save = opened(owner, todo)
    teammate.edit(todo, title="Buy tea")
    refused = save(title="Buy coffee")
    assert (refused.status_code, owner.titles()) == (409, ["Buy tea"])
    assert "changed to “Buy tea”" in refused.text
    save(title="Buy coffee", overwrite="yes")
    assert owner.titles() == ["Buy coffee"]


def test_nagging_and_escalation(owner, shared):
    todo = owner.add(list=shared, nag_minutes=7)
    edit(owner, todo, nag_times="3", escalate="ben")
    escalate = {"user": "ben", "after_minutes": 30}
    expected = {"nag_minutes": 7, "nag_times": 3, "escalate": escalate}
    assert owner.read(todo).items() >= expected.items()
    edit(owner, todo, nag_minutes="", nag_times="", escalate="")
    assert owner.read(todo).items() >= dict.fromkeys(expected).items()


def test_a_viewer_sets_only_what_is_their_own(owner, teammate, shared):
    todo = owner.add(list=shared)
    owner.patch(f"lists/{shared}/members/ben/", role="viewer")
    assert edit(teammate, todo, title="Mine now") == 403
    edit(teammate, todo, following="yes", muted="yes")
    edit(teammate, todo, muted="")
    assert teammate.read(todo).items() >= {"following": True, "muted": False}.items()


def test_dependencies_are_picked_and_a_loop_is_refused(owner):
    tab, paint, buy = Tab(owner), owner.add("Paint"), owner.add("Buy paint")
    offered = tab.get(f"/todos/{paint['id']}/blockers/?q=paint")
    assert re.findall(r'name="add" value="(\d+)"', offered) == [buy["id"]]
    tab.post(f"/todos/{paint['id']}/blockers/", add=buy["id"])
    assert "Holds up" in tab.get(f"/todos/{buy['id']}/")
    assert "wait for itself" in tab.post(f"/todos/{buy['id']}/blockers/", add=paint["id"])
    tab.post(f"/todos/{paint['id']}/blockers/", remove=buy["id"])
    assert owner.read(paint)["blocked_by"] == []


def test_the_history_says_who_changed_what(owner, teammate, shared):
    todo = owner.add(list=shared)
    teammate.edit(todo, priority=7, due="2027-01-07", assignee="ada", tags=["a"], notes="x")
    teammate.do("complete", todo)
    history = Tab(owner).get(f"/todos/{todo['id']}/").split('class="history"')[1].split("</ol>")[0]
    lines = re.findall("<p.*?>(.*?)</p>", history)
    assert lines[:2] + lines[-2:] == ["Done", "ben · today 16:00", "Added", "ada · today 16:00"]
    assert set(lines[2:-3]) == {
        "Changed: Notes",
        "Tags: none → a",
        "Priority: No priority → High",
        "Due: none → tomorrow",
        "Assignee: none → ada",
    }


@pytest.mark.parametrize(
    ("notes", "shown", "links"),
    [
        ("**bold**\n- item", "<strong>bold</strong>", []),
        ("see https://example.org/a. main.py", "main.py", ["https://example.org/a"]),
        ("见https://example.org/a，谢谢", "谢谢", ["https://example.org/a"]),
        ("<script>alert(1)</script>", "&lt;script&gt;", []),
        ("[a](javascript:alert(1)) [b](data:image/png;base64,AA) [c](/undo/)", "[a]", []),
        ("![pixel](https://example.org/p.png)", "pixel</a>", ["https://example.org/p.png"]),
    ],
)
def test_notes_are_markdown_that_runs_and_fetches_nothing(owner, notes, shown, links):
    panel = Tab(owner).get(f"/todos/{owner.add(notes=notes)['id']}/")
    rendered = panel.split('class="markdown">')[1].split("</div>")[0]
    assert shown in rendered
    assert re.findall('(?:href|src)="([^"]*)"', rendered) == links

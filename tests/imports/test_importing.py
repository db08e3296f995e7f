"""What an import does to an account: once, again, cut short, and undone."""

import json

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from reminders.core import limits
from reminders.exchange import importing
from reminders.exchange.importing import writer
from reminders.models import Todo, bulk
from tests.imports.files import (
    SAMPLES,
    bring,
    by_title,
    counts,
    list_names,
    outline,
    refusal,
    sample,
    send,
    upload,
)
from tests.support.threads import at_once

HEADER = "id,title,due,done,parent,blocked by,list\n"


def tasks(*each):
    return json.dumps([{"uuid": f"u{n}", "description": f"t{n}"} | t for n, t in enumerate(each)])


def undo(person, report):
    return person.post(f"imports/{report['id']}/undo/")


def test_states_and_links_are_kept_and_the_past_sends_nothing(owner, clock):
    rows = (
        "title,due,completed at,parent,reminder\n"
        "Sand the door,,,Paint the hall,\n"
        "Paint the hall,2026-12-20 10:00,,,2026-12-19 10:00\n"
        "Fix the roof,2025-05-01 10:00,2025-05-02 11:00,,\n"
    )
    bring(owner, "house.csv", rows)
    assert outline(owner).keys() == {"Sand the door", "Paint the hall", "Fix the roof"}
    todos = by_title(owner)
    assert todos["Sand the door"]["parent"] == todos["Paint the hall"]["id"]
    assert (todos["Fix the roof"]["done"], todos["Paint the hall"]["done"]) == (True, False)
    assert todos["Fix the roof"]["done_at"] == "2025-05-02T11:00:00+08:00"
    assert owner.titles("view=overdue") == ["Paint the hall"]
    clock.tick()
    clock.tick("2027-01-06T23:00")
    assert owner.feed() == []


def test_what_is_to_come_does_remind(owner, clock):
    bring(
        owner, "a.csv", "title,due,repeat\nStretch,2025-01-01 17:00,daily\nCall,2027-01-06 18:00,"
    )
    clock.tick()
    assert owner.feed() == []
    clock.tick("2027-01-06T17:00")
    clock.tick("2027-01-06T18:00")
    assert [(each["kind"], each["late"]) for each in owner.feed()] == [("deadline", False)] * 2


def test_a_dry_run_says_the_same_and_writes_nothing(owner):
    foreseen = bring(owner, "ticktick.csv", dry_run="true")
    assert (outline(owner), list_names(owner), owner.get("imports/")["results"]) == (
        {},
        ["Inbox"],
        [],
    )
    assert bring(owner, "ticktick.csv") | {"id": None} == foreseen


@pytest.mark.standalone
def test_a_fault_at_the_end_leaves_nothing_written(owner):
    rows = "title,due,list\n" + "Fine,2027-01-01,New\n" * 1200 + "Unclear,03/04/2027,New"
    assert "row 1202" in refusal(owner, "a.csv", rows)
    assert list_names(owner) == ["Inbox"]
    report = bring(owner, "a.csv", "title,due\nClear,03/04/2027", dates="day-first")
    assert report["sample"][0]["due"] == "2027-04-03"


@pytest.mark.parametrize("limit", ["TODOS", "LISTS"])
def test_a_file_past_the_persons_quota_is_refused_whole(owner, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 3)
    monkeypatch.setattr(writer, "TODOS_AT_FIRST", 1)
    monkeypatch.setattr(writer, "LISTS_AT_FIRST", 1)
    owner.add("Mine")
    rows = "title,list\na,A\nb,B\n"
    for dry_run in ("true", "false"):
        refused = send(owner, "a.csv", rows + "c,C", dry_run=dry_run)
        assert "This file adds 3" in refused.json()["errors"]["file"][0]
    assert (owner.titles(), list_names(owner)) == (["Mine"], ["Inbox"])
    assert [bring(owner, "a.csv", rows)["created"] for _ in range(2)] == [2, 0]


def test_queries_do_not_grow_with_rows(owner, teammate):
    def queries(person, count):
        rows = "".join(
            f"{n},t{n},2027-02-01,,{n - 1 if n % 2 else ''},{n + 1},A\n" for n in range(count)
        )
        with CaptureQueriesContext(connection) as captured:
            assert bring(person, "a.csv", HEADER + rows)["created"] == count
        return len(captured)

    assert queries(owner, 4) >= queries(teammate, 200)


def test_every_row_of_a_large_file_keeps_its_own_values(owner):
    count = bulk.WORTH_BUNDLING + bulk.BUNDLE + 1
    given = [(f"t{n}", f"2027-02-{n % 28 + 1:02}" if n % 3 else "", f"g{n}") for n in range(count)]
    bring(owner, "a.csv", "\n".join(map(",".join, [("title", "due", "tags"), *given])))
    stored = Todo.objects.order_by("id").values_list("title", "due_date", "tags__name")
    assert [(title, str(due or ""), tag) for title, due, tag in stored] == given


class TestSharedLists:
    def test_a_name_alone_does_not_put_to_dos_before_others(self, owner, teammate, shared):
        bring(owner, "a.csv", "title,list,assignee\nBuy Ben's present,Home,ben")
        assert teammate.titles() == []
        assert outline(owner) == {"Buy Ben's present": {"list": "Home", "notes": "Assignee: ben"}}

    def test_a_list_of_their_own_is_reused(self, owner):
        owner.post("lists/", name="office")
        bring(owner, "plain.csv")
        assert list_names(owner) == ["Inbox", "office"]

    def test_nobody_is_told_of_an_assignment_or_a_finished_blocker(
        self, owner, teammate, shared, clock
    ):
        def file(**blocker):
            todos = [
                {"id": "a", "title": "Buy paint", "list": "1", **blocker},
                {"id": "b", "title": "Paint", "list": "1", "assignee": "ben", "blocked_by": ["a"]},
            ]
            lists = [{"id": "1", "name": "Home", "members": ["ada", "ben"]}]
            return json.dumps({"format": "todo-ai", "version": 1, "lists": lists, "todos": todos})

        bring(owner, "a.json", file())
        assert counts(bring(owner, "a.json", file(done_at="2027-01-05T10:00Z"))) == (0, 1, 1)
        clock.tick()
        assert by_title(teammate)["Paint"]["assignee"] == "ben"
        assert teammate.feed() == []


class TestAgain:
    def test_no_file_adds_anything_even_renamed_on_another_day(self, owner, outsider, clock):
        names = [path.name for path in SAMPLES.iterdir()]
        created = [bring(owner, name)["created"] for name in names]
        before = outline(owner), list_names(owner)
        clock.skip(days=9)
        owner.patch("me/", language="zh-hans")
        again = [counts(bring(owner, f"copy of {name}", sample(name))) for name in names]
        owner.patch("me/", language="en")
        assert again == [(0, 0, count) for count in created]
        assert (outline(owner), list_names(owner)) == before
        assert bring(outsider, names[0])["created"] == created[0]

    def test_edits_deletions_and_renamed_lists_stand(self, owner):
        bring(owner, "Tasks.json")
        todos, lists = by_title(owner), owner.get("lists/")["results"]
        owner.edit(todos["Learn the requiem"], title="Learn it", due=None)
        owner.trash(todos["Print the alto part"])
        owner.trash(todos["Pay the dues"])
        owner.delete(f"trash/{todos['Pay the dues']['id']}/")
        owner.patch(f"lists/{lists[1]['id']}/", name="Singing")
        owner.delete(f"lists/{lists[2]['id']}/")
        later = sample("Tasks.json").replace('"title": ""', '"title": "Book the hall"')
        assert counts(bring(owner, "Tasks.json", later)) == (1, 0, 3)
        assert list_names(owner) == ["Inbox", "Singing"]
        todos = outline(owner)
        assert todos.keys() == {"Learn it", "Book the hall"}
        assert (todos["Book the hall"], todos["Learn it"].get("due")) == ({"list": "Singing"}, None)

    def test_a_later_file_changes_only_what_was_not_edited_here(self, owner):
        bring(owner, "a.json", tasks({"priority": "L"}, {}))
        owner.edit(by_title(owner)["t0"], priority=9)
        first = {"priority": "M", "description": "new", "project": "Work", "depends": ["u1"]}
        later = tasks(first, {"status": "completed"})
        assert counts(bring(owner, "b.json", later, dry_run="true")) == (0, 2, 0)
        assert counts(bring(owner, "b.json", later)) == (0, 2, 0)
        assert outline(owner) == {
            "new": {"priority": 9, "list": "Work", "blocked_by": ["t1"]},
            "t1": {"done": True},
        }
        assert counts(bring(owner, "b.json", later)) == (0, 0, 2)

    def test_a_change_that_cannot_be_made_spares_the_others(self, owner):
        bring(owner, "a.json", tasks({}, {}, {}))
        todos = by_title(owner)
        owner.edit(todos["t1"], blocked_by=[todos["t0"]["id"]])
        report = bring(owner, "a.json", tasks({"depends": ["u1"]}, {}, {"priority": "H"}))
        assert report["warnings"] == [
            {"where": "item 1", "why": "That would make a to-do wait for itself."}
        ]
        assert outline(owner) == {"t0": {}, "t1": {"blocked_by": ["t0"]}, "t2": {"priority": 7}}

    def test_rows_that_look_alike_are_each_a_to_do(self, owner):
        assert counts(
            bring(owner, "jan.csv", "id,title,due\n1,Rent,2027-01-20\n2,Gym,\n3,Gym,")
        ) == (3, 0, 0)
        for expected in ((2, 0, 0), (0, 0, 2)):
            assert (
                counts(bring(owner, "feb.csv", "id,title,due\n1,Rent,2027-02-20\n2,Tax,"))
                == expected
            )
        assert counts(bring(owner, "jan (1).csv", "title,due\nRent,2027-01-21")) == (0, 1, 0)
        dues = [todo["due"] for todo in owner.get("todos/?q=rent")["results"]]
        assert sorted(dues) == ["2027-01-21", "2027-02-20"]

    def test_a_new_subtask_follows_its_parent_to_another_list(self, owner):
        bring(owner, "a.csv", HEADER + "1,Top,,,,,Old")
        owner.edit(by_title(owner)["Top"], list=owner.post("lists/", name="New")["id"])
        bring(owner, "a.csv", HEADER + "1,Top,,,,,Old\n2,Under,,,1,,Old")
        assert outline(owner)["Under"] == {"list": "New", "parent": "Top"}

    def test_two_runs_at_once_add_each_to_do_once(self, transactional_db, owner):
        reports = at_once(*[lambda: bring(owner, "Garden.csv")] * 2)
        assert sum(each["created"] for each in reports) == len(owner.titles()) == 6
        assert list_names(owner) == ["Inbox", "Garden"]


class TestCutShort:
    ROWS = HEADER + "".join(f"{n},t{n},,,{n - 1 if n % 2 else ''},{n + 1},A\n" for n in range(10))

    @pytest.fixture(params=[0, 10], ids=["while adding", "while linking"])
    def cut(self, request, owner, monkeypatch):
        monkeypatch.setattr(writer, "TODOS_AT_FIRST", 3)

        def fail(done, total):
            if done > request.param:
                raise KeyboardInterrupt

        data, now = self.ROWS.encode(), timezone.now()
        with pytest.raises(KeyboardInterrupt):
            importing.run(owner.user, "a.csv", data, now, progress=fail)

    def test_it_finishes_when_run_again_and_is_undone_as_one(self, cut, owner, teammate, clock):
        [running] = owner.get("imports/")["results"]
        assert owner.refused(409, "POST", f"imports/{running['id']}/undo/") == {"id"}
        clock.skip(minutes=1)
        assert owner.get(f"imports/{running['id']}/")["state"] == "interrupted"
        report = bring(owner, "a.csv", self.ROWS)
        bring(teammate, "a.csv", self.ROWS)
        assert outline(owner) == outline(teammate)
        [finished] = owner.get("imports/")["results"]
        assert (finished["state"], finished["created"], finished["updated"]) == ("finished", 10, 0)
        assert undo(owner, report)["removed"] == 10


class TestUndo:
    def test_it_leaves_the_account_as_it_was_and_the_file_can_come_again(self, owner, clock):
        owner.add("Mine")
        report = bring(owner, "tasks.ics")
        imported = outline(owner)
        assert undo(owner, report) == {"removed": 4, "reverted": 0, "kept": 0}
        assert (outline(owner), list_names(owner)) == ({"Mine": {}}, ["Inbox"])
        assert owner.get("trash/")["results"] == []
        clock.tick("2027-01-26T08:00")
        assert owner.feed("deadline") == []
        assert bring(owner, "tasks.ics")["created"] == 4
        assert undo(owner, report)["removed"] == 0
        assert outline(owner) == imported

    def test_what_was_worked_on_stays(self, owner):
        rows = "1,Top,,,,,A\n2,Edited,,,1,,A\n3,Built on,,,,,A\n4,Awaited,,,,,A\n5,Idle,,,,,B"
        report = bring(owner, "a.csv", HEADER + rows)
        todos = by_title(owner)
        owner.edit(todos["Edited"], notes="mine")
        owner.add("Mine", parent=todos["Built on"]["id"], blocked_by=[todos["Awaited"]["id"]])
        assert undo(owner, report) == {"removed": 1, "reverted": 0, "kept": 4}
        assert outline(owner).keys() == {"Top", "Edited", "Built on", "Awaited", "Mine"}
        assert list_names(owner) == ["Inbox", "A"]
        assert counts(bring(owner, "a.csv", HEADER + rows)) == (1, 0, 4)

    def test_changes_go_back_and_then_the_earlier_import_can_too(self, owner):
        first = bring(owner, "a.json", tasks({"priority": "L"}))
        later = tasks({"priority": "H", "project": "Work"}, {})
        assert undo(owner, bring(owner, "a.json", later)) == {
            "removed": 1,
            "reverted": 1,
            "kept": 0,
        }
        assert (outline(owner), list_names(owner)) == ({"t0": {"priority": 3}}, ["Inbox"])
        assert counts(bring(owner, "a.json", later, dry_run="true")) == (1, 1, 0)
        assert undo(owner, first)["removed"] == 1

    def test_an_import_is_only_its_owners(self, owner, outsider):
        path = f"imports/{bring(owner, 'plain.csv')['id']}/"
        assert outsider.refused(404, "GET", path) == outsider.refused(404, "POST", f"{path}undo/")
        assert outsider.get("imports/")["results"] == []


@pytest.mark.standalone
def test_rest_needs_a_file_and_a_token_that_may_write(owner):
    assert send(owner.with_scope("read"), "plain.csv").status_code == 403
    assert Client().post("/api/v1/imports/", {"file": upload("plain.csv")}).status_code == 401
    assert send(owner, "plain.csv", dates="sometimes").json()["errors"].keys() == {"dates"}
    assert send(owner, "plain.csv", file="no file").json()["errors"].keys() == {"file"}
    assert owner.refused(400, "POST", "imports/", {"file": "x"}) == {"file"}


@pytest.mark.standalone
def test_the_page_works_without_scripts_and_keeps_text_as_text(owner):
    browser, rows = owner.browser(), "title,list\n<b>Bold</b>,<i>List</i>\n,x"

    def post(**fields):
        return browser.post("/settings/import/", {"file": upload("a.csv", rows), **fields}).text

    preview = post()
    assert ("&lt;b&gt;Bold" in preview, "<i>List" in preview) == (True, False)
    assert "It has no title." in preview
    assert owner.titles() == []
    assert "Import finished" in post(confirm="")
    assert owner.titles() == ["<b>Bold</b>"]


def test_a_chinese_sheet_with_short_years_is_ambiguous(owner):
    assert "year first or last" in refusal(owner, "a.csv", "标题,截止日期\n交房租,27/1/25\n")

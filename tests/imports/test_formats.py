"""What each format's fields become. The person is in Shanghai."""

import pytest

from tests.imports.files import (
    bring,
    by_title,
    counts,
    list_names,
    outline,
    refusal,
    sample,
    zipped,
)

pytestmark = pytest.mark.standalone


def test_todoist(owner):
    report = bring(owner, "Garden.csv")
    assert report["format"] == "todoist"
    assert report["warnings"] == [
        {
            "where": "row 10",
            "why": "Due “jeden Montag” could not be used, and is kept in the notes.",
        }
    ]
    garden, upkeep = {"list": "Garden"}, {"list": "Garden", "notes": "Section: Upkeep"}
    assert outline(owner) == {
        "Order seeds": garden
        | {
            "notes": "Tomatoes, beans\n\nDeadline: 2027-02-20\n"
            "Comment: The catalogue is in the shed",
            "tags": ["shop", "春天"],
            "priority": 9,
            "due": "2027-02-14",
        },
        "Compare prices": garden
        | {
            "notes": "Duration: 45 minute\nAssignee: Ben (2)",
            "priority": 7,
            "due": "2027-01-20T23:30:00+08:00",
            "parent": "Order seeds",
        },
        "Ask the café next door": garden | {"parent": "Compare prices"},
        "Water the ferns": upkeep
        | {
            "priority": 5,
            "due": "2027-01-06",
            "repeat": "FREQ=DAILY;INTERVAL=3",
            "from_completion": True,
        },
        "倒垃圾": upkeep | {"due": "2027-01-12T19:00:00+08:00", "repeat": "FREQ=WEEKLY;BYDAY=TU"},
        "Hecke schneiden": garden | {"notes": "Due: jeden Montag\nSection: Upkeep"},
    }


def test_a_todoist_backup_has_a_list_for_each_file(owner):
    header = "TYPE,CONTENT,PRIORITY,INDENT\n"
    members = {
        "Inbox [2201].csv": header + "task,Sort the post,4,1",
        "厨房 [2202].csv": header + "task,Buy oil, salt, and rice,2,1,\nreminder,x",
        "Someday [2203].csv": header,
        "__MACOSX/._Inbox [2201].csv": b"\0\5\26\7",
    }
    report = bring(owner, "backup.zip", zipped(members))
    assert [each["where"] for each in report["skipped"]] == ["厨房 [2202].csv, row 3"]
    assert list_names(owner) == ["Inbox", "厨房", "Someday"]
    assert outline(owner) == {
        "Sort the post": {},
        "Buy oil, salt, and rice": {"list": "厨房", "priority": 7},
    }


@pytest.mark.filterwarnings("ignore:Duplicate name")
@pytest.mark.parametrize(
    "names",
    [
        ("Work [9].csv", "Work [10].csv"),
        ("Work.csv", "Work (1).csv"),
        ("a/Work.csv", "b/Work.csv"),
        ("Work.csv", "Work.csv"),
    ],
)
def test_todoist_projects_of_one_name_stay_apart(owner, names):
    first, second = (f"TYPE,CONTENT\ntask,Plan\ntask,{title}" for title in ("Hire", "Ship"))
    bring(owner, "Work.csv", first)
    backup = zipped(zip(names, (first, second), strict=True))
    assert counts(bring(owner, "backup.zip", backup)) == (2, 0, 2)
    assert counts(bring(owner, "backup.zip", backup)) == (0, 0, 4)
    lists = owner.get("lists/")["results"][1:]
    assert [(each["name"], sorted(owner.titles(f"list={each['id']}"))) for each in lists] == [
        ("Work", ["Hire", "Plan"]),
        ("Work", ["Plan", "Ship"]),
    ]


def test_a_later_todoist_backup_moves_a_date_whatever_its_name_and_order(owner):
    rows = "TYPE,CONTENT,DATE\ntask,Plan,2027-02-"
    bring(owner, "May.zip", zipped({"Work [1].csv": rows + "01", "Work [2].csv": rows + "02"}))
    later = zipped({"Work [2].csv": rows + "22", "Work [1].csv": rows + "01"})
    assert counts(bring(owner, "June.zip", later)) == (0, 1, 1)
    assert [todo["due"] for todo in owner.get("todos/")["results"]] == ["2027-02-01", "2027-02-22"]


def test_what_chinese_excel_saves(owner):
    saved = sample("待办.csv").encode("gbk")
    assert "gb18030" in refusal(owner, "待办.csv", saved)
    bring(owner, "待办.csv", saved, encoding="gb18030")
    assert outline(owner)["交房租——一月"]["notes"] == "转账给张·三"


def test_ticktick(owner):
    assert bring(owner, "ticktick.csv")["format"] == "ticktick"
    assert outline(owner) == {
        "搬家": {
            "list": "搬家",
            "notes": "Folder: 家",
            "priority": 5,
            "due": "2027-01-31",
            "remind": [{"before_minutes": 24 * 60}],
        },
        "联系搬家公司": {
            "list": "搬家",
            "parent": "搬家",
            "notes": "问三家报价\n\nFolder: 家",
            "tags": ["电话", "急"],
            "priority": 7,
            "due": "2027-01-20T10:00:00+08:00",
            "remind": [{"before_minutes": 30}, {"before_minutes": 0}],
        },
        "Pack": {"priority": 3},
        "Books": {"parent": "Pack"},
        "Plates": {"parent": "Pack", "done": True},
        "打卡": {"due": "2027-01-07T09:30:00+08:00", "repeat": "FREQ=DAILY;X-WORKDAYS=CN"},
        "Learn the oboe": {"notes": "Status: abandoned", "due": "2026-03-14", "done": True},
    }


def test_icalendar(owner):
    assert bring(owner, "tasks.ics")["format"] == "ics"
    studio = {"list": "Studio"}
    assert outline(owner) == {
        "Fire the kiln": studio
        | {
            "notes": "Start: 2027-01-22\nLocation: Back yard",
            "priority": 5,
            "due": "2027-01-25",
            "blocked_by": ["Mix the glaze, twice"],
            "remind": [{"before_minutes": 3 * 24 * 60}],
        },
        "Mix the glaze, twice": studio
        | {
            "notes": "Celadon first.\n"
            "Then the tenmoku, if there is any iron oxide left in the jar.",
            "tags": ["clay", "釉"],
            "priority": 7,
            "due": "2027-01-20T21:00:00+08:00",
            "parent": "Fire the kiln",
            "remind": [{"before_minutes": 45}],
        },
        "Sweep": studio
        | {
            "notes": "Start: 2027-01-04 17:00:00-05:00",
            "due": "2027-01-12T07:00:00+08:00",
            "repeat": "FREQ=WEEKLY",
        },
        "Oil the wheel": studio | {"priority": 3, "done": True},
    }
    [swept] = owner.get(f"todos/{by_title(owner)['Sweep']['id']}/occurrences/")["results"]
    assert (swept["due"], swept["state"]) == ("2027-01-05T07:00:00+08:00", "done")


def test_a_series_keeps_the_clocks_of_its_own_zone(owner, clock):
    bring(owner, "tasks.ics")
    clock.set("2027-03-09T08:00")  # New York's clocks go forward before the next one.
    assert owner.do("complete", by_title(owner)["Sweep"])["due"] == "2027-03-16T06:00:00+08:00"


def test_an_alarm_for_a_place_is_no_time(owner):
    alarm = "TRIGGER;VALUE=DATE-TIME:19760401T005545Z\nX-APPLE-PROXIMITY:ARRIVE"
    bring(owner, "a.ics", sample("tasks.ics").replace("TRIGGER;RELATED=END:-PT45M", alarm))
    glaze = outline(owner)["Mix the glaze, twice"]
    assert "remind" not in glaze
    assert glaze["notes"].endswith("Reminder: ARRIVE")


def test_taskwarrior(owner):
    report = bring(owner, "taskwarrior.json")
    assert report["skipped"] == [
        {"where": "item 4", "why": "It was deleted there."},
        {"where": "item 5", "why": "It is part of the repeating to-do in item 7."},
    ]
    todos = outline(owner)
    assert todos["File the tax return"] == {
        "list": "Money",
        "notes": "Use the new form\n\nestimate: 90",
        "tags": ["desk"],
        "priority": 7,
        "due": "2027-01-31",
        "blocked_by": ["Find the receipts"],
    }
    assert todos["Find the receipts"]["due"] == "2027-01-15T17:30:00+08:00"
    assert todos["Close the old account"] == {"done": True}
    rents = owner.get("todos/?state=all&q=rent")["results"]
    assert {(each["done"], each["due"][:10], each["repeat"], each["parent"]) for each in rents} == {
        (True, "2026-12-15", None, None),
        (False, "2027-01-15", "FREQ=MONTHLY", None),
    }


def test_todo_txt(owner):
    assert bring(owner, "todo.txt")["format"] == "todotxt"
    assert outline(owner) == {
        "Renew the passport": {
            "list": "Travel",
            "tags": ["town"],
            "priority": 7,
            "due": "2027-01-25",
        },
        "Book flights with @Zoë at 10:30 on https://example.org/a": {
            "list": "Travel",
            "tags": ["Zoë", "Budget"],
            "blocked_by": ["Renew the passport"],
        },
        "Return the ladder": {"priority": 5, "done": True},
        "浇花": {
            "priority": 3,
            "due": "2027-01-13",
            "repeat": "FREQ=DAILY;INTERVAL=3",
            "from_completion": True,
        },
        "Read the meter": {"due": "2027-01-31", "repeat": "FREQ=MONTHLY"},
        "Mend the gate": {"notes": "Due: 2027-02-30"},
    }


def test_google_tasks_keeps_its_dates_west_of_greenwich(owner):
    owner.patch("me/", timezone="America/Los_Angeles")
    takeout = {"Takeout/Tasks/Tasks.json": sample("Tasks.json"), "Takeout/index.html": "<html>"}
    report = bring(owner, "takeout.zip", zipped(takeout))
    assert [each["why"] for each in report["skipped"]] == [
        "It was deleted there.",
        "It has no title.",
    ]
    assert list_names(owner) == ["Inbox", "Choir", "Someday"]
    assert outline(owner) == {
        "Learn the requiem": {
            "list": "Choir",
            "notes": "From bar 40\n\nScore: https://example.org/score",
            "due": "2027-02-18",
        },
        "Print the alto part": {"list": "Choir", "parent": "Learn the requiem"},
        "Pay the dues": {"list": "Choir", "done": True},
    }
    ids = {title: int(todo["id"]) for title, todo in by_title(owner).items()}
    assert ids["Learn the requiem"] < ids["Pay the dues"]


def test_vikunja(owner):
    export = {
        "VERSION": "v1",
        "data.json": sample("data.json"),
        "filters.json": "[]",
        "files/1": "x",
    }
    report = bring(owner, "export.zip", zipped(export))
    assert (report["format"], report["skipped"], report["warnings"]) == ("vikunja", [], [])
    assert outline(owner) == {
        "Service the bike": {
            "list": "Bike",
            "notes": "See [the manual](https://example.org/manual) & take notes\n\n"
            "Progress: 50%\nComment: Brakes squeak",
            "tags": ["garage"],
            "priority": 9,
            "due": "2027-03-14T17:00:00+08:00",
            "blocked_by": ["Buy brake pads"],
            "remind": [{"before_minutes": 60}, {"at": "2027-03-13T20:00:00+08:00"}],
        },
        "Oil the chain": {
            "list": "Bike",
            "parent": "Service the bike",
            "due": "2027-01-17T17:00:00+08:00",
            "repeat": "FREQ=WEEKLY;INTERVAL=2",
            "from_completion": True,
        },
        "Buy brake pads": {"list": "Parts", "done": True},
    }


def test_tables_with_english_and_chinese_headings(owner):
    assert bring(owner, "plain.csv")["format"] == bring(owner, "待办.csv")["format"] == "csv"
    assert outline(owner) == {
        "Call the café": {
            "list": "Office",
            "notes": "Ask for José, not Zoë\n\nCost: 12",
            "tags": ["phone", "work"],
            "priority": 7,
            "due": "2027-01-25T15:30:00+08:00",
        },
        "Send the invoice": {
            "list": "Office",
            "tags": ["work"],
            "priority": 3,
            "due": "2027-02-03",
            "done": True,
        },
        "Water the plants": {
            "notes": "Status: In progress",
            "due": "2027-01-13",
            "repeat": "FREQ=WEEKLY",
        },
        "交房租——一月": {
            "list": "生活",
            "notes": "转账给张·三",
            "tags": ["家", "钱"],
            "priority": 7,
            "due": "2027-01-25",
        },
        "写周报": {"list": "工作", "priority": 5, "due": "2027-01-08T17:00:00+08:00", "done": True},
    }

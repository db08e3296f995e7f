import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from reminders.models import Todo
from tests.pages.using import Tab


def add_many(person, count, **fields):
    titles = [f"n{number}" for number in range(count)]
    for start in range(0, count, 200):
        batch = [{"title": title, **fields} for title in titles[start : start + 200]]
        person.post("todos/batch/", todos=batch)
    return titles


def test_today_has_what_is_overdue_in_one_group(owner):
    for title, due in (("later", "07"), ("any time", "06"), ("noon", "06T12:00"), ("old", "02")):
        owner.add(title, due=f"2027-01-{due}")
    tab = Tab(owner)
    assert (tab.headings("/"), tab.titles("/")) == (
        ["Overdue", "Today"],
        ["old", "noon", "any time"],
    )
    assert "<span>Today</span> <small>3</small>" in tab.get("/done/")


def test_upcoming_shows_a_week_of_days_and_then_the_busy_ones(owner):
    owner.add("today", due="2027-01-06T23:59")
    owner.add("soon", due="2027-01-07T00:00")
    owner.add("far", due="2028-03-01")
    tab = Tab(owner)
    headings = tab.headings("/upcoming/")
    assert headings[:2] == ["Tomorrow · Jan 7", "Friday · Jan 8"]
    assert headings[6:] == ["Wednesday · Jan 13", "Wednesday · Mar 1, 2028"]
    assert tab.titles("/upcoming/") == ["soon", "far"]
    assert tab.titles("/upcoming/?from=2027-01-08") == ["far"]


def test_the_calendar_puts_each_on_the_readers_own_day(owner, teammate, shared):
    teammate.patch("me/", timezone="Pacific/Honolulu")
    teammate.add("dated", list=shared, due="2027-01-20")
    teammate.add("timed", list=shared, due="2027-01-20T06:00")
    add_many(owner, 5, due="2027-01-19")
    cells = re.findall(r'<td data-day="(.*?)"(.*?)</td>', Tab(owner).get("/calendar/"), re.S)
    titles = {day: re.findall('title="(.*?)"', cell) for day, cell in cells if "title=" in cell}
    assert titles == {
        "2027-01-19": ["n0", "n1", "n2"],
        "2027-01-20": ["dated"],
        "2027-01-21": ["timed"],
    }
    assert [day for day, cell in cells if "more…" in cell] == ["2027-01-19"]


def test_a_list_leaves_subtasks_to_their_parent_unless_that_is_done(owner, clock):
    parent, tab = owner.add("Trip"), Tab(owner)
    owner.add("Pack", parent=parent["id"])
    assert tab.titles("/inbox/") == ["Trip"]
    Todo.objects.filter(id=parent["id"]).update(done_at=timezone.now())  # As an import may.
    assert tab.titles("/inbox/") == ["Pack"]
    add_many(owner, 201)
    assert tab.titles(tab.more(tab.more("/inbox/"))) == ["n200", "Pack"]


def test_a_subtask_out_of_its_panel_names_its_parent(owner):
    owner.add("Pack", parent=owner.add("Trip to Kyoto")["id"], due="2027-01-06")
    assert "Trip to Kyoto" in Tab(owner).get("/")


def test_search_offers_recent_tags_and_leads_to_all_of_them(owner):
    owner.add(tags=["older"])
    add_many(owner, 200, tags=["newer"])
    tab = Tab(owner)
    assert re.findall(r"\?tag=(\w+)", tab.get("/search/")) == ["newer"]
    assert re.findall(r"(\w+) <small>(\d+)", tab.get("/tagged/")) == [
        ("newer", "200"),
        ("older", "1"),
    ]


def test_upcoming_left_open_overnight_still_adds_to_tomorrow(owner, clock):
    tab = Tab(owner)
    day = re.search('name="day" value="(.*?)"', tab.get("/upcoming/"))[1]
    clock.skip(days=1)
    tab.post("/todos/", text="Tea", day=day)
    assert owner.get("todos/")["results"][0]["due"] == "2027-01-08"


def test_next_gives_its_reasons(owner):
    first = owner.add("Buy paint", due="2027-01-07", priority=7)
    owner.add("Paint", blocked_by=[first["id"]])
    tab = Tab(owner)
    assert tab.titles("/next/") == ["Buy paint"]
    assert "due tomorrow · priority: high · unblocks 1 to-do" in tab.get("/next/")


def test_assigned_search_tags_and_done(owner, teammate, shared, clock):
    owner.add("undated", list=shared, assignee="ben", tags=["家 & a/b"])
    dated = owner.add("dated", list=shared, assignee="ben", due="2027-02-01", notes="买药")
    hers = owner.add("hers", list=shared, assignee="ada")
    tab = Tab(teammate)
    assert tab.titles("/assigned/") == ["dated", "undated"]
    assert tab.titles(re.search('href="(/tagged/[?].*?)"', tab.get("/search/"))[1]) == ["undated"]
    owner.do("complete", hers)
    clock.skip(days=1)
    owner.do("complete", dated)
    assert tab.titles("/search/?q=买药") == ["dated"]
    assert tab.titles("/done/") == ["dated", "hers"]
    assert tab.headings("/done/") == ["Today · Jan 7", "Yesterday · Jan 6"]


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/inbox/", {}),
        ("/", {"due": "2027-01-01"}),
        ("/upcoming/", {"due": "2027-01-09"}),
        ("/done/", {"done": True}),
    ],
)
def test_every_row_of_a_long_view_is_reached_once(owner, path, fields):
    titles, tab = add_many(owner, 205, **fields), Tab(owner)
    assert len(tab.titles(path)) == 40
    expanded = tab.more(path)
    last = tab.more(expanded)
    assert sorted(tab.titles(expanded) + tab.titles(last)) == sorted(titles)
    assert tab.more(last) is None


def test_more_todos_take_no_more_queries(owner, shared):
    tab = Tab(owner)
    paths = ["/", "/upcoming/", "/calendar/", "/next/", "/assigned/", f"/lists/{shared}/", "/done/"]

    def queries_with(count):
        fields = {"list": shared, "assignee": "ada", "tags": ["a"], "priority": 7}
        for more in ({"due": "2027-01-06"}, {"repeat": "FREQ=WEEKLY;BYDAY=FR"}, {"done": True}):
            add_many(owner, count, **fields, **more)
        with CaptureQueriesContext(connection) as queries:
            for path in paths:
                tab.get(path)
        return len(queries)

    assert queries_with(1) >= queries_with(45)


def test_the_feed_offers_done_only_for_what_is_still_to_do(owner, clock):
    todo, tab = owner.post("todos/", text="pills every day at 5pm"), Tab(owner)
    clock.tick("2027-01-06T17:00")

    def offered():
        feed = tab.get("/reminders/").split('id="live"')[1]
        return re.findall('name="due" value="(.*?)"', feed)

    [occurrence] = offered()
    assert (
        tab.post(f"/todos/{todo['id']}/complete/", due=occurrence) == "Done. Next: tomorrow 17:00."
    )
    assert offered() == []


def test_erasing_tells_every_members_open_pages(
    owner, teammate, shared, monkeypatch, django_capture_on_commit_callbacks
):
    todo, told = owner.add(list=shared), []
    owner.trash(todo)
    monkeypatch.setattr("reminders.events.local_listeners", [told.extend])
    with django_capture_on_commit_callbacks(execute=True):
        owner.delete(f"trash/{todo['id']}/")
    assert set(told) == {owner.user.id, teammate.user.id}

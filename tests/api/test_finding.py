from random import Random
from urllib.parse import quote, urlsplit

import pytest


@pytest.fixture
def dated(owner):
    for title, due in {
        "tomorrow": "2027-01-07",
        "today": "2027-01-06",
        "tonight": "2027-01-06T23:59",
        "yesterday": "2027-01-05",
        "midnight": "2027-01-07T00:00",
        "at dawn": "2027-01-06T05:00",
        "some day": None,
    }.items():
        owner.add(title, due=due)


@pytest.mark.parametrize(
    ("view", "titles"),
    [
        ("today", ["at dawn", "tonight", "today"]),
        ("overdue", ["yesterday", "at dawn"]),
        ("earlier", ["yesterday"]),
        ("upcoming", ["midnight", "tomorrow"]),
    ],
)
def test_views_follow_the_persons_day(owner, dated, view, titles):
    assert owner.titles(f"view={view}") == titles


def test_a_date_is_the_same_date_in_every_zone(owner, teammate, shared):
    teammate.patch("me/", timezone="Pacific/Pago_Pago")
    owner.patch("me/", timezone="Pacific/Kiritimati")
    owner.add("on the fifth", list=shared, due="2027-01-05")
    owner.add("now", list=shared, due="2027-01-06T08:00Z")
    assert teammate.titles("view=today") == ["on the fifth", "now"]
    assert owner.titles("view=today") == ["now"]


def test_next_ranks_what_can_be_started(owner, shared):
    owner.add("plain")
    key = owner.add("frees another")
    owner.add("blocked", priority=9, blocked_by=[key["id"]])
    owner.add("urgent", priority=9)
    owner.add("due today", due="2027-01-06")
    owner.add("someone else's", list=shared, assignee="ben", priority=10)
    assert owner.titles("view=next") == ["due today", "urgent", "frees another", "plain"]


@pytest.mark.parametrize(
    ("search", "titles"),
    [
        ("买药", ["给妈妈买药"]),
        ("药", ["给妈妈买药"]),
        ("CAFÉ", ["Meet at the café"]),
        ("ｍｅｅｔ 药店", ["Meet at the café"]),
        ("100%", ["Get 100% back"]),
        ("%", ["Get 100% back"]),
        ("_", []),
        ("taxes", ["Get 100% back"]),
        ("'; --", []),
    ],
)
def test_search_finds_substrings_and_treats_them_as_text(owner, search, titles):
    owner.add("给妈妈买药")
    owner.add("Get 100% back", tags=["Taxes"])
    meeting = owner.add("Meet")
    owner.edit(meeting, title="Meet at the café", notes="在药店旁边" if " " in search else "")
    assert owner.titles(f"q={quote(search)}") == titles


def test_filters_combine(owner, shared):
    owner.add("shared and tagged", list=shared, tags=["Shop"])
    owner.add("shared", list=shared)
    owner.add("tagged", tags=["shop"])
    assert owner.titles("tag=SHOP") == ["shared and tagged", "tagged"]
    assert owner.titles(f"tag=shop&list={shared}") == ["shared and tagged"]


def follow(person, path):
    while path:
        page = person.get(path)
        yield from page["results"]
        link = page["next"] and urlsplit(page["next"])
        path = link and f"{link.path.removeprefix('/api/v1/')}?{link.query}"


@pytest.mark.parametrize("query", ["", "view=upcoming", "view=next", "state=all", "tag=x"])
def test_pages_hold_each_todo_once(owner, query):
    todos = [{"title": str(n), "due": f"2027-02-0{n % 3 + 1}", "tags": ["x"]} for n in range(10)]
    owner.post("todos/batch/", todos=todos)
    found = [todo["title"] for todo in follow(owner, f"todos/?limit=3&{query}")]
    assert sorted(found) == [todo["title"] for todo in todos]


def test_finishing_todos_while_paging_skips_none(owner):
    owner.post("todos/batch/", todos=[{"title": str(n)} for n in range(7)])
    for todo in follow(owner, "todos/?limit=2"):
        owner.do("complete", todo)
    assert owner.titles() == []


def test_the_feed_pages_newest_first(owner, clock):
    for minute in range(5):
        owner.add(str(minute), due=f"2027-01-06T16:0{minute}")
        clock.tick(f"2027-01-06T16:0{minute}")
    texts = [each["text"] for each in follow(owner, "notifications/?limit=2")]
    assert [text[7] for text in texts] == list("43210")


@pytest.mark.parametrize(
    ("query", "titles"),
    [
        ("due_from=2027-01-06&due_until=2027-01-06", ["at dawn", "tonight", "today"]),
        ("due_from=2027-01-07", ["midnight", "tomorrow"]),
        ("due_until=2027-01-05", ["yesterday"]),
        ("due_from=2027-01-07&due_until=2027-01-06", []),
    ],
)
def test_days_can_be_asked_for(owner, dated, query, titles):
    assert owner.titles(query) == titles


def test_a_day_has_no_time(owner):
    assert owner.refused(400, "GET", "todos/?due_from=2027-01-06T10:00") == {"due_from"}


def test_a_tag_follows_its_todo(owner, teammate, shared):
    def found(person):
        titles = person.titles("tag=shop")
        assert person.use("find-todos", tag="SHOP", limit=1)["data"]["count"] == len(titles)
        return "".join(titles)

    a, b, c = (owner.add(title, tags=["Shop"], list=shared) for title in "abc")
    step = owner.add("d", tags=["work", "shop"], parent=c["id"])
    teammate.add("e", tags=["shop"])
    assert (found(owner), found(teammate)) == ("abcd", "abcde")
    owner.edit(c, list=owner.add()["list"])
    assert (found(owner), found(teammate)) == ("abcd", "abe")
    owner.do("complete", c)
    owner.trash(a)
    assert (found(owner), owner.titles("tag=shop&state=all")) == ("b", ["b", "c", "d"])
    owner.do("restore", a)
    owner.do("reopen", step)
    owner.edit(b, tags=["work"])
    assert found(owner) == "acd"
    owner.delete(f"lists/{shared}/")
    assert (found(owner), found(teammate)) == ("cd", "e")


def test_pages_interleave_the_lists(owner, shared, clock):
    todos = []
    for day in range(1, 8):
        place = {"list": shared} if day % 3 else {}
        todos.append(owner.add(str(day), due=f"2027-02-0{day}", **place))
    assert "".join(e["title"] for e in follow(owner, "todos/?limit=2&view=upcoming")) == "1234567"
    for minute, number in enumerate([2, 6, 0, 5, 3]):
        clock.set(f"2027-01-06T17:0{minute}")
        owner.do("complete", todos[number])
    assert "".join(e["title"] for e in follow(owner, "todos/?limit=2&state=done")) == "46173"


def test_next_in_small_pages_is_the_whole_ranking(owner, teammate, shared):
    """A page weighs only those that could be on it; one page for all weighs all."""
    chance = Random(1)
    teammate.patch("me/", timezone="Pacific/Pago_Pago")
    ids = []
    for person in (owner, teammate, owner):
        todos = [
            {
                "title": "x",
                "list": shared,
                "priority": chance.choice([0, 0, 0, 3]),
                "due": chance.choice([None, day, day, f"{day}T01:00", f"{day}T23:00"]),
                "blocked_by": chance.sample(ids, 1) if ids and chance.random() < 0.3 else [],
            }
            for day in (f"2027-01-{chance.randint(5, 9):02}" for _ in range(25))
        ]
        ids += [each["id"] for each in person.post("todos/batch/", todos=todos)["results"]]
    whole = [each["id"] for each in owner.get("todos/?view=next&limit=200")["results"]]
    assert [each["id"] for each in follow(owner, "todos/?view=next&limit=2")] == whole
    assert len(whole) > 50


@pytest.mark.parametrize("cursor", [2**31, 10**18 - 1])
def test_a_cursor_far_past_the_ranking_gives_an_empty_page(owner, cursor):
    owner.add()
    assert owner.titles(f"view=next&cursor={cursor}") == []

import pytest

from tests.pages.using import Tab


@pytest.mark.parametrize(
    ("form", "due"),
    [
        ({"text": "Buy milk"}, None),
        ({"text": "Buy milk", "day": "today"}, "2027-01-06"),
        ({"text": "Buy milk on Saturday", "day": "today"}, "2027-01-09"),
        ({"text": "Buy milk", "day": "2027-02-01"}, "2027-02-01"),
        ({"text": "Buy milk", "day": "today", "age": "86400"}, "2027-01-05"),
        ({"text": "Buy milk tomorrow", "age": "86400"}, "2027-01-06"),
        ({"text": "Read Monday Morning", "as_typed": "Monday Morning"}, None),
    ],
)
def test_adding_works_without_scripts(owner, form, due):
    assert owner.browser().post("/todos/", form).status_code == 302
    assert owner.get("todos/")["results"][0]["due"] == due


@pytest.mark.parametrize("form", [{"text": " "}, {"text": "a\0"}, {"text": "tomorrow"}])
def test_a_bad_form_changes_nothing(owner, form):
    assert owner.browser().post("/todos/", {"text": "Buy milk", **form}).status_code == 400
    assert owner.titles() == []


def test_a_line_that_arrives_twice_is_added_once(owner, clock):
    tab = Tab(owner)
    first = tab.post("/todos/", text="Buy milk", key="k1", age="0")
    clock.skip(hours=3)
    assert tab.post("/todos/", text="Buy milk", key="k1", age="10800") == first
    tab.post("/todos/", text="Buy milk", key="k2")
    assert owner.titles() == ["Buy milk", "Buy milk"]


def test_a_line_kept_for_one_person_is_not_added_for_the_next(owner, outsider):
    line = {"text": "Secret", "key": "k1", "owner": Tab(owner).owner}
    assert outsider.browser().post("/todos/", line).status_code == 409
    assert outsider.titles() == []


def test_nagging_has_a_chip(owner):
    chips = owner.browser().post("/todos/chips/", {"text": "pills 8pm nag me every 10 minutes"})
    assert "Every 10 minutes until done" in chips.text


def test_the_page_gives_its_list_tag_or_parent(owner, shared):
    tab, parent = Tab(owner), owner.add("Trip", list=shared)
    tab.post("/todos/", text="Pack @bags", parent=parent["id"], tag="soon")
    tab.post("/todos/", text="Elsewhere #Inbox", list=shared)
    _, step, elsewhere = owner.get("todos/")["results"]
    assert (step["parent"], step["list"], step["tags"]) == (parent["id"], shared, ["bags", "soon"])
    assert elsewhere["list_name"] == "Inbox"

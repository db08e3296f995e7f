from pathlib import Path

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po
from django.conf import settings

PAGES = ["/", "/upcoming/", "/inbox/", "/done/", "/trash/", "/reminders/", "/settings/"]
MARKUP = "<img src=x>{{7*7}}"


@pytest.fixture
def crowded(owner, shared, clock, receiver):
    owner.patch(f"lists/{shared}/", name=MARKUP)
    owner.webhook(receiver.url, name=MARKUP)
    fields = {"tags": [MARKUP], "notes": MARKUP, "priority": 6}
    owner.add(MARKUP, due="2027-01-09", **fields)
    owner.add(MARKUP, done=True)
    owner.trash(owner.add(MARKUP))
    todo = owner.add(MARKUP, list=shared, assignee="ada", due="2027-01-06T16:00", **fields)
    clock.tick()
    return todo


@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_a_persons_text_stays_text_on_every_page(owner, crowded, shared, language):
    owner.patch("me/", language=language)
    for path in [*PAGES, f"/lists/{shared}/", f"/todos/{crowded['id']}/"]:
        page = owner.browser().get(path).text
        assert "&lt;img src=x&gt;{{7*7}}" in page
        assert "<img src=x>" not in page


def test_an_outsider_sees_and_changes_nothing(owner, crowded, shared, outsider):
    browser = outsider.browser()
    assert not any("7*7" in browser.get(path).text for path in PAGES)
    todo = f"/todos/{crowded['id']}/"
    assert {browser.get(path).status_code for path in (todo, f"/lists/{shared}/")} == {404}
    posts = [
        todo + action for action in ("", "complete/", "reopen/", "snooze/", "delete/", "restore/")
    ]
    posts.append(f"/reminders/{owner.feed()[0]['id']}/dismiss/")
    assert {browser.post(path).status_code for path in posts} == {404}
    assert owner.read(crowded)["version"] == 1


@pytest.mark.parametrize(
    ("form", "due"),
    [
        ({}, None),
        ({"day": "2027-01-06"}, "2027-01-06"),
        ({"day": "2027-01-06", "date": "2027-01-09"}, "2027-01-09"),
        ({"day": "2027-01-06", "date": "", "time": "16:00"}, "2027-01-06T16:00:00+08:00"),
        ({"time": "08:00"}, "2027-01-07T08:00:00+08:00"),
    ],
)
def test_adding_works_without_scripts(owner, form, due):
    assert owner.browser().post("/todos/", {"title": "Buy milk", **form}).status_code == 302
    assert owner.get("todos/")["results"][0]["due"] == due


@pytest.mark.parametrize(
    "form", [{"title": " "}, {"title": "a\0"}, {"date": "soon"}, {"priority": "x"}]
)
def test_a_bad_form_changes_nothing(owner, form):
    assert owner.browser().post("/todos/", {"title": "Buy milk", **form}).status_code == 400
    assert owner.titles() == []


def test_a_reminder_stays_in_view_until_it_is_dismissed(owner, crowded):
    browser = owner.browser()
    assert 'class="alert"' in browser.get("/inbox/").text
    browser.post(f"/reminders/{owner.feed()[0]['id']}/dismiss/")
    assert 'class="alert"' not in browser.get("/inbox/").text


@pytest.mark.standalone
def test_every_message_has_a_chinese_translation():
    with (settings.LOCALE_PATHS[0] / "zh_Hans/LC_MESSAGES/django.po").open("rb") as source:
        catalogue = read_po(source)
    methods = [("**.py", "python"), ("**.html", "jinja2")]
    missing = [
        message
        for folder in ("todo_ai", "reminders", "tools", "templates")
        for *_, message, _, context in extract_from_dir(Path(__file__).parents[2] / folder, methods)
        if not ((entry := catalogue.get(message, context)) and any(entry.string))
    ]
    assert missing == []

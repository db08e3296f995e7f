import re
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
        todo + action
        for action in (
            "",
            "complete/",
            "reopen/",
            "skip/",
            "pause/",
            "snooze/",
            "delete/",
            "restore/",
        )
    ]
    posts.append(f"/reminders/{owner.feed()[0]['id']}/dismiss/")
    assert {browser.post(path).status_code for path in posts} == {404}
    assert owner.read(crowded)["version"] == 1


@pytest.mark.parametrize(
    ("form", "due"),
    [
        ({"text": "Buy milk"}, None),
        ({"text": "Buy milk", "today": "yes"}, "2027-01-06"),
        ({"text": "Buy milk on Saturday", "today": "yes"}, "2027-01-09"),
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


def edit(person, todo, **changes):
    """Sends the editor's form back with these fields changed."""
    browser, path = person.browser(), f"/todos/{todo['id']}/"
    was = dict(re.findall(r'name="was-(\w+)" value="([^"]*)"', browser.get(path).text))
    form = was | {f"was-{name}": value for name, value in was.items()} | changes
    return browser.post(path, form).status_code


@pytest.mark.parametrize(
    ("changes", "due"),
    [
        ({"date": "2027-01-09", "time": "15:00"}, "2027-01-09T15:00:00+08:00"),
        ({"time": "16:00"}, "2027-01-06T16:00:00+08:00"),
        ({"time": "08:00"}, "2027-01-07T08:00:00+08:00"),
        ({"repeat": "every Friday", "time": ""}, "2027-01-08"),
    ],
)
def test_the_editor_sets_the_due_value(owner, changes, due):
    todo = owner.add()
    assert edit(owner, todo, **changes) == 302
    assert owner.read(todo)["due"] == due


def test_a_lead_from_the_editor(owner):
    todo = owner.post("todos/", text="dentist tomorrow 3pm")
    edit(owner, todo, remind="30")
    assert owner.read(todo)["next_reminder"] == "2027-01-07T14:30:00+08:00"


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
def test_a_repeat_typed_in_the_editor_starts_from_the_todos_date(owner, words, due):
    todo = owner.add(due="2027-03-15T10:00")
    edit(owner, todo, repeat=words)
    assert owner.read(todo)["due"][5:16] == due

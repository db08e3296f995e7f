import json
import re
import struct

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po
from django.conf import settings
from django.test import Client

from reminders.models import ChangeSet
from tests.support.common import CHECKOUT

PAGES = [
    "/",
    "/upcoming/",
    "/calendar/",
    "/next/",
    "/assigned/",
    "/inbox/",
    "/done/",
    "/trash/",
    "/search/",
    "/search/?q=img",
    "/search/palette/?q=img",
    "/tagged/",
    "/reminders/",
    "/settings/",
]
LIST_MENU = "/selection/?menu=list&ids="
MARKUP = "<img src=x>{{7*7}}"


@pytest.fixture
def crowded(owner, shared, clock, receiver):
    owner.patch(f"lists/{shared}/", name=MARKUP)
    owner.webhook(receiver.url, name=MARKUP)
    fields = {"tags": [MARKUP], "notes": MARKUP, "priority": 6}
    owner.add(MARKUP, due="2027-01-09", **fields)
    owner.add(MARKUP, done=True)
    series = owner.add(MARKUP, list=shared, due="2027-01-06", repeat="FREQ=DAILY")
    owner.do("complete", series)
    owner.add(MARKUP, parent=series["id"], due="2027-01-09")
    owner.trash(owner.add(MARKUP))
    todo = owner.add(MARKUP, list=shared, assignee="ada", due="2027-01-06T16:00", **fields)
    clock.tick()
    return todo


@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_a_persons_text_stays_text_on_every_page(owner, crowded, shared, language):
    owner.patch("me/", language=language)
    for path in [
        *PAGES,
        f"/lists/{shared}/",
        f"/todos/{crowded['id']}/",
        LIST_MENU + crowded["id"],
    ]:
        page = owner.browser().get(path).text
        assert "&lt;img src=x&gt;{{7*7}}" in page
        assert "<img src=x>" not in page


def test_an_outsider_sees_and_changes_nothing(owner, crowded, shared, outsider):
    browser = outsider.browser()
    assert not any("7*7" in browser.get(path).text for path in PAGES)
    todo = f"/todos/{crowded['id']}/"
    assert {
        browser.get(path).status_code
        for path in (todo, todo + "blockers/", f"/lists/{shared}/", LIST_MENU + crowded["id"])
    } == {404}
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
            "erase/",
            "reminders/",
            "blockers/",
        )
    ]
    posts.append(f"/reminders/{owner.feed()[0]['id']}/dismiss/")
    posts += [
        f"/selection/{name}/"
        for name in ("complete", "date", "change", "snooze", "delete", "order")
    ]
    posts.append("/undo/?" + "&".join(f"change={each.id}" for each in ChangeSet.objects.all()))
    assert {browser.post(path, {"ids": crowded["id"]}).status_code for path in posts} == {404}
    assert owner.read(crowded)["version"] == 1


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
        for *_, message, _, context in extract_from_dir(CHECKOUT / folder, methods)
        if not ((entry := catalogue.get(message, context)) and any(entry.string))
    ]
    assert missing == []


@pytest.mark.parametrize(
    "path",
    [
        "/upcoming/?from=9999-12-31",
        "/calendar/?from=soon",
        "/done/?more=done&cursor=1",
        "/done/?more=done&cursor=999999999999999999_1_0",
        "/search/?q=%00",
        "/search/?q=" + "x" * 201,
        "/tagged/?tag=%00",
        "/selection/",
        "/selection/?" + "&".join(f"ids={n}" for n in range(1, 202)),
    ],
    ids=lambda path: path[:40],
)
def test_a_bad_address_is_refused(owner, path):
    assert owner.browser().get(path).status_code == 400


def test_what_browsers_keep_for_offline_holds_nothing_of_anyones(owner, crowded):
    browser = owner.browser()
    setup = json.loads(re.search("OFFLINE = (.*);", browser.get("/sw.js").text)[1])
    assert {browser.get(path).status_code for path in setup["files"]} == {200}
    assert browser.get("/offline/").text == Client().get("/offline/").text


def test_the_manifests_icons_are_as_large_as_it_says(db):
    icons = Client().get("/manifest.webmanifest").json()["icons"]
    pngs = {each["sizes"]: Client().get(each["src"]).getvalue() for each in icons[1:]}
    sizes = {said: struct.unpack(">II", png[16:24]) for said, png in pngs.items()}
    assert sizes == {"192x192": (192, 192), "512x512": (512, 512)}

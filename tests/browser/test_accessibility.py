import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE, assert_accessible, titles


@pytest.mark.parametrize(
    ("language", "options"),
    [("en", {}), ("zh-hans", PHONE | {"color_scheme": "dark"})],
    ids=["light desktop", "dark phone"],
)
def test_views_and_what_opens_over_them(site, me, visit, language, options):
    me.patch("me/", language=language)
    shared = me.post("lists/", name="Home")["id"]
    me.post(f"lists/{shared}/members/", user=site.person().name, role="editor")
    fields = {"list": shared, "tags": ["家"], "priority": 7, "notes": "https://example.org"}
    parent = me.add("long" * 50, due="2020-01-01", repeat="FREQ=DAILY", **fields)
    me.add("A step", parent=parent["id"], done=True)
    me.do("complete", me.add("long" * 50, repeat="FREQ=DAILY", list=shared))
    me.trash(me.add())
    me.post("todos/", text="Ring the vet in 1 second")
    page = visit(reduced_motion="reduce", **options)
    expect(page.locator(".alert")).to_be_visible()
    page.locator(".alert [data-menu]").click()
    expect(page.locator("#menu")).to_be_visible()
    assert_accessible(page)
    page.keyboard.press("Escape")
    for key, opens in (("Control+k", "#palette"), ("?", "#keys"), ("a", ".chat")):
        page.keyboard.press(key)
        expect(page.locator(opens)).to_be_visible()
        assert_accessible(page)
        page.keyboard.press("Escape")
    titles(page).first.click()
    page.locator(".detail summary").first.click()
    assert_accessible(page)
    for path in ("/upcoming/", "/calendar/", "/reminders/", "/search/", "/done/", "/trash/"):
        page.goto(path)
        assert_accessible(page)

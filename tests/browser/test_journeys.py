from datetime import datetime

import pytest
from playwright.sync_api import expect
from standardwebhooks import Webhook

from tests.browser.conftest import join
from tests.support.client import ApiClient


def add(page, title):
    page.get_by_label("New to-do").fill(title)
    page.keyboard.press("Enter")
    expect(page.get_by_label("New to-do")).to_have_value("")


def api(installation):
    return ApiClient(installation.http, installation.run("token", "ada").strip())


@pytest.mark.parametrize(
    "roles", [["serve"], ["web", "scheduler", "worker"]], ids=["alone", "cluster"]
)
def test_a_reminder_arrives_on_the_page_and_at_a_webhook(request, roles, open_page, receiver):
    installation = request.getfixturevalue(request.node.callspec.id)
    server, *_ = [installation.start(role) for role in roles]
    page = join(open_page(), server)
    page.get_by_role("link", name="Settings").click()
    page.get_by_label("Address").fill(receiver.url)
    page.get_by_role("button", name="Add webhook").click()
    secret = page.get_by_label("signing secret").input_value()

    page.get_by_role("link", name="Inbox").click()
    add(page, "给妈妈买药 <b>💊</b> in 3 seconds")

    expect(page.locator(".alert")).to_contain_text("To-do: 给妈妈买药 <b>💊</b>")
    [delivery] = receiver.wait_for(1)
    body = Webhook(secret).verify(delivery.raw, delivery.headers)
    assert delivery.at >= datetime.fromisoformat(body["todos"][0]["due"])
    page.locator(".alert").get_by_role("button", name="Done").click()
    expect(page.locator(".alert, .todo")).to_have_count(0)


def test_add_edit_tick_and_undo(page):
    add(page, "Buy milk")
    expect(page.get_by_role("status")).to_contain_text("Added. Next reminder:")
    page.get_by_role("link", name="Buy milk").click()
    editor = page.get_by_role("dialog")
    editor.get_by_label("Title").fill("Buy oat milk")
    editor.get_by_label("Tags").fill("shop，家")
    editor.get_by_label("Priority").select_option("High")
    editor.get_by_role("button", name="Save").click()
    expect(editor).to_be_hidden()
    expect(page.locator(".todo")).to_contain_text("High shop 家")

    page.get_by_role("button", name="Complete Buy oat milk").click()
    expect(page.locator(".todo")).to_have_count(0)
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("link", name="Buy oat milk").click()
    editor.get_by_role("button", name="Delete").click()
    expect(page.locator(".todo")).to_have_count(0)
    page.get_by_role("link", name="Trash").click()
    page.get_by_role("button", name="Restore").click()
    expect(page.get_by_text("The trash is empty.")).to_be_visible()


def test_lines_typed_faster_than_they_are_saved_are_all_kept(page):
    held = []
    page.route("**/todos/", lambda route: held.append(route) if not held else route.continue_())
    page.keyboard.type("milk\neggs\ntea\n")
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    expect(page.locator(".todo .title")).to_have_text(["milk", "eggs", "tea"])


def test_chips_show_what_was_understood_and_turn_back_into_text(page, alone):
    capture = page.get_by_label("New to-do")
    capture.fill("watch Jaws tomorrow 8pm p1 #Films")
    page.get_by_role("button", name="New list: Films").wait_for()
    page.get_by_role("button", name="Urgent").click()
    expect(page.locator(".chip")).to_have_text(["tomorrow 20:00", "New list: Films"])
    capture.press("Enter")
    expect(page.locator(".chip")).to_have_count(0)
    page.get_by_role("link", name="Films").click()
    expect(page.locator(".todo .title")).to_have_text("watch Jaws p1")


def test_a_series_is_ticked_skipped_and_paused(page):
    page.get_by_role("link", name="Inbox").click()
    add(page, "vitamins every day")
    page.get_by_role("button", name="Complete vitamins").click()
    expect(page.get_by_role("status")).to_contain_text("Done. Next: tomorrow.")
    expect(page.locator(".todo:not(.ticked)")).to_contain_text("last done today")
    for action, said in (("Skip", "Skipped. Next:"), ("Pause", "Paused."), ("Resume", "Resumed.")):
        page.get_by_role("link", name="vitamins").click()
        page.get_by_role("dialog").get_by_role("button", name=action).click()
        expect(page.get_by_role("status")).to_contain_text(said)


def test_a_change_elsewhere_shows_without_disturbing_typing(page, alone):
    ada = api(alone)
    page.get_by_label("New to-do").fill("Half a thou")
    ada.add("From the API", due="2020-01-01")
    expect(page.get_by_role("link", name="From the API")).to_be_visible()
    expect(page.get_by_label("New to-do")).to_be_focused()
    expect(page.get_by_label("New to-do")).to_have_value("Half a thou")


def test_the_editor_keeps_what_another_changed_meanwhile(page, alone):
    ada = api(alone)
    todo = ada.add("Buy milk", due="2020-01-01T10:00:42", notes="\nfirst\nsecond", priority=6)
    page.get_by_role("link", name="Buy milk").click()
    editor = page.get_by_role("dialog")
    editor.get_by_label("Title").fill("Buy oat milk")
    ada.edit(todo, tags=["shop"])
    editor.get_by_role("button", name="Save").click()
    expect(editor).to_be_hidden()
    assert ada.read(todo) == todo | {"title": "Buy oat milk", "tags": ["shop"], "version": 3}


def test_a_failure_keeps_what_was_typed_and_the_page_recovers(page, alone, server):
    capture = page.get_by_label("New to-do")
    capture.fill("x" * 501)
    capture.press("Enter")
    expect(page.locator(".capture .problem")).to_contain_text("at most 500 characters")
    assert server.stop() == 0
    capture.fill("Typed while it was down")
    capture.press("Enter")
    expect(page.locator(".capture .problem")).to_contain_text("did not answer")
    expect(capture).to_have_value("Typed while it was down")
    alone.start("serve")
    api(alone).add("After the restart", due="2020-01-01")
    expect(page.get_by_role("link", name="After the restart")).to_be_visible()


def test_the_first_account_takes_the_browsers_zone_and_language(alone, server, open_page):
    page = join(open_page(locale="zh-CN"), server)
    expect(page.get_by_role("heading", level=1)).to_have_text("今天")
    expected = {"timezone": "Asia/Shanghai", "language": "zh-hans", "admin": True}
    assert api(alone).get("me/").items() >= expected.items()


def test_the_api_docs_load_from_this_server_alone(alone, server, open_page):
    page, fetched = open_page(), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(f"{alone.url}/api/docs/")
    expect(page.get_by_text("/api/v1/todos/{id}/snooze/")).to_be_visible()
    assert all(url.startswith((alone.url, "data:")) for url in fetched)

from datetime import datetime

import pytest
from playwright.sync_api import expect
from standardwebhooks import Webhook

from tests.browser.conftest import add, join, toast
from tests.support.servers import eventually


@pytest.mark.parametrize(
    "roles", [["serve"], ["web", "scheduler", "worker"]], ids=["alone", "cluster"]
)
def test_a_reminder_arrives_on_the_page_and_at_a_webhook(request, roles, open_page, receiver):
    installation = request.getfixturevalue(request.node.callspec.id)
    server, *_ = [installation.start(role) for role in roles]
    page = join(open_page(), server)
    page.goto(f"{installation.url}/settings/reminders/")
    page.get_by_text("Webhook", exact=True).click()
    page.locator("[name=url]:visible").fill(receiver.url)
    page.get_by_role("button", name="Add Webhook").click()
    secret = page.get_by_label("signing secret").input_value()

    page.get_by_role("link", name="Inbox").click()
    add(page, "给妈妈买药 <b>💊</b> in 3 seconds")

    expect(page.locator(".alert")).to_contain_text("To-do: 给妈妈买药 <b>💊</b>")
    [delivery] = receiver.wait_for(1)
    body = Webhook(secret).verify(delivery.raw, delivery.headers)
    assert delivery.at >= datetime.fromisoformat(body["todos"][0]["due"])
    page.locator(".alert").get_by_role("button", name="Done").click()
    expect(page.locator(".alert, .todo")).to_have_count(0)


def test_add_edit_tick_and_undo(visit):
    page = visit()
    add(page, "Buy milk")
    expect(toast(page)).to_contain_text("Added. Next reminder:")
    page.get_by_role("link", name="Buy milk").click()
    panel = page.get_by_role("dialog")
    panel.get_by_label("Title").fill("Buy oat milk")
    panel.get_by_label("Tags").fill("shop，家")
    panel.get_by_label("Priority").select_option("High")
    panel.get_by_label("Close").click()
    expect(panel).to_be_hidden()
    expect(page.locator(".todo")).to_contain_text("High shop 家")

    page.get_by_role("button", name="Complete Buy oat milk").click()
    expect(page.locator(".todo")).to_have_count(0)
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("link", name="Buy oat milk").click()
    panel.get_by_role("button", name="Delete").click()
    expect(panel).to_be_hidden()
    page.get_by_role("link", name="Trash").click()
    page.get_by_role("button", name="Restore").click()
    expect(page.get_by_text("The trash is empty.")).to_be_visible()


def test_a_series_is_ticked_skipped_and_paused(visit):
    page = visit("/inbox/")
    add(page, "vitamins every day")
    page.get_by_role("button", name="Complete vitamins").click()
    expect(toast(page)).to_contain_text("Done. Next: tomorrow.")
    expect(page.locator(".todo:not(.ticked)")).to_contain_text("last done today")
    page.get_by_role("link", name="vitamins").click()
    for action, said in (("Skip", "Skipped. Next:"), ("Pause", "Paused."), ("Resume", "Resumed.")):
        page.get_by_role("dialog").get_by_role("button", name=action).click()
        expect(toast(page)).to_contain_text(said)


def test_a_row_that_cannot_be_saved_comes_back_and_says_why(me, visit):
    me.add("Buy milk")
    page = visit("/inbox/", service_workers="block")
    page.route("**/complete/", lambda route: route.abort())
    page.get_by_role("button", name="Complete Buy milk").click()
    expect(toast(page)).to_contain_text("did not answer")
    expect(page.locator(".todo:not(.ticked)")).to_be_visible()


def test_a_tab_out_of_view_counts_reminders_in_its_title(me, visit):
    page = visit()
    page.clock.install()
    page.evaluate("""() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }""")
    me.post("todos/", text="Ring the vet in 1 second")
    eventually(me.feed)
    page.clock.fast_forward(10_000)
    expect(page).to_have_title("(1) Today · Todo AI")


def test_the_first_account_takes_the_browsers_zone_and_language(alone, server, open_page):
    page = join(open_page(locale="zh-CN"), server)
    expect(page.get_by_role("heading", level=1)).to_have_text("今天")
    expected = {"timezone": "Asia/Shanghai", "language": "zh-hans", "admin": True}
    assert alone.client_of("ada").get("me/").items() >= expected.items()


def test_the_api_docs_load_from_this_server_alone(site, open_page):
    page, fetched = open_page(), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(f"{site.url}/api/docs/")
    expect(page.get_by_text("/api/v1/todos/{id}/snooze/")).to_be_visible()
    assert all(url.startswith((site.url, "data:")) for url in fetched)

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import add, assert_accessible, first_of, titles, toast

PASTE = """(box, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""
# Chromium's own recogniser needs a microphone and a service on the internet.
RECOGNISER = """window.SpeechRecognition = class {
  start() { this.onresult({ results: [[{ transcript: "call mum tomorrow 3pm" }]] }); this.onend(); }
}"""


def test_q_captures_from_any_page_and_chips_turn_back_into_text(visit):
    page = visit("/done/")
    page.keyboard.press("q")
    page.keyboard.type("watch Jaws tomorrow 8pm p1 #Films")
    page.get_by_role("button", name="New list: Films").wait_for()
    page.get_by_role("button", name="Urgent").click()
    expect(page.locator(".chip")).to_have_text(["tomorrow 20:00", "New list: Films"])
    page.keyboard.press("Enter")
    expect(page.locator(".chip")).to_have_count(0)
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Films").click()
    expect(titles(page)).to_have_text("watch Jaws p1")


def test_lines_typed_faster_than_they_are_saved_are_all_kept(visit):
    page, held = visit(service_workers="block"), []
    page.route("**/todos/", lambda route: held.append(route) if not held else route.continue_())
    page.keyboard.type("qmilk\neggs\ntea\n")
    first_of(page, held).continue_()
    expect(titles(page)).to_have_text(["milk", "eggs", "tea"])


def test_a_refused_line_comes_back_and_outlasts_a_reload(visit):
    page = visit()
    box = page.get_by_label("New to-do")
    box.fill("x" * 501)
    box.press("Enter")
    expect(page.locator(".capture .problem")).to_contain_text("at most 500 characters")
    page.reload()
    expect(box).to_have_value("x" * 501)


@pytest.mark.parametrize(("wait", "added"), [("1", ["milk", "tea"]), ("3600", ["tea"])])
def test_a_line_waits_out_the_rate_limit_but_not_a_quota(visit, wait, added):
    page, held = visit(service_workers="block"), []
    page.route("**/todos/", lambda route: held.append(route) if not held else route.continue_())
    add(page, "milk")
    refusal = {"status": 429, "headers": {"Retry-After": wait}, "body": '<p class="toast">Full</p>'}
    with page.expect_response("**/todos/") as answer:
        first_of(page, held).fulfill(**refusal)
    answer.value.finished()
    if len(added) == 1:
        expect(page.locator(".capture .problem")).to_have_text("Full")
    add(page, "tea")
    expect(titles(page)).to_have_text(added)


def test_pasting_lines_and_dictating(visit):
    page = visit()
    page.add_init_script(RECOGNISER)
    page.goto("/inbox/")
    page.get_by_label("New to-do").evaluate(PASTE, "Shopping:\r\n- milk p1\r\n\r\n2. eggs")
    page.get_by_label("Shopping:").uncheck()
    page.get_by_role("button", name="Add the ticked ones").click()
    expect(titles(page)).to_have_text(["milk", "eggs"])
    page.get_by_label("Dictate").click()
    expect(page.locator(".chip")).to_have_text(["tomorrow 15:00"])


@pytest.mark.parametrize(("key", "label"), [("q", "New to-do"), ("a", "Message")])
def test_enter_while_an_input_method_is_composing_submits_nothing(me, visit, key, label):
    page = visit("/inbox/")
    page.keyboard.press(key)
    box = page.get_by_label(label)
    expect(box).to_be_focused()
    page.keyboard.insert_text("提醒我明天")
    input_method = page.context.new_cdp_session(page)
    composing = {"text": "mai yao", "selectionStart": 7, "selectionEnd": 7}
    input_method.send("Input.imeSetComposition", composing)
    page.keyboard.press("Enter")
    page.keyboard.insert_text("买药")
    expect(box).to_have_value("提醒我明天买药")
    page.keyboard.press("Enter")
    expect(titles(page)).to_have_text(["买药"])
    assert me.titles() == ["买药"]


def test_a_line_whose_answer_was_lost_is_added_once(me, visit):
    page = visit("/inbox/", service_workers="block")
    page.route("**/todos/", lambda route: (route.fetch(), route.abort()), times=1)
    add(page, "Buy milk")
    expect(toast(page)).to_contain_text("Added.")
    expect(page.locator("#outbox li")).to_have_count(0)
    assert me.titles() == ["Buy milk"]


def test_the_app_works_offline_and_catches_up_when_the_server_is_back(page, alone, server):
    add(page, "Private")
    expect(titles(page)).to_have_text(["Private"])
    page.evaluate("navigator.serviceWorker.ready")
    assert server.stop() == 0
    add(page, "Typed while it was down")
    expect(page.locator("#outbox")).to_contain_text("Typed while it was down")

    opened = page.context.new_page()
    opened.goto(alone.url)
    expect(opened.get_by_role("heading")).to_have_text("You are offline")
    add(opened, "On the train today")
    opened.reload()
    expect(opened.locator("#outbox")).to_contain_text("On the train")
    assert "Private" not in opened.content()
    assert_accessible(opened)

    alone.start("serve")
    alone.client_of("ada").add("Later", due="2020-01-01")
    for tab in (page, opened):
        expect(titles(tab)).to_have_text(
            ["Later", "Private", "Typed while it was down", "On the train"]
        )


def test_unsent_lines_wait_unseen_while_someone_else_is_signed_in(site, me, visit):
    page, other = visit(service_workers="block"), site.person()
    page.route("**/todos/", lambda route: route.abort())
    add(page, "Secret line")
    page.get_by_label("New to-do").fill("Secret draft")
    page.goto("about:blank")
    page.context.clear_cookies()
    page.unroute("**/todos/")
    page.goto("/sign-in/")
    page.goto("/offline/")
    assert "Secret" not in page.content()

    page.context.add_cookies([other.cookie])
    page.goto("/")
    expect(page.get_by_label("New to-do")).to_have_value("")
    add(page, "My own")
    expect(titles(page)).to_have_text(["My own"])
    assert "Secret" not in page.content()
    page.goto("/offline/")
    assert "Secret" not in page.content()
    assert me.titles() == []

    page.context.add_cookies([me.cookie])
    page.goto("/")
    expect(titles(page)).to_have_text(["Secret line"])
    assert other.titles() == ["My own"]


def test_a_tab_left_open_keeps_its_line_when_someone_else_signs_in(site, me, visit):
    page, other, held = visit(service_workers="block"), site.person(), []
    page.route("**/todos/", lambda route: held.append(route), times=1)
    page.route(f"{site.url}/", lambda route: route.abort())  # So the tab does not notice.
    add(page, "Secret line")
    on_its_way = first_of(page, held)
    page.context.add_cookies([other.cookie])
    theirs = page.context.new_page()
    theirs.goto("/")
    with page.expect_response(lambda response: response.status == 409):
        on_its_way.abort()
    with page.expect_request("**/todos/"):
        pass  # It is tried again, so it was neither dropped nor given up.
    page.close()
    assert other.titles() == []
    theirs.context.add_cookies([me.cookie])
    theirs.reload()
    expect(titles(theirs)).to_have_text(["Secret line"])

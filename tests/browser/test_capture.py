import pytest
from playwright.sync_api import expect

from tests.browser.conftest import add, assert_accessible, set_password, titles, toast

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
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    expect(titles(page)).to_have_text(["milk", "eggs", "tea"])


def test_a_refused_line_comes_back_and_outlasts_a_reload(visit):
    page = visit()
    box = page.get_by_label("New to-do")
    box.fill("x" * 501)
    box.press("Enter")
    expect(page.locator(".capture .problem")).to_contain_text("at most 500 characters")
    page.reload()
    expect(box).to_have_value("x" * 501)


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


def test_the_app_opens_offline_and_sends_what_was_captured(page, alone, server):
    add(page, "Private")
    expect(titles(page)).to_have_text(["Private"])
    page.evaluate("navigator.serviceWorker.ready")
    assert server.stop() == 0
    page.reload()
    expect(page.get_by_role("heading")).to_have_text("You are offline")
    add(page, "On the train today")
    page.reload()
    expect(page.locator("#outbox")).to_contain_text("On the train")
    assert "Private" not in page.content()
    assert_accessible(page)
    alone.start("serve")
    expect(titles(page)).to_have_text(["Private", "On the train"])


def test_the_next_person_gets_nothing_of_what_was_not_sent(site, me, visit):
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
    set_password(page, other)
    add(page, "My own")
    expect(titles(page)).to_have_text(["My own"])
    assert "Secret" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert (other.titles(), me.titles()) == (["My own"], [])

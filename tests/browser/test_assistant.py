from playwright.sync_api import expect

from tests.browser.conftest import PHONE


def say(page, message):
    box = page.get_by_label("Message")
    box.fill(message)
    box.press("Enter")
    expect(box).to_have_value("")


def test_the_panel_shows_receipts_confirmations_and_undo(visit):
    page = visit("/inbox/")
    page.get_by_role("link", name="Assistant").click()
    say(page, "remind me to feed the <b>cat</b> tomorrow 3pm")
    expect(page.get_by_role("log")).to_contain_text(
        "To-do: feed the <b>cat</b>, due tomorrow 15:00"
    )
    expect(page.locator(".todo")).to_have_count(1)
    say(page, "delete it")
    page.reload()
    page.get_by_role("button", name="Approve").click()
    expect(page.locator(".todo")).to_have_count(0)
    page.get_by_role("log").get_by_role("button", name="Undo").last.click()
    expect(page.locator(".todo")).to_have_count(1)


def test_pasted_lines_and_steps_are_edited_and_accepted(visit):
    page = visit()
    page.get_by_role("link", name="Assistant").click()
    page.get_by_role("link", name="Paste text").click()
    page.get_by_label("Paste an e-mail").fill("Hi Ada\n- paint the room on Friday")
    page.get_by_role("button", name="Find to-dos").click()
    page.get_by_label("Keep Hi Ada").uncheck()
    page.get_by_label("Title").last.fill("Paint the hall")
    page.get_by_role("button", name="Add the ticked ones").click()
    page.get_by_role("link", name="Paint the hall").click()
    page.get_by_role("textbox", name="Notes").fill("1. Buy paint\n2. Tape the edges")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".todo")).to_contain_text("notes")
    page.get_by_role("button", name="Break into steps").click()
    page.get_by_role("button", name="Add the ticked ones").click()
    page.get_by_role("link", name="Paint the hall").click()
    expect(page.locator(".detail .todo .title")).to_have_text(["Buy paint", "Tape the edges"])


def test_a_reminder_does_not_cover_the_message_box_on_a_phone(me, visit):
    me.post("todos/", text="Ring the vet in 1 second")
    page = visit("/chat/", **PHONE)
    expect(page.locator(".alert")).to_be_visible()
    alert, box = page.locator(".alert").bounding_box(), page.get_by_label("Message").bounding_box()
    assert alert["y"] + alert["height"] <= box["y"]

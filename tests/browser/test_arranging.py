from playwright.sync_api import expect

from tests.browser.conftest import PHONE, titles, toast


def drag(page, source, target):
    """Onto the upper part of the target."""
    source.hover()
    page.mouse.down()
    box = target.bounding_box()
    page.mouse.move(box["x"] + 60, box["y"] + 8, steps=4)
    page.mouse.up()


def test_dragging_reorders_reschedules_and_moves(me, visit):
    me.post("lists/", name="Home")
    todo, *_ = [me.add(title) for title in ("one", "two", "three")]
    page = visit("/inbox/")
    drag(page, titles(page).last, page.locator(".todo").first)
    expect(toast(page)).to_contain_text("Reordered.")
    drag(page, titles(page).last, page.get_by_role("link", name="Home"))
    expect(toast(page)).to_contain_text("Moved to “Home”.")
    page.reload()
    expect(titles(page)).to_have_text(["three", "one"])

    me.edit(todo, due="2099-01-05T15:00")
    for path, day in (("/upcoming/", "2099-01-07"), ("/calendar/", "2099-01-20")):
        page.goto(f"{path}?from=2099-01-05")
        drag(page, page.get_by_role("link", name="one").last, page.locator(f"[data-day='{day}']"))
        expect(toast(page)).to_contain_text("Moved to")
        assert me.read(todo)["due"] == f"{day}T15:00:00+08:00"


def test_a_phone_reorders_by_long_press_and_acts_through_a_sheet(me, visit):
    for title in ("one", "two"):
        me.add(title)
    page = visit("/inbox/", **PHONE)
    finger = page.context.new_cdp_session(page)

    def touch(kind, *rows):
        points = [{"x": 200, "y": row.bounding_box()["y"] + 4} for row in rows]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", page.locator(".todo").last)
    page.locator(".ghost").wait_for()
    touch("touchMove", page.locator(".todo").first)
    touch("touchEnd")
    expect(toast(page)).to_contain_text("Reordered.")
    page.get_by_role("link", name="Actions").first.tap()
    page.get_by_role("button", name="Tomorrow").tap()
    expect(toast(page)).to_contain_text("Moved to tomorrow.")
    page.get_by_role("link", name="Upcoming").tap()
    titles(page).tap()
    expect(page.get_by_label("Title")).to_have_value("two")
    page.go_back()
    expect(titles(page)).to_be_visible()


def test_everything_by_keyboard(me, visit):
    for title in ("one", "two", "three"):
        me.add(title)
    page = visit()
    press = page.keyboard.press
    with page.expect_navigation():
        page.keyboard.type("gi")
    page.keyboard.type("jj")
    press("Alt+ArrowUp")
    expect(toast(page)).to_contain_text("Reordered.")
    press("c")
    expect(titles(page)).to_have_text(["one", "three"])
    expect(titles(page).first).to_be_focused()
    press("z")
    expect(titles(page)).to_have_text(["two", "one", "three"])

    page.keyboard.type("xjxp")
    expect(page.get_by_role("button", name="Urgent")).to_be_focused()
    press("ArrowDown")
    press("Enter")
    expect(page.locator(".todo:has(.priority) .title")).to_have_text(["one", "three"])
    press("Delete")
    expect(titles(page)).to_have_text(["two", "one"])
    press("Control+z")
    expect(titles(page)).to_have_count(3)
    titles(page).last.press("Delete")
    expect(titles(page)).to_have_text(["two", "one"])
    press("Enter")
    expect(page.get_by_label("Title")).to_have_value("one")
    press("Escape")
    expect(titles(page).last).to_be_focused()

    press("Control+k")
    page.keyboard.type("tw\n")
    expect(page.get_by_label("Title")).to_have_value("two")
    press("Control+k")
    page.keyboard.type("new list\nGarden\n")
    expect(page.get_by_role("heading", level=1)).to_have_text("Garden")


def test_a_long_list_grows_as_it_is_scrolled_and_many_are_selected(me, visit):
    me.post("todos/batch/", todos=[{"title": f"n{number}"} for number in range(45)])
    page = visit("/inbox/")
    titles(page).last.scroll_into_view_if_needed()
    expect(titles(page)).to_have_count(45)
    titles(page).nth(41).click(modifiers=["Control"])
    titles(page).nth(44).click(modifiers=["Shift"])
    scrolled = page.evaluate("scrollY")
    me.add("From elsewhere")
    expect(titles(page)).to_have_count(46)
    assert page.evaluate("scrollY") == scrolled
    expect(page.locator("#selection")).to_contain_text("4 selected")
    page.locator("#selection").get_by_label("Done").click()
    expect(titles(page)).to_have_count(42)
    page.keyboard.press("/")
    page.get_by_role("searchbox").fill("n44")
    expect(page.locator(".todo.done")).to_have_count(1)

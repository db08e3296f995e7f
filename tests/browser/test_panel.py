from playwright.sync_api import expect

from tests.browser.conftest import first_of, titles, toast


def test_a_teammates_edits_show_and_a_clash_is_told(site, me, visit):
    ben, shared = site.person(), me.post("lists/", name="Home")["id"]
    me.post(f"lists/{shared}/members/", user=ben.name, role="editor")
    todo = me.add("Buy milk", list=shared, due="2020-01-01T10:00:42", notes="\nfirst", priority=6)
    page = visit(f"/#todo-{todo['id']}")
    title = page.get_by_label("Title")
    title.fill("Buy oat milk")
    ben.edit(todo, tags=["shop"])
    expect(page.get_by_label("Tags")).to_have_value("shop")
    expect(title).to_be_focused()
    title.press("Enter")
    expect(toast(page)).to_contain_text("Saved.")
    assert me.read(todo) == todo | {"title": "Buy oat milk", "tags": ["shop"], "version": 3}

    for theirs, choice, kept in (("Tea", "Use theirs", "Tea"), ("Juice", "Keep mine", "Coffee")):
        title.fill("Coffee")
        ben.edit(todo, title=theirs)
        expect(titles(page)).to_have_text(theirs)
        title.press("Enter")
        expect(page.locator(".headline .problem")).to_contain_text(f"changed to “{theirs}”")
        page.get_by_role("button", name=choice).click()
        expect(page.locator(".headline .problem")).to_be_hidden()
        expect(title).to_have_value(kept)
        assert me.titles() == [kept]


def test_notes_subtasks_dependencies_and_reminders(me, visit):
    todo, first = me.add("Paint"), me.add("Buy brushes")
    page = visit(f"/inbox/#todo-{todo['id']}")
    panel = page.get_by_role("dialog")
    panel.get_by_label("Notes").fill("Two **coats**")
    panel.get_by_label("Add a subtask").click()
    page.keyboard.type("Sand\nPrime\n")
    expect(panel.locator(".markdown strong")).to_have_text("coats")
    panel.get_by_label("Complete Sand").click()
    expect(page.locator("main .todo").first).to_contain_text("1/2")
    panel.get_by_label("Find a to-do that comes first").fill("brush")
    panel.get_by_role("button", name="Buy brushes").click()
    panel.get_by_label("Date", exact=True).fill("2099-01-05")
    panel.get_by_label("Time", exact=True).fill("15:00")
    panel.get_by_label("Also remind").select_option("1 hour before")
    panel.get_by_label("Mute it for me").check()
    panel.get_by_label("Mute it for me").uncheck()
    expect(panel.locator(".promise")).to_contain_text("Jan 5, 2099 14:00")
    panel.get_by_text("Why didn't I get it?").click()
    expect(panel.locator(".timeline")).to_contain_text("Jan 5, 2099 14:00")
    assert me.read(todo)["blocked_by"] == [first["id"]]


def test_an_edit_that_fails_is_kept_until_it_is_saved(me, visit):
    todo = me.add("Paint")
    page = visit(f"/inbox/#todo-{todo['id']}")
    page.get_by_label("Repeat").fill("whenever")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Write it as in")
    page.reload()
    expect(page.get_by_label("Repeat")).to_have_value("whenever")
    expect(page.get_by_role("dialog")).to_contain_text("Write it as in")
    page.get_by_label("Repeat").fill("mondays")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Repeat")).to_have_value("every week on Monday")


def test_a_placeholder_is_paler_than_a_value_and_a_label(me, visit):
    page = visit(f"/inbox/#todo-{me.add()['id']}")
    colours = page.get_by_label("Tags").evaluate("""(box) => [
      getComputedStyle(box), getComputedStyle(box.labels[0]),
      getComputedStyle(box, "::placeholder"),
    ].map(({ color }) => Number(color.match(/\\d+/)))""")
    value, label, placeholder = colours
    assert value < label < placeholder


def test_undo_is_offered_even_if_the_live_update_comes_before_the_answer(me, visit):
    page, held = visit(f"/inbox/#todo-{me.add()['id']}", service_workers="block"), []
    page.route("**/delete/", lambda route: held.append((route, route.fetch())))
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    route, answer = first_of(page, held)
    route.fulfill(response=answer)
    toast(page).get_by_role("button", name="Undo").click()
    expect(titles(page)).to_have_text(["Buy milk"])


def test_too_long_a_paste_is_refused_whole_rather_than_cut_short(me, visit):
    page = visit(f"/inbox/#todo-{me.add()['id']}")
    for label, length in (("Notes", 20_001), ("Title", 501), ("New to-do", 2_001)):
        box = page.get_by_label(label, exact=True)
        box.fill("x" * length)
        box.press("Enter" if label == "New to-do" else "Control+Enter")
        expect(page.locator("form", has=box).locator(".problem")).to_contain_text("at most")
        expect(box).to_have_value("x" * length)

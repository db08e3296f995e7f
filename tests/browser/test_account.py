from playwright.sync_api import expect

from tests.browser.conftest import PHONE, assert_accessible, set_password, toast
from tests.support.common import PASSWORD


def test_sharing_a_list_by_a_link(visit, me, site):
    shared, friend = me.post("lists/", name="Home")["id"], site.person()
    page = visit(f"/lists/{shared}/settings/")
    page.get_by_label("Add by username").fill("nobody")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Nobody here has that username.")).to_be_visible()
    expect(page.get_by_label("Add by username")).to_have_value("nobody")

    page.get_by_role("button", name="Make an invitation link").click()
    link = page.locator(".secret input").input_value()
    phone = visit(link, friend, **PHONE, color_scheme="dark")
    phone.get_by_role("button", name=f"Join as {friend.name}").click()
    expect(phone.get_by_role("heading", name="Home")).to_be_visible()

    page.get_by_label(f"Role of {friend.name}").select_option("viewer")
    expect(toast(page)).to_contain_text("Saved.")
    assert friend.get(f"lists/{shared}/")["role"] == "viewer"
    page.get_by_label(f"Role of {me.name}", exact=True).select_option("viewer")
    expect(toast(page)).to_contain_text("A list needs an owner.")
    expect(page.get_by_label(f"Role of {me.name}", exact=True)).to_have_value("owner")
    assert_accessible(page)


def test_a_new_password_and_then_leaving_for_good(visit, me):
    page = visit("/settings/", **PHONE)
    page.get_by_label("Current password").fill("not-this-one")
    page.get_by_label("New password").fill("quince-ladder-77")
    page.keyboard.press("Enter")
    expect(page.get_by_text("That is not your password.")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("Current password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(toast(page)).to_contain_text("Password changed.")

    page.get_by_role("link", name="Delete account").click()
    page.get_by_label("Your password").fill("quince-ladder-77")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading")).to_have_text("Your account is deleted")
    me.refused(401, "GET", "me/")


def test_an_admin_moves_someones_reminder(site, me, open_page):
    todo = me.add("Renew the lease", due="2100-01-08T15:00", notes="\nTwo\nlines")
    page = open_page(base_url=site.url, color_scheme="dark")
    page.goto(site.installation.run("adduser", "root", "--admin").strip())
    set_password(page)
    page.goto("/admin/")
    expect(page.get_by_text("Running")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="To-dos").click()
    page.get_by_role("searchbox").fill("renew lease")
    page.keyboard.press("Enter")
    page.wait_for_url("**/?q=renew+lease")
    assert_accessible(page)
    page.get_by_role("link", name="Renew the lease").click()
    page.get_by_label("Time", exact=True).fill("16:30")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert_accessible(page)
    assert me.read(todo)["next_reminder"] == "2100-01-08T16:30:00+08:00"
    assert set(me.get(f"todos/{todo['id']}/history/")["results"][0]["fields"]) == {"due"}

"""Moving in by the page, and uploads as the real server takes them."""

import pytest
import requests
from playwright.sync_api import expect

from reminders.core.limits import BODY_BYTES
from reminders.exchange.limits import FILE_BYTES
from tests.browser.conftest import assert_accessible, toast
from tests.imports.files import SAMPLES

LARGE = ("title,notes\n" + "".join(f"t{n},{'x' * 15_000}\n" for n in range(100))).encode()


def choose(page, name, content):
    page.get_by_label("File", exact=True).set_input_files(
        {"name": name, "mimeType": "text/csv", "buffer": content}
    )


def test_preview_import_and_undo(visit, me):
    page = visit("/settings/import/")
    page.get_by_label("File", exact=True).set_input_files(SAMPLES / "Garden.csv")
    expect(page.locator(".report")).to_contain_text("Ask the café next door")
    assert_accessible(page)
    assert me.titles() == []
    page.get_by_role("button", name="Import").click()
    expect(page.locator("#imports")).to_contain_text("6 added")
    expect(page.locator("#places")).to_contain_text("Garden")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Undo").click()
    expect(toast(page)).to_contain_text("Removed 6 to-dos.")
    assert me.titles() == []

    choose(page, "a.csv", LARGE + b"late,,\n")
    expect(page.locator(".counts")).to_contain_text("101")
    choose(page, "b.csv", "title,due\n交房租,03/04/2031".encode("gbk"))
    expect(page.locator(".refusal")).to_contain_text("not text in UTF-8")
    page.get_by_label("Encoding").select_option("gb18030")
    expect(page.locator(".refusal")).to_contain_text("day or the month first")
    page.get_by_label("Dates").select_option("day-first")
    page.get_by_role("button", name="Import").click()
    expect(page.locator(".report")).to_contain_text("Import finished")
    assert [(t["title"], t["due"]) for t in me.get("todos/")["results"]] == [
        ("交房租", "2031-04-03")
    ]


def test_only_someone_who_may_import_can_send_a_large_body(site, me):
    def send(token, content=LARGE, path="imports/"):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        url = f"{site.url}/api/v1/{path}"
        return requests.post(url, files={"file": ("a.csv", content)}, headers=headers, timeout=60)

    assert len(LARGE) > BODY_BYTES
    reader = me.post("tokens/", scope="read")["token"]
    for token in (None, "wrong", reader):
        assert send(token).json()["errors"]["authorization"][0].startswith("Sign in, or")
    assert send(me.token, path="todos/").status_code == 413
    assert send(me.token, bytes(FILE_BYTES + BODY_BYTES)).status_code == 413
    assert send(me.token).json()["created"] == 100


@pytest.mark.parametrize("options", [["--dry-run"], []])
def test_the_command(site, me, options):
    printed = site.installation.run("import", me.name, str(SAMPLES / "Tasks.json"), *options)
    assert "Skipped Choir, item 4: It was deleted there." in printed
    assert "google-tasks: 3 created, 0 updated, 0 already here, 2 skipped." in printed
    assert len(me.titles("state=all")) == (0 if options else 3)

import re

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.common import PASSWORD, need

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]

expect.set_options(timeout=20_000)


# Not for the whole run: Playwright's event loop would make Django refuse queries in other tests.
@pytest.fixture(scope="module")
def chromium():
    program = need("chromium", "Chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def open_page(chromium):
    """Opens pages in Shanghai, and fails the test if a script or the content policy complains."""
    contexts, complaints = [], []

    def note(message):
        if message.type == "error" and not re.search(
            "Failed to load|Response Status|htmx:", message.text
        ):
            complaints.append(message.text)

    def open_page(**options):
        contexts.append(chromium.new_context(timezone_id="Asia/Shanghai", **options))
        page = contexts[-1].new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: complaints.append(str(error)))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []


def join(page, server):
    """Makes the first account from the link that the server printed."""
    page.goto(re.search(r"http\S+/join/\S+", server.output)[0])
    page.locator("[name=username]").fill("ada")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_selector("#capture")
    return page


@pytest.fixture
def server(alone):
    return alone.start("serve")


@pytest.fixture
def page(server, open_page):
    return join(open_page(), server)

import re
import subprocess
import sys
from contextlib import closing
from functools import cache
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support.client import ApiClient
from tests.support.common import PASSWORD, need
from tests.support.installation import Installation
from tests.support.servers import eventually, find_program

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]

PHONE = {"viewport": {"width": 390, "height": 800}, "is_mobile": True, "has_touch": True}
SPARE_ACCOUNTS = 60

expect.set_options(timeout=20_000)


# Not for the whole run: Playwright's event loop would make Django refuse queries in other tests.
@pytest.fixture(scope="module")
def chromium():
    """The headless shell takes half the CPU, but only the whole browser can grant permissions."""

    @cache
    def launch(*, whole):
        shell = not whole and find_program("chromium-headless-shell")
        program = shell or need("chromium", "Chromium")
        return playwright.chromium.launch(executable_path=program, args=QUIET)

    with sync_playwright() as playwright:
        yield launch


@pytest.fixture
def open_page(chromium):
    """Opens pages in Shanghai, and fails the test if a script or the content policy complains."""
    contexts, complaints = [], []

    def note(message):
        if message.type == "error" and not re.search(
            "Failed to load|Response Status|htmx:|fetching the script", message.text
        ):
            complaints.append(message.text)

    def open_page(**options):
        browser = chromium(whole="permissions" in options)
        contexts.append(browser.new_context(timezone_id="Asia/Shanghai", **options))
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
    return set_password(page)


def set_password(page):
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_selector("#capture")
    page.wait_for_load_state()
    return page


@pytest.fixture
def server(alone):
    return alone.start("serve")


@pytest.fixture
def page(server, open_page):
    return join(open_page(), server)


class Site:
    """One server for many tests. Each of them takes people whom no other has used."""

    def __init__(self, installation):
        self.installation, self.url = installation, installation.url
        installation.start("serve")
        names = [f"person{number}" for number in range(SPARE_ACCOUNTS)]
        installation.run("adduser", *names, "--timezone", "Asia/Shanghai")
        sign_in = [sys.executable, Path(__file__).with_name("sign_in.py"), PASSWORD, *names]
        cookies = subprocess.check_output(sign_in, env=installation.environment, text=True).split()
        self._spare = zip(names, cookies, installation.run("token", *names).split(), strict=True)

    def person(self):
        name, cookie, token = next(self._spare)
        person = ApiClient(self.installation.http, token)
        person.name, person.cookie = name, {"name": "sessionid", "value": cookie, "url": self.url}
        return person


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with closing(Installation(tmp_path_factory.mktemp("site"))) as installation:
        yield Site(installation)


@pytest.fixture
def me(site):
    return site.person()


@pytest.fixture
def visit(site, me, open_page):
    """Opens a path as `me`, or as `person`."""

    def visit(path="/", person=me, **options):
        page = open_page(base_url=site.url, **options)
        page.context.add_cookies([person.cookie])
        page.goto(path)
        return page

    return visit


def add(page, title):
    page.get_by_label("New to-do").fill(title)
    page.keyboard.press("Enter")
    expect(page.get_by_label("New to-do")).to_have_value("")


def first_of(page, held):
    """Waits for a route's handler to put something in `held`. It runs only during a page's call."""
    return eventually(lambda: page.evaluate("1") and held)[0]


def titles(page):
    return page.locator("main .todo .title")


def toast(page):
    return page.locator("#toast")


def assert_accessible(page):
    """No serious finding of axe's, and nothing wider than the window."""
    found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

from html.parser import HTMLParser

import pytest


class Fields(HTMLParser):
    """What a browser would send for the fields of a page."""

    def __init__(self, html):
        super().__init__()
        self.values, self._open = {}, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag in ("select", "textarea"):
            self._open = given["name"]
        elif tag == "option" and "selected" in given:
            self.values[self._open] = given["value"]
        elif tag == "input" and given.get("type") != "checkbox":
            self.values[given.get("name")] = given.get("value", "").replace("\n", "\r\n")
        elif tag == "input" and "checked" in given:
            self.values[given["name"]] = "on"

    def handle_data(self, data):
        if self.lasttag == "textarea" and self._open:
            self.values[self._open] = data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        if tag == "textarea":
            self._open = None


class Desk:
    """An admin at the admin's pages. Paths are below /admin/."""

    def __init__(self, person):
        self.browser = person.browser()

    def read(self, path):
        response = self.browser.get(f"/admin/{path}")
        assert response.status_code == 200
        return response.text

    def form(self, path):
        return Fields(self.read(path)).values

    def post(self, path, **fields):
        """The page that follows. A field that is False is an unticked box."""
        sent = {name: value for name, value in fields.items() if value is not False}
        response = self.browser.post(f"/admin/{path}", sent, follow=True)
        assert response.status_code == 200
        return response.text

    def change(self, path, **fields):
        return self.post(path, **self.form(path) | fields)

    def act(self, table, action, *ids):
        return self.post(table, action=action, index=0, _selected_action=ids)


@pytest.fixture
def desk(admin):
    return Desk(admin)

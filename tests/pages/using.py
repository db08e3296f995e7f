"""The app as its scripts use it, without a browser."""

import html
import re

from django.test import Client

from tests.support.common import PASSWORD

HTMX = {"HX-Request": "true"}


class Tab:
    def __init__(self, person):
        self._client = person.browser()
        self._undo = None

    @property
    def owner(self):
        return re.search('data-owner="(.*?)"', self.get("/"))[1]

    def get(self, path):
        response = self._client.get(path)
        assert response.status_code == 200, response.text
        return response.text

    def titles(self, path):
        return re.findall(r'class="title".*?>\s*(?:<.*> ?)?(.*?)</(?:a|span)>\n', self.get(path))

    def headings(self, path):
        return re.findall("<header><h2>(.*?)</h2>", self.get(path))

    def more(self, path):
        """Where the last link to more rows leads."""
        links = re.findall('class="button quiet more" href="(.*?)"', self.get(path))
        return html.unescape(links[-1]) if links else None

    def post(self, path, **form):
        """The message that is shown."""
        toast = self._client.post(path, form, headers=HTMX).text
        if undo := re.search('data-undoes="(.*?)"', toast):
            self._undo = html.unescape(undo[1])
        return html.unescape(re.search("<span>(.*)</span>", toast)[1])

    def undo(self):
        return self.post(self._undo)


def sign_in(username="ada", password=PASSWORD, address="192.0.2.1", query=""):
    form = {"username": username, "password": password}
    return Client().post(f"/sign-in/{query}", form, REMOTE_ADDR=address)


def ask_for_reset(username, address="192.0.2.1"):
    return Client().post("/forgot-password/", {"username": username}, REMOTE_ADDR=address)

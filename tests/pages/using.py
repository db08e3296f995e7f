"""The app as its scripts use it, without a browser."""

import html
import re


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
        toast = self._client.post(path, form, headers={"HX-Request": "true"}).text
        if undo := re.search('data-undoes="(.*?)"', toast):
            self._undo = html.unescape(undo[1])
        return html.unescape(re.search("<span>(.*)</span>", toast)[1])

    def undo(self):
        return self.post(self._undo)

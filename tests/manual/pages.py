"""The README and the pages under docs/, as Markdown sees them."""

import re
from dataclasses import dataclass
from functools import cache

from markdown_it import MarkdownIt

from tests.support.common import CHECKOUT

PAGES = [CHECKOUT / "README.md", CHECKOUT / "CHANGELOG.md", *sorted(CHECKOUT.glob("docs/*.md"))]


@dataclass(frozen=True)
class Example:
    """Names a fenced block by its page and a phrase that no other block there has."""

    page: str
    phrase: str

    @property
    def text(self):
        [page] = [each for each in PAGES if each.name == self.page]
        found = [block for block in blocks(page) if self.phrase in block]
        assert len(found) == 1, f"{len(found)} blocks of {self.page} have {self.phrase!r}"
        return found[0]


def blocks(page):
    return [token.content for token in _tokens(page) if token.type in ("fence", "code_block")]


def code_spans(page):
    return [token.content for token in _inline(page) if token.type == "code_inline"]


def links(page):
    targets = (token.attrs.get("href") or token.attrs.get("src") for token in _inline(page))
    return [target for target in targets if target]


def anchors(page):
    """As GitHub makes them from the headings."""
    tokens = _tokens(page)
    headings = [tokens[at + 1] for at, each in enumerate(tokens) if each.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", each.content.lower()).replace(" ", "-") for each in headings}


def _inline(page):
    return [child for token in _tokens(page) for child in token.children or ()]


@cache
def _tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text())

"""Notes as Markdown that can neither run anything nor fetch anything."""

import re
from functools import cache
from typing import TYPE_CHECKING

from markupsafe import Markup

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

LINK_SCHEMES = ("http://", "https://", "mailto:", "tel:")
# Chinese puts no space after an address, so its punctuation has to end one.
RUNS_INTO_CHINESE = re.compile(r"(?<=[a-zA-Z0-9/])(?=[。，、；！？）])")


def as_html(notes: str) -> Markup:
    tokens = _markdown().parse("\n".join(map(_ending_addresses, notes.split("\n"))))
    for block in tokens:
        for token in block.children or ():
            if token.type == "link_open":
                token.attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
        if block.type.startswith("heading"):
            block.tag = "h3"  # Below the panel's own headings.
    return Markup(_markdown().renderer.render(tokens, _markdown().options, {}))


def _ending_addresses(line: str) -> str:
    before, scheme, rest = line.partition("://")
    return before + scheme + RUNS_INTO_CHINESE.sub(" ", rest)


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"html": False, "breaks": True, "linkify": True})
    assert markdown.linkify
    markdown.linkify.set({"fuzzy_link": False})  # "main.py" is not an address.
    markdown.validateLink = lambda url: url.lower().startswith(LINK_SCHEMES)  # type: ignore[method-assign]
    return markdown.enable(["linkify", "strikethrough"]).disable("image")

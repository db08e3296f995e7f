"""Notes as Markdown that can neither run anything nor fetch anything."""

from functools import cache
from typing import TYPE_CHECKING

from markupsafe import Markup

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

LINK_SCHEMES = ("http://", "https://", "mailto:", "tel:")


def as_html(notes: str) -> Markup:
    tokens = _markdown().parse(notes)
    for block in tokens:
        for token in block.children or ():
            if token.type == "link_open":
                token.attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
        if block.type.startswith("heading"):
            block.tag = "h3"  # Below the panel's own headings.
    return Markup(_markdown().renderer.render(tokens, _markdown().options, {}))


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"html": False, "breaks": True, "linkify": True})
    markdown.validateLink = lambda url: url.lower().startswith(LINK_SCHEMES)  # type: ignore[method-assign]
    return markdown.enable(["linkify", "strikethrough"]).disable("image")

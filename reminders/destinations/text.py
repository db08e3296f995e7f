"""Keeps a person's text within a service's size, and keeps it only text there."""

import re

import orjson

ZERO_WIDTH_SPACE = "\u200b"
# Where a mention, a tag, a Markdown link or a template would begin.
MARKUP = re.compile(
    r"(?<![A-Za-z0-9])@(?=\w)|@(?=everyone|here)|<(?=\S)|\](?=\()|\{(?=[{%#])|&(?=#?\w+;)"
)


def defused(text: str) -> str:
    """For a service that acts on markup and has no escape for it. It reads the same."""
    return MARKUP.sub(rf"\g<0>{ZERO_WIDTH_SPACE}", text)


def within(text: str, most_bytes: int) -> str:
    """Cut to fit as UTF-8 in JSON, which is the most that any service counts."""
    if _size(text) <= most_bytes:
        return text
    while _size(text + "…") > most_bytes:
        text = text[: len(text) * most_bytes // _size(text + "…")]
    return text + "…"


def _size(text: str) -> int:
    return len(orjson.dumps(text))

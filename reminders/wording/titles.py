"""Fits a person's title to a channel."""

import re
import unicodedata

LOCK_SCREEN_ALONE = 80
LOCK_SCREEN_CROWDED = 22

LINK = re.compile(r"(?:https?://|www\.)[!-~]+", re.IGNORECASE)
PAUSES = set(".,'’?!-，。、？！")
SPOKEN = {
    "en": {"link": "a link", "nothing": "a to-do", "&": "and", "%": "percent", "+": "plus"},
    "zh-hans": {"link": "一个链接", "nothing": "一项待办", "&": "和", "+": "加"},
}


def fit(title: str, channel: str, language: str, *, crowded: bool) -> str:
    if channel == "mobile":
        return _shortened(title, LOCK_SCREEN_CROWDED if crowded else LOCK_SCREEN_ALONE)
    if channel == "voice":
        return _speakable(title, SPOKEN[language])
    return title


def _shortened(title: str, length: int) -> str:
    return title if len(title) <= length else title[: length - 1].rstrip() + "…"


def _speakable(title: str, words: dict[str, str]) -> str:
    """Without links, brackets and symbols, which a speaker would spell out."""
    kept = (
        character if _is_said(character) else f" {words.get(character, '')} "
        for character in LINK.sub(f" {words['link']} ", title)
    )
    return " ".join("".join(kept).split()).rstrip(".,?!，。、？！") or words["nothing"]


def _is_said(character: str) -> bool:
    is_emoji_style = "\ufe00" <= character <= "\ufe0f"
    is_word = unicodedata.category(character).startswith(("L", "N", "Mn", "Mc"))
    return character in PAUSES or (is_word and not is_emoji_style)

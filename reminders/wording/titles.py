"""Fits a person's title to a channel."""

import re
import unicodedata

LOCK_SCREEN_ALONE = 80
LOCK_SCREEN_CROWDED = 22
LOCK_SCREEN_NAME = 12
LOCK_SCREEN_PROSE = 140

PAUSES = set(".,'’?!-，。、？！")
LINK = r"(?i)(?:https?://|www\.)[!-~]+"
NUMBER = r"(\d+(?:[.,]\d+)*)"
# Symbols that carry meaning, as patterns and what is said for them. Others become a pause.
SPOKEN = {
    "en": {
        LINK: " a link ",
        rf"\${NUMBER}": r"\1 dollars",
        f"£{NUMBER}": r"\1 pounds",
        f"€{NUMBER}": r"\1 euros",
        f"[¥￥]{NUMBER}": r"\1 yuan",
        r"\b1/2\b(?!/)": "half",
        r"(?<=\d)/(?=\d)": " slash ",
        "[%％]": " percent ",
        "°": " degrees ",
        "&": " and ",
        r"\+": " plus ",
    },
    "zh-hans": {
        LINK: "一个链接",
        rf"\${NUMBER}": r"\1美元",
        f"£{NUMBER}": r"\1英镑",
        f"€{NUMBER}": r"\1欧元",
        f"[¥￥]{NUMBER}": r"\1元",
        r"(?<![\d/])1/2(?![\d/])": "二分之一",
        r"(?<=\d)/(?=\d)": "斜杠",
        r"(?<=\d)[:：](?=\d\d)": "点",
        f"{NUMBER}[%％]": r"百分之\1",
        "°": "度",
        "&": "和",
        r"\+": "加",
    },
}
FULL_STOP = {"en": ".", "zh-hans": "。"}
UNSPEAKABLE_TITLE = {"en": "a to-do", "zh-hans": "一项待办"}


def fit(title: str, channel: str, language: str, *, crowded: bool) -> str:
    if channel == "mobile":
        return _shortened(title, LOCK_SCREEN_CROWDED if crowded else LOCK_SCREEN_ALONE)
    if channel == "voice":
        return _speakable(title, language)
    return title


def fit_name(name: str, channel: str, language: str) -> str:
    if channel == "mobile":
        return _shortened(name, LOCK_SCREEN_NAME)
    return fit(name, channel, language, crowded=True)


def fit_prose(text: str, channel: str, language: str) -> str:
    if channel == "mobile":
        return _shortened(text, LOCK_SCREEN_PROSE)
    if channel == "voice" and text:
        return _speakable(text, language) + FULL_STOP[language]
    return text


def as_sentence(text: str, language: str) -> str:
    """With a full stop if it has none, so that a speaker pauses before what follows."""
    return text if text.endswith(tuple(".?!。？！")) else text + FULL_STOP[language]


def _shortened(title: str, length: int) -> str:
    return title if len(title) <= length else title[: length - 1].rstrip() + "…"


def _speakable(title: str, language: str) -> str:
    """Without links, brackets and symbols, which a speaker would spell out."""
    for pattern, words in SPOKEN[language].items():
        title = re.sub(pattern, words, title)
    kept = "".join(character if _is_said(character) else " " for character in title)
    return " ".join(kept.split()).rstrip(".,?!，。、？！") or UNSPEAKABLE_TITLE[language]


def _is_said(character: str) -> bool:
    is_emoji_style = "\ufe00" <= character <= "\ufe0f"
    is_word = unicodedata.category(character).startswith(("L", "N", "Mn", "Mc"))
    return character in PAUSES or (is_word and not is_emoji_style)

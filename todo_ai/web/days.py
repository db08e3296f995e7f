"""Days as headings and menus name them."""

from datetime import date
from functools import lru_cache

from babel.dates import format_date

from reminders.wording.dates import LANGUAGES

PATTERNS = {
    "en": {
        "full": "EEEE, MMMM d",
        "short": "MMM d",
        "with year": "MMM d, y",
        "with weekday": "EEE, MMM d",
        "month": "MMMM y",
        "weekday": "EEEE",
        "short weekday": "EEE",
    },
    "zh-hans": {
        "full": "M月d日 EEEE",
        "short": "M月d日",
        "with year": "y年M月d日",
        "with weekday": "M月d日 EEE",
        "month": "y年M月",
        "weekday": "EEE",
        "short weekday": "EEE",
    },
}


@lru_cache(maxsize=4096)
def named(day: date, style: str, language: str) -> str:
    return format_date(day, PATTERNS[language][style], LANGUAGES[language].locale)


def heading(day: date, today: date, language: str) -> str:
    near = LANGUAGES[language].near_days.get((day - today).days)
    name = near.capitalize() if near else named(day, "weekday", language)
    return f"{name} · {named(day, 'short' if day.year == today.year else 'with year', language)}"

"""A stored repeat in plain words, which quick-add reads back."""

from functools import lru_cache

from reminders.core.moments import from_iso
from reminders.core.recurrence import describe
from reminders.core.repeating import Repeat, parse_rule

AFTER_COMPLETION = {"en": "{} after completion", "zh-hans": "完成后{}"}


@lru_cache(maxsize=4096)
def in_words(repeat: Repeat, language: str) -> str:
    rule = parse_rule(repeat.rule)
    if repeat.from_completion:
        return AFTER_COMPLETION[language].format(describe(rule, language))
    return describe(rule, language, from_iso(repeat.anchor))

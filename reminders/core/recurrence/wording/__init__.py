"""Says a rule in plain words. A language is one module with a `describe(rule)`."""

from dataclasses import replace
from datetime import date, datetime

from ..days import with_implied_days
from ..rule import Rule
from . import en, zh_hans

LANGUAGES = {"en": en.describe, "zh-hans": zh_hans.describe}


def describe(rule: Rule, language: str, anchor: date | datetime | None = None) -> str:
    """With an anchor, also names the day that the rule leaves to it. The default is English."""
    if anchor:
        rule = with_implied_days(rule, anchor.date() if isinstance(anchor, datetime) else anchor)
    return LANGUAGES.get(language, en.describe)(_with_exact_times(rule, anchor))


def _with_exact_times(rule: Rule, anchor: date | datetime | None) -> Rule:
    """Respells the times of day as a plain list wherever they are known.

    Hours and minutes that remain are a sub-daily rule's limits, half of a time whose other
    half is unknown, or times that BYSETPOS counts along with the days.
    """
    if rule.sub_daily:
        return rule
    daily = rule.frequency == "DAILY"
    if not rule.names_times:
        return replace(rule, positions=()) if daily else rule
    if isinstance(anchor, datetime):
        rule = replace(
            rule, hours=rule.hours or (anchor.hour,), minutes=rule.minutes or (anchor.minute,)
        )
    elif not (rule.exact_times or (rule.hours and rule.minutes)):
        return rule
    times = tuple(rule.times_of_day())
    if rule.positions and not daily and len(times) > 1 and not rule.exact_times:
        return rule
    positions = () if daily else rule.positions
    return replace(rule, exact_times=times, hours=(), minutes=(), positions=positions)

"""Dates and times as people write and say them."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, tzinfo
from functools import lru_cache

from babel.dates import format_date

from reminders.core.moments import Due, local_day


@dataclass(frozen=True)
class Language:
    locale: str
    near_days: dict[int, str]
    # Babel patterns for a day in the coming week, in this year and in another year.
    written_days: tuple[str, str, str]
    spoken_days: tuple[str, str, str]
    say_time: Callable[[int, int], str]
    spoken_joiner: str


def _say_time_in_english(hour: int, minute: int) -> str:
    if minute == 0 and hour in (0, 12):
        return "noon" if hour else "midnight"
    minutes = "" if minute == 0 else f" oh {minute}" if minute < 10 else f" {minute}"
    part = "morning" if hour < 12 else "afternoon" if hour < 18 else "evening"
    return f"{hour % 12 or 12}{minutes} in the {part}"


def _say_time_in_chinese(hour: int, minute: int) -> str:
    parts = ((6, "凌晨"), (12, "上午"), (13, "中午"), (18, "下午"), (24, "晚上"))
    part = next(name for end, name in parts if hour < end)
    on_the_dial = hour - 12 if hour > 12 else hour
    minutes = "" if minute == 0 else "半" if minute == 30 else f"{minute}分"
    return f"{part}{'两' if on_the_dial == 2 else on_the_dial}点{minutes}"


LANGUAGES = {
    "en": Language(
        locale="en",
        near_days={-1: "yesterday", 0: "today", 1: "tomorrow"},
        written_days=("EEEE", "MMM d", "MMM d, y"),
        spoken_days=("'on' EEEE", "'on' MMMM d", "'on' MMMM d, y"),
        say_time=_say_time_in_english,
        spoken_joiner=" at ",
    ),
    "zh-hans": Language(
        locale="zh_Hans",
        near_days={-1: "昨天", 0: "今天", 1: "明天", 2: "后天"},
        written_days=("M月d日EEE", "M月d日", "y年M月d日"),
        spoken_days=("M月d日EEEE", "M月d日", "y年M月d日"),
        say_time=_say_time_in_chinese,
        spoken_joiner="",
    ),
}


def written(due: Due, language: str, zone: tzinfo, now: datetime) -> str:
    day = _name_day(local_day(due, zone), local_day(now, zone), language, aloud=False)
    if not isinstance(due, datetime):
        return day
    local = due.astimezone(zone)
    return f"{day} {local.hour:02}:{local.minute:02}"


def spoken(due: Due, language: str, zone: tzinfo, now: datetime) -> str:
    day = _name_day(local_day(due, zone), local_day(now, zone), language, aloud=True)
    if not isinstance(due, datetime):
        return day
    words, local = LANGUAGES[language], due.astimezone(zone)
    return day + words.spoken_joiner + words.say_time(local.hour, local.minute)


@lru_cache(maxsize=4096)
def _name_day(day: date, today: date, language: str, *, aloud: bool) -> str:
    words = LANGUAGES[language]
    days_ahead = (day - today).days
    if days_ahead in words.near_days:
        return words.near_days[days_ahead]
    this_week, this_year, other_year = words.spoken_days if aloud else words.written_days
    if 0 < days_ahead < 7:
        return format_date(day, this_week, words.locale)
    return format_date(day, this_year if day.year == today.year else other_year, words.locale)

"""Rules in Simplified Chinese."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, datetime

from ..rule import Rule
from ..syntax import Month, Weekday
from .shared import (
    MONDAY_TO_FRIDAY,
    clock,
    counts_in_year,
    every_day_of_a_kind,
    hour_spans,
    listed_times,
    picks_days,
    week_start_matters,
)

UNITS = {
    "MINUTELY": "分钟",
    "HOURLY": "小时",
    "DAILY": "天",
    "WEEKLY": "周",
    "MONTHLY": "月",
    "YEARLY": "年",
}
WEEKDAYS = ("周一", "周二", "周三", "周四", "周五", "周六", "周日")
LUNAR_MONTHS = ("正", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "腊")
DIGITS = "一二三四五六七八九十"
WORKDAY = "工作日"


def describe(rule: Rule) -> str:
    text = _every_and_days(rule) + _times(rule)
    if rule.positions and not picks_days(rule):
        text += f"，只取每{UNITS[rule.frequency]}的{_places(rule.positions, '次')}"
    if week_start_matters(rule):
        text += f"，每周从{WEEKDAYS[rule.week_start]}算起"
    if rule.count:
        text += f"，共{rule.count}次"
    if rule.until:
        text += f"，直到{_until(rule.until)}"
    return text


def _every_and_days(rule: Rule) -> str:
    every = _every(rule)
    if rule.lunar:
        return _lunar(rule)
    if picks_days(rule):
        return f"{every}{_months(rule)}{_picked_days(rule)}"
    if every_day_of_a_kind(rule):
        return f"每个{WORKDAY}" if rule.workdays_only else "每周一至周五"
    if rule.months and rule.frequency in ("WEEKLY", "MONTHLY"):
        return f"{_every_and_days(replace(rule, months=()))}（限{_months(rule)}）"
    days = _days(rule)
    if not days:
        return every
    if rule.sub_daily or rule.frequency == "DAILY":
        return f"{days}{every}" if rule.sub_daily else f"{every}（限{days}）"
    if every == "每周" and days.startswith("周"):
        return f"每{days}"
    return f"{every}{days}" if rule.interval == 1 else f"{every}的{days}"


def _every(rule: Rule) -> str:
    unit = UNITS[rule.frequency]
    if rule.interval == 1:
        return f"每{unit}"
    return f"每{rule.interval}{'个' if rule.frequency == 'MONTHLY' else ''}{unit}"


def _lunar(rule: Rule) -> str:
    months = _join(map(_lunar_month, rule.months))
    days = _join(map(_lunar_day, rule.month_days))
    if rule.frequency == "YEARLY" and (months or days):
        return f"{_every(rule)}农历{months or '每月'}{days}"
    return f"农历{_every(rule)}{days}" + (f"（限{months}）" if months else "")


def _lunar_month(month: Month) -> str:
    return f"{'闰' if month.leap else ''}{LUNAR_MONTHS[month.number - 1]}月"


def _lunar_day(day: int) -> str:
    if day < 0:
        return _place(day, "天")
    if day in (20, 30):
        return f"{DIGITS[day // 10 - 1]}十"
    tens, units = divmod(day - 1, 10)
    return "初十廿"[tens] + DIGITS[units]


def _picked_days(rule: Rule) -> str:
    places = _places(rule.positions, "个")
    if rule.workdays_only:
        return places + WORKDAY
    if len(rule.weekdays) == 1:
        return places + WEEKDAYS[rule.weekdays[0].day]
    return f"{_weekdays(rule)}中的{_places(rule.positions, '天')}"


def _days(rule: Rule) -> str:
    """The first way that the rule names days leads, and each other one narrows it."""
    ways = []
    if rule.month_days:
        each_month = "" if rule.months or rule.frequency == "MONTHLY" else "每月"
        ways.append(each_month + _join(_month_day(day, rule) for day in rule.month_days))
    if rule.year_days:
        ways.append(("全年" if ways or rule.months else "") + _places(rule.year_days, "天"))
    if rule.week_numbers:
        weeks = ("全年" if ways or rule.months else "") + _places(rule.week_numbers, "周")
        ways.append(f"{weeks}的{_weekdays(rule)}" if rule.weekdays else weeks)
    elif rule.weekdays:
        ways.append(("全年" if ways and counts_in_year(rule) else "") + _weekdays(rule))
    if rule.workdays_only:
        ways.append(WORKDAY)
    narrowing = f"（须是{'，且是'.join(ways[1:])}）" if ways[1:] else ""
    return _months(rule) + "".join(ways[:1]) + narrowing


def _month_day(day: int, rule: Rule) -> str:
    return f"{day}{'日' if rule.months else '号'}" if day > 0 else _place(day, "天")


def _weekdays(rule: Rule) -> str:
    if rule.weekdays == MONDAY_TO_FRIDAY:
        return "周一至周五"
    return _join(map(_weekday, rule.weekdays))


def _weekday(weekday: Weekday) -> str:
    return (_place(weekday.nth, "个") if weekday.nth else "") + WEEKDAYS[weekday.day]


def _months(rule: Rule) -> str:
    return _join(f"{month.number}月" for month in rule.months)


def _times(rule: Rule) -> str:
    if times := listed_times(rule):
        return _join(times)
    limits = []
    if rule.hours and rule.sub_daily:
        limits.append(_join(f"{start}至{end}" for start, end in hour_spans(rule.hours)))
    elif rule.hours:
        limits.append(_join(f"{hour}点" for hour in rule.hours) + "那一小时内")
    if rule.minutes:
        limits.append("逢" + _join(f"{minute}分" for minute in rule.minutes))
    return f"（{'，'.join(limits)}）" if limits else ""


def _until(until: date | datetime) -> str:
    day = f"{until.year}年{until.month}月{until.day}日"
    if isinstance(until, datetime):
        return f"{day}{clock(until)}{'（UTC）' if until.tzinfo else ''}"
    return day


def _places(numbers: Iterable[int], measure: str) -> str:
    return _join(_place(number, measure) for number in numbers)


def _place(number: int, measure: str) -> str:
    if number == -1:
        return f"最后一{measure}"
    spelt = DIGITS[abs(number) - 1] if abs(number) <= 5 else abs(number)
    return f"{'倒数' if number < 0 else ''}第{spelt}{measure}"


def _join(items: Iterable[str]) -> str:
    words = list(items)
    if len(words) < 2:
        return "".join(words)
    return f"{'、'.join(words[:-1])}和{words[-1]}"

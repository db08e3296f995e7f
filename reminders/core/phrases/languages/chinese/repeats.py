"""Chinese repeats: 每周一三五, 每月最后一天, 每个工作日, 每年农历八月十五."""

from functools import partial

from ... import days
from ...grammar import Grammar
from ...meaning import (
    WEEKEND,
    Period,
    Repeat,
    Skipped,
    Unit,
    When,
    both,
    every,
    every_duration,
    recurring,
    run_of,
    times_a_day,
)
from ..shared import chained, listing, repeating, skipping

grammar = Grammar()
rule, words, kind, plain = grammar.rule, grammar.words, grammar.kind, grammar.plain


def _skipping(amount: float, unit: Unit) -> Repeat | None:
    """每隔3天 is every 3 days, but 每隔一天 leaves a day between."""
    skips_one = amount == 1 and unit in (Unit.DAY, Unit.WEEK)
    return every(unit, 2 if skips_one else amount)


def _on(frequency: str, repeat: Repeat, selects: Repeat) -> Repeat | None:
    """A repeat on days that only one frequency has."""
    return both(repeat, selects) if repeat.frequency == frequency else None


def _weekly(weekdays: tuple[int, ...]) -> Repeat:
    return Repeat(recurs=True, weekdays=weekdays)


def _digit_run(digits: str) -> tuple[int, ...] | None:
    """每周135 is Monday, Wednesday and Friday."""
    is_run = len(digits) > 1 and list(digits) == sorted(set(digits) & set("1234567"))
    return tuple(int(digit) - 1 for digit in digits) if is_run else None


# Lists of days

rule("TAIL_RUN", "WEEKDAY_TAIL !次|遍|点|号|个|十点", listing)
rule("TAIL_RUN", "WEEKDAY_TAIL >十点|十一点|十二点|点", listing)
rule("TAIL_RUN", "WEEKDAY_TAIL <han-through> <week>? WEEKDAY_TAIL", lambda a, b: run_of(a, b, 7))
rule("TAIL_RUN", "DIGITS !<counter>|点", lambda digits: _digit_run(str(digits)))
rule("TAILS", "TAIL_RUN")
rule("TAILS", "TAIL_RUN <han-and>? !<not-weekday>|天|一下 TAILS", chained)
rule("TAILS", "TAIL_RUN <han-and>? 每? HAN_WEEKDAYS", chained)
rule("HAN_WEEKDAYS", "<week> !<not-weekday> TAILS")
rule("HAN_WEEKDAYS", "周末|双休日", lambda: WEEKEND)

rule("HAN_PLACES", "HAN_PLACE 个|天|周?", listing)
rule("HAN_PLACES", "HAN_PLACE 个|天|周? <han-and> HAN_PLACES", listing)
rule("ONE_MONTHDAY", "DAY_COUNT 日|号")
rule("ONE_MONTHDAY", "HAN_PLACE 天|日")
rule("ONE_MONTHDAY", "月 MONTH_PART")
rule("MONTHDAYS", "ONE_MONTHDAY", listing)
rule("MONTHDAYS", "ONE_MONTHDAY <han-and>? MONTHDAYS", listing)
rule("MONTHDAYS", "DAY_COUNT <han-and> MONTHDAYS", listing)
rule(
    "MONTHDAYS",
    "DAY_COUNT 日|号? <han-through> DAY_COUNT 日|号",
    lambda a, b: tuple(range(a, b + 1)) or None,
)
rule("LUNAR_DAYS", "ANY_LUNAR_DAY", listing)
rule("LUNAR_DAYS", "HAN_PLACE 天", listing)
rule("LUNAR_DAYS", "ANY_LUNAR_DAY <han-and> LUNAR_DAYS", listing)
rule("LUNAR_DAYS", "LUNAR_DAY HAN_PAST_NINE", lambda first, last: (first, last))
rule("HAN_MONTHS", "MONTH_NUMBER", listing)
rule("HAN_MONTHS", "MONTH_NUMBER|NUMBER <han-and> HAN_MONTHS", listing)
rule(
    "HAN_NTH_WEEKDAYS", "HAN_PLACES 的? ZH_WEEKDAY", lambda nths, day: tuple((n, day) for n in nths)
)
rule("HAN_NTH_WEEKDAYS", "HAN_NTH_WEEKDAYS <han-and> HAN_NTH_WEEKDAYS", chained)

# The days that a repeat falls on

rule("HAN_IN_MONTH", "MONTHDAYS", lambda numbers: Repeat(monthdays=numbers))
rule("HAN_IN_MONTH", "MONTH_PART !NUMBER|午", lambda day: Repeat(monthdays=(day,)))
rule("HAN_IN_MONTH", "HAN_NTH_WEEKDAYS", lambda counted: Repeat(nth_weekdays=counted))
rule("HAN_IN_MONTH", "HAN_PLACES 工作日", lambda places: Repeat(statutory=True, positions=places))
rule(
    "HAN_IN_MONTH",
    "HAN_WEEKDAYS 中的 HAN_PLACES",
    lambda on, nths: Repeat(weekdays=on, positions=nths),
)
rule("HAN_IN_WEEK", "HAN_WEEKDAYS", lambda weekdays: Repeat(weekdays=weekdays))
rule("HAN_IN_WEEK", "法定? 工作日", lambda: Repeat(statutory=True))
rule(
    "HAN_IN_YEAR",
    "HAN_MONTHS 的? HAN_IN_MONTH|HAN_IN_WEEK",
    lambda months, on: on._replace(months=months),
)
rule("HAN_IN_YEAR", "HAN_MONTHS", lambda months: Repeat(months=months))
rule("HAN_IN_YEAR", "HAN_PLACES 天", lambda places: Repeat(yeardays=places))
rule(
    "HAN_IN_YEAR",
    "HAN_PLACES 周 的? HAN_WEEKDAYS",
    lambda weeks, on: Repeat(weeks=weeks, weekdays=on),
)
rule("HAN_IN_YEAR", "HAN_NTH_WEEKDAYS", lambda counted: Repeat(nth_weekdays=counted))
rule("HAN_IN_YEAR", "年? 底|末", lambda: Repeat(months=(12,), monthdays=(31,)))
rule(
    "HAN_IN_YEAR",
    "DATE|HAN_HOLIDAY",
    lambda day: day.selects if day.selects and day.selects.months else None,
)

# Every ...

kind("<once>", "一次 1次 一回 一遍")
rule("HAN_STEP", "HAN_UNIT", every)
rule("HAN_STEP", "月", lambda: every(Unit.MONTH))
rule("HAN_STEP", "AMOUNT HAN_UNIT", lambda amount, unit: every(unit, amount))
rule("HAN_STEP", "NUMBER 月 !NUMBER", lambda amount: every(Unit.MONTH, amount))
rule("HAN_STEP", "半 HAN_UNIT", lambda unit: every(unit, 0.5))
rule("HAN_STEP", "NUMBER 个半 HAN_UNIT", lambda whole, unit: every(unit, whole + 0.5))
rule(
    "HAN_STEP",
    "HAN_LENGTH HAN_LENGTH",
    lambda first, second: every_duration(first.plus(second)) if first.seconds else None,
)
rule("HAN_EVERY", "每|每过 HAN_STEP")
rule("HAN_EVERY", "每隔|每间隔 AMOUNT HAN_UNIT", _skipping)
rule("HAN_EVERY", "每隔 !NUMBER HAN_STEP")
rule("HAN_EVERY", "每隔 >HAN_LENGTH HAN_STEP", lambda step: step if step.is_sub_daily else None)
rule("HAN_EVERY", "每? 隔周|双周", lambda: every(Unit.WEEK, 2))
rule("HAN_EVERY", "每隔天|每隔日", lambda: every(Unit.DAY, 2))
rule("HAN_EVERY", "隔天|隔日 ><once>", lambda: every(Unit.DAY, 2))
rule("HAN_EVERY", "AMOUNT HAN_UNIT ><once>", lambda amount, unit: every(unit, amount))
rule("HAN_EVERY", "半 HAN_UNIT ><once>", lambda unit: every(unit, 0.5))
rule("REPEAT", "HAN_EVERY <once>|都|重复?")
rule("LIKELY", "天天 !气|向上", lambda: repeating(every(Unit.DAY)))
plain("每日 优鲜|坚果|邮报|经济|新闻|鲜语")
plain("双周 报|刊|会")
plain("HAN_EVERY NUMBER 次|遍")

rule("REPEAT", "HAN_EVERY 的? HAN_IN_WEEK 都?", both)
rule(
    "REPEAT",
    "HAN_EVERY !<not-weekday> TAILS 都?",
    lambda repeat, on: _on("WEEKLY", repeat, Repeat(weekdays=on)),
)
rule("REPEAT", "HAN_EVERY 的? HAN_IN_MONTH", partial(_on, "MONTHLY"))
rule("REPEAT", "HAN_EVERY 的? HAN_IN_YEAR", partial(_on, "YEARLY"))
rule("REPEAT", "HAN_EVERY (限 HAN_IN_WEEK|HAN_IN_MONTH|HAN_IN_YEAR )", both)
rule("REPEAT", "每|每个|每逢|逢|每一个 HAN_IN_WEEK 都?", recurring)
rule("REPEAT", "每逢|逢 HAN_IN_MONTH|HAN_IN_YEAR", recurring)
rule(
    "REPEAT", "每个 HAN_IN_YEAR", lambda selects: recurring(selects) if selects.monthdays else None
)
rule(
    "REPEAT",
    "每|每个 季度|季 的? 末|底|最后一天",
    lambda: Repeat(True, "MONTHLY", months=(3, 6, 9, 12), monthdays=(-1,)),
)
rule(
    "REPEAT",
    "每|每个 季度|季 的? 初|第一天",
    lambda: Repeat(True, "MONTHLY", months=(1, 4, 7, 10), monthdays=(1,)),
)
rule("REPEAT", "工作日 的? >SURE|HAN_PERIOD", lambda: Repeat(recurs=True, statutory=True))
rule("REPEAT", "工作日 每天", lambda: Repeat(recurs=True, statutory=True))
rule("REPEAT", "HAN_WEEKDAYS 每天", _weekly)
rule("REPEAT", "HAN_WEEKDAYS 的? >SURE|HAN_PERIOD", lambda on: _weekly(on) if len(on) > 2 else None)
rule("SELECTS", "HAN_WEEKDAYS", lambda on: Repeat(weekdays=on) if len(on) > 2 else None)
rule(
    "SELECTS", "ZH_WEEKDAY <han-and> HAN_WEEKDAYS", lambda first, on: Repeat(weekdays=(first, *on))
)

rule("LUNAR_EVERY", "<lunar> HAN_EVERY", lambda repeat: repeat._replace(lunar=True))
rule("LUNAR_EVERY", "HAN_EVERY 的? <lunar>", lambda repeat: repeat._replace(lunar=True))
rule("REPEAT", "LUNAR_EVERY")
rule(
    "REPEAT",
    "LUNAR_EVERY 的? LUNAR_DAYS",
    lambda repeat, on: _on("MONTHLY", repeat, Repeat(monthdays=on)),
)
rule(
    "REPEAT",
    "LUNAR_EVERY 的? LEAP? LUNAR_MONTH_NUMBER LUNAR_DAYS",
    lambda repeat, leap, month, on: both(
        repeat, Repeat(months=(month,), monthdays=on, leap_month=leap)
    ),
)
rule(
    "REPEAT",
    "每月|每个月|每逢 <lunar>? >LUNAR_DAY LUNAR_DAYS",
    lambda on: Repeat(True, monthdays=on, lunar=True),
)

rule("SURE", "每 SHORT_PERIOD", lambda period: When(period=period, repeat=every(Unit.DAY)))
rule("SURE", "每|每个 HAN_PERIOD", lambda period: When(period=period, repeat=every(Unit.DAY)))
rule(
    "SURE",
    "REPEAT 晚 !一|点|些|饭|餐|会|宴|自习|安|高峰|班|到",
    lambda repeat: When(period=Period.EVENING, repeat=repeat),
)
rule("REPEAT", "每天|每日|一天|一日 NUMBER 次|遍", times_a_day)

# Exceptions

rule("HAN_SKIPPED", "HAN_WEEKDAYS", lambda weekdays: Skipped(weekdays=weekdays))
rule("HAN_SKIPPED", "HAN_MONTHS", lambda months: Skipped(months=months))
rule("HAN_SKIPPED", "法定? 节假日|假日|假期", lambda: Skipped(holidays=True))
rule("HAN_SKIPPED", "NAMED_DAY|SLASHED_DAY|MONTHDAYS|WEEKS_AHEAD", lambda _: Skipped(dates=True))
rule("HAN_SKIPPED", "NAMED_DAY <han-and> !<week> HAN_SKIPPED", lambda *_: Skipped(dates=True))
rule("HAN_EXCEPT", "除|除了|不含|不包括|跳过 HAN_SKIPPED 外|以外|之外?")
rule("HAN_EXCEPT", "HAN_SKIPPED 除外")
rule("HAN_EXCEPT", ", HAN_SKIPPED 休息|不用|不提醒|暂停 ><end>|<stop>")
rule("DETAIL", "HAN_EXCEPT", skipping)
rule("DETAIL", "( HAN_EXCEPT )", skipping)
plain("删除|清除|扫除|排除|拆除|解除|去除")

# After completion

kind("<done>", "完成后 完成之后 完成以后 做完后 每次完成后 上次完成后 按完成时间 从完成时算起")
rule("SELECTS", "<done>", lambda: Repeat(after_completion=True))
rule(
    "REPEAT",
    "<done> AMOUNT HAN_UNIT 重复|再次",
    lambda n, unit: both(every(unit, n), Repeat(after_completion=True)),
)

# Starts and ends

rule("HAN_BOUND", "NAMED_DAY|SLASHED_DAY")
rule("HAN_BOUND", "DAY_OF_MONTH", days.monthday)
rule("HAN_BOUND", "AHEAD")
rule("HAN_START", "HAN_BOUND")
rule("HAN_START", "HAN_MONTH", lambda month: days.day_of(month, 1))
rule("HAN_START", "WEEKS_AHEAD", lambda offset: days.in_week(offset, 0))
words("HAN_START", {"现在 即日": days.TODAY})
rule("SURE", "从|自 HAN_START 开始|起", lambda day: When(start=day))
rule("SURE", "HAN_START 开始|起 >REPEAT|SURE|,", lambda day: When(start=day))
rule("DETAIL", "HAN_START 开始|起 ><end>|<stop>", lambda day: When(start=day))
rule(
    "SURE",
    "从? HAN_TIME|BARE_HOUR|COLON_CLOCK 开始|起 >REPEAT",
    lambda clock: When(clocks=(clock,)),
)

rule("HAN_END", "HAN_BOUND")
rule("HAN_END", "HAN_MONTH", lambda month: days.day_of(month, -1))
kind("<han-until>", "直到 直至 一直到 持续到 截止到 截至")
rule("DETAIL", "<han-until> HAN_END 为止|止|结束?", lambda day: When(until=day))
rule("DETAIL", "到|至 HAN_END 为止|止|结束|截止", lambda day: When(until=day))
rule("DETAIL", "到|至 HAN_END ><end>|<stop>", lambda day: When(until=day))
rule("SELECTS", "共|一共|总共|重复|连续 NUMBER 次", lambda times: Repeat(occurrences=times))
rule(
    "SELECTS",
    "持续|连续|共|为期|坚持|连吃|连服 HAN_DURATION",
    lambda length: None if length.seconds else Repeat(lasting=length),
)

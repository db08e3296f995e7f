"""Chinese times of day: 下午三点半, 今晚8点, 两点一刻, 早晚8点."""

from ... import days
from ...grammar import Grammar
from ...meaning import Clock, Period, When, between
from ..shared import at_clock, in_period

grammar = Grammar()
rule, words, kind, plain = grammar.rule, grammar.words, grammar.kind, grammar.plain


def _past(hour: Clock, minutes: int) -> Clock | None:
    return hour.plus(minutes) if minutes < 60 else None


def _during(period: Period, clock: Clock) -> Clock:
    return clock.during(period)


def _then(first: Clock, rest: tuple[Clock, ...]) -> tuple[Clock, ...]:
    """In 下午2点和8点, the part of the day holds for both."""
    in_afternoon = first.settled and first.hour >= 12 and not rest[0].settled
    return (first, *(clock.during(Period.AFTERNOON) if in_afternoon else clock for clock in rest))


def _twice(clock: Clock) -> When:
    return When(clocks=(clock.during(Period.MORNING), clock.during(Period.EVENING)))


# 点 is also "a little" and "a point", so an hour alone is not yet a time.

kind(
    "<point>",
    "建议 意见 要求 原因 想法 看法 内容 注意 体会 感想 心得 问题 理由 说明 经验 不足 思考 启示 共识"
    " 水 儿 点 也 都 小事 东西 钱 积分 一线 式 半径",
)
rule("BARE_HOUR", "HOUR 点 !<point>")
rule(
    "BARE_HOUR",
    "DIGITS 时 !间|代|期|速|段|长",
    lambda hour: Clock(hour, 0, not 1 <= hour <= 12) if hour <= 24 else None,
)
rule("ANY_HOUR", "HOUR 点|时|点钟")
rule("HAN_MINUTES", "零? NUMBER 分|分钟")
rule("HAN_MINUTES", "零 HAN_ONES")
rule("HAN_MINUTES", "TWO_DIGITS|HAN_PAST_NINE !<counter>")
words("HAN_MINUTES", {"半": 30, "一刻 1刻": 15, "两刻": 30, "三刻 3刻": 45, "整 正": 0})
rule("HAN_CLOCK", "ANY_HOUR 过? !整理|整改|整合|正式|正常 HAN_MINUTES", _past)
rule("HAN_CLOCK", "HAN_CLOCK NUMBER 秒")
rule("HAN_CLOCK", "HOUR 点钟|点多|点多钟|点来钟")
rule("HAN_CLOCK", "ANY_HOUR 差 HAN_MINUTES", lambda hour, minutes: hour.plus(-minutes))
rule("HAN_CLOCK", "差 HAN_MINUTES ANY_HOUR", lambda minutes, hour: hour.plus(-minutes))
rule("HAN_CLOCK", "正午", lambda: Clock(12, 0, settled=True))
rule("HAN_DIAL", "HAN_CLOCK|ANY_HOUR|COLON_CLOCK|DOTTED_CLOCK|CLOCK")
rule("TIMED_PERIOD", "HAN_PERIOD 的? HAN_DIAL", _during)
rule("TIMED_PERIOD", "SHORT_PERIOD !一点 HAN_DIAL", _during)
rule(
    "TIMED_PERIOD",
    "HAN_CLOCK|BARE_HOUR MERIDIEM",
    lambda clock, half: clock.during(Period.AFTERNOON if half else Period.SMALL_HOURS),
)
rule("HAN_TIME", "HAN_CLOCK|TIMED_PERIOD")
rule("SURE", "HAN_TIME", at_clock)

# One to three "points" are as often items as hours.
rule("SURE", "BARE_HOUR", lambda clock: None if 1 <= clock.hour <= 3 else at_clock(clock))
rule("SURE", "BARE_HOUR ><action>|<close> !<end>", lambda c: None if c.hour == 1 else at_clock(c))
rule("SURE", "DIGITS 点 !<point>", lambda hour: at_clock(Clock(hour)) if 1 <= hour <= 3 else None)
rule("LIKELY", "BARE_HOUR", lambda clock: None if clock.hour == 1 else at_clock(clock))
rule("LIKELY", "BARE_HOUR ><action>", at_clock)
rule("POSSIBLE", "BARE_HOUR", at_clock)
rule("SURE", "COLON_CLOCK ><letter> !<latin>|<counter>", at_clock)
rule("SURE", "大约|大概|约莫|差不多 HAN_TIME|BARE_HOUR|COLON_CLOCK", at_clock)
rule("SURE", "HAN_TIME|BARE_HOUR|COLON_CLOCK 之后|以后|准时|时", at_clock)
rule("SURE", "HAN_TIME|BARE_HOUR|COLON_CLOCK 后 !台|端|勤|续|门", at_clock)
plain("那|几|共|总结|补充|列出|提出|强调|注意 NUMBER 点 ><end>|<stop>|<point>")
plain("涨了|跌了|涨|跌|扣|扣了|加了|得了 NUMBER 点")
plain("第|这|以下|如下 NUMBER 点")
plain("NUMBER 点 HAN_ONES ><end>")
plain("早|晚|快|慢|多|少|好|差|有 一点")
plain("NUMBER 点 HAN_ONES|DIGITS <quantity>")
plain("NUMBER 点")
plain("HAN_ONES|两 HAN_ONES 点|点钟")
plain("比分|比例|比 COLON_CLOCK")

# Other places' clocks

words("HAN_ZONE", {"北京 中国 国内": "Asia/Shanghai", "东京 日本": "Asia/Tokyo"})
words("HAN_ZONE", {"纽约 美东": "America/New_York", "洛杉矶 美西 太平洋": "America/Los_Angeles"})
words("HAN_ZONE", {"伦敦 英国": "Europe/London", "巴黎 柏林 中欧": "Europe/Paris"})
rule("SURE", "HAN_ZONE 时间 SURE", lambda zone, when: when._replace(zone=zone))

# Several times, and ranges

rule("ONE_TIME", "HAN_TIME|BARE_HOUR|COLON_CLOCK")
rule("HAN_TIMES", "ONE_TIME <han-and>? !一点 ONE_TIME", lambda first, last: _then(first, (last,)))
rule("HAN_TIMES", "ONE_TIME <han-and>? HAN_TIMES", _then)
rule("SURE", "HAN_TIMES 各一次|各1次?", lambda clocks: When(clocks=clocks))
rule("SURE", "早晚 各? HAN_DIAL 各一次|各1次?", _twice)
words("DAY_PARTS", {"早晚 一早一晚": (Period.MORNING, Period.EVENING)})
words("DAY_PARTS", {"早中晚": (Period.MORNING, Period.NOON, Period.EVENING)})
rule("DAY_PARTS", "HAN_PERIOD <han-and>? HAN_PERIOD", lambda first, last: (first, last))
rule("DETAIL", "DAY_PARTS 各一次|各1次?", lambda parts: When(clocks=tuple(p.clock for p in parts)))

rule("HAN_RANGE", "ONE_TIME <han-through> ONE_TIME", between)
rule("HAN_RANGE", "HOUR <han-through> ANY_HOUR !<point>", between)
rule("HAN_RANGE", "HOUR_RANGE 点 !<point>", lambda ends: between(*ends))
rule("HAN_RANGE", "HAN_PERIOD HOUR <han-through> ONE_TIME", lambda p, a, b: between(a.during(p), b))
rule("SURE", "从? HAN_RANGE 之间?")

# Parts of the day

rule("LIKELY", "HAN_PERIOD", in_period)
rule("SURE", "HAN_PERIOD ><action>", in_period)
rule("POSSIBLE", "SHORT_PERIOD >HAN_RANGE|CLOCK_RANGE", in_period)
words("DAY_SYLLABLE", {"今": days.TODAY, "明": days.from_today(1), "昨": days.from_today(-1)})
rule(
    "HAN_DAY_PART", "DAY_SYLLABLE SHORT_PERIOD|HAN_PERIOD", lambda day, part: When(day, period=part)
)
rule(
    "HAN_DAY_PART",
    "DATE 晚 !一|点|些|饭|餐|会|宴|自习|安|高峰|班|到",
    lambda day: When(day, period=Period.EVENING),
)
words("HAN_DAY_PART", {"听朝": When(days.from_today(1), period=Period.MORNING)})
words("HAN_DAY_PART", {"今朝": When(days.TODAY, period=Period.MORNING)})
rule("SURE", "HAN_DAY_PART")
rule("SURE", "HAN_DAY_PART HAN_DIAL !<point>", lambda when, clock: when._replace(clocks=(clock,)))
plain("下午茶|上午茶|下午好|早上好|晚上好|中午饭|夜间模式|午夜场|一早就")
plain("NUMBER|整个 个? HAN_PERIOD >的|<end>")
plain("HAN_DAY_PART|HAN_PERIOD 的 !SURE|LIKELY|POSSIBLE|时候")
plain("DATE HAN_PERIOD 的 !SURE|LIKELY|POSSIBLE|时候")

"""Chinese days: 明天, 下周五, 3月8日, 两周后, 月底, 农历八月十五."""

from ... import days, feasts, figures
from ...days import Year
from ...grammar import Grammar
from ...meaning import Day, Duration, Unit, When
from ..shared import on_day

grammar = Grammar()
rule, words, kind, plain = grammar.rule, grammar.words, grammar.kind, grammar.plain

SATURDAY, SUNDAY = 5, 6


def _weekday_of_week(offset: int, number: int) -> Day:
    return days.weekday_of(days.week(offset), number)


def _range(first: Day, last: Day) -> When | None:
    """周一到周五 is left to the rules for repeats."""
    is_weekdays = (
        first.selects and first.selects.weekdays and last.selects and last.selects.weekdays
    )
    return None if is_weekdays else When(start=first, until=last)


def _lunar(year: Year | None, leap: bool | None, month: int, day: int) -> Day:
    return feasts.day(feasts.lunar(month, day, leap=bool(leap)), year)


# Durations

rule("HAN_LENGTH", "AMOUNT 多? HAN_UNIT", lambda amount, unit: unit.length.times(amount))
rule("HAN_LENGTH", "半 HAN_UNIT", lambda unit: unit.length.times(0.5))
rule("HAN_LENGTH", "NUMBER 个半 HAN_UNIT", lambda whole, unit: unit.length.times(whole + 0.5))
rule("HAN_LENGTH", "NUMBER 个半月", lambda whole: Unit.MONTH.length.times(whole + 0.5))
rule("HAN_LENGTH", "NUMBER HAN_UNIT 半", lambda whole, unit: unit.length.times(whole + 0.5))
rule("HAN_LENGTH", "NUMBER 刻钟", lambda quarters: Unit.MINUTE.length.times(15 * quarters))
rule("HAN_LENGTH", "NUMBER 分", lambda minutes: Unit.MINUTE.length.times(minutes))
rule("HAN_LENGTH", "半月", lambda: Unit.MONTH.length.times(0.5))
rule("HAN_DURATION", "HAN_LENGTH|LENGTH")
rule("HAN_DURATION", "HAN_LENGTH 零|又? HAN_DURATION", Duration.plus)

kind("<later>", "后 之后 以后 过后")
kind("<within>", "内 之内 以内")
rule("DELAY", "大约|大概|约? HAN_DURATION <later>|<within>")
rule("DELAY", "再过|过 HAN_DURATION <later>?")
rule("DELAY", "再等|等 HAN_DURATION <later>")
rule("DATE", "HAN_DURATION 前|之前|以前", lambda length: days.shifted(days.TODAY, length, -1))
rule("DATE", "NAMED_DAY 的? 前 HAN_DURATION", lambda day, length: days.shifted(day, length, -1))
rule("DATE", "NAMED_DAY 的? 后|之后 HAN_DURATION", days.shifted)
rule(
    "SURE",
    "NUMBER 个? 工作日 <later>|<within>",
    lambda number: When(statutory_days=number) if 0 < number <= 365 else None,
)
rule("SURE", "下个|下一个 工作日", lambda: When(statutory_days=1))
rule("LIKELY", "现在|而家|此刻|即刻|立刻|立即 就? ><end>|<action>", lambda: When(delay=Duration()))
plain("超过|不过|经过|通过|度过|错过|去过|第|最后|前|近|每 HAN_DURATION")
plain("HAN_DURATION 内容|内部|内存|后台|后端|后勤")
plain("HAN_ONES HAN_ONES HAN_UNIT <later>|<within>")
plain("过 两天")

# Days counted from today

words(
    "DATE",
    {
        "今天 今日 今儿 今儿个 本日": days.TODAY,
        "明天 明日 明儿 明儿个 听日": days.from_today(1),
        "后天 后日": days.from_today(2),
        "大后天 大后日": days.from_today(3),
        "大大后天": days.from_today(4),
        "昨天 昨日": days.from_today(-1),
        "前天 前日": days.from_today(-2),
        "大前天": days.from_today(-3),
    },
)
rule("DATE", "AHEAD 的? 今天")
rule(
    "DATE",
    "YEARS_AHEAD 的? 今天|今日",
    lambda years: days.shifted(days.TODAY, Unit.YEAR.length, years),
)
rule(
    "DATE",
    "STEPS 月 的? 今天|今日",
    lambda months: days.shifted(days.TODAY, Unit.MONTH.length, months),
)
rule("SURE", "明天 的? 这个时候|这时候", lambda: When(delay=Unit.DAY.length))
# The day after a day that the line does not name.
rule("DATE", "次日|翌日|第二天 >HAN_PERIOD|ONE_TIME", days.impossible)
plain("然后|以后|之后|最后|饭后|前后|先后|今后|如今|至今 天|日")
plain("小明|聪明|文明|昆明|照明|透明")
plain("说明|注明|写明|标明|证明 日期|天数|天气")
plain("今日头条|今日说法|明日方舟|明日之后|明日之子|后天性|明后天|明后两天|今明两天")

# Years, months and weeks

words("STEPS", {"这 本 今 这一 这个": 0, "下 下个 下一 下一个": 1, "上 上个 上一 上一个": -1})
words("STEPS", {"下下 下下个": 2, "上上 上上个": -2, "下下下": 3})
words("YEARS_AHEAD", {"今年 本年": 0, "明年 来年 下一年": 1, "后年": 2, "大后年": 3})
words("YEARS_AHEAD", {"去年": -1, "前年": -2})
rule("NAMED_YEAR", "YEARS_AHEAD 的?", lambda offset: Year(offset, relative=True))
rule("NAMED_YEAR", "YEAR|HAN_YEAR 年 的?")
rule("NAMED_YEAR", "TWO_DIGITS 年", figures.full_year)
rule("NAMED_YEAR", "HAN_DIGIT HAN_DIGIT 年", lambda tens, ones: figures.full_year(tens * 10 + ones))

rule("MONTH_NUMBER", "NUMBER 月|月份", lambda number: number if number <= 19 else None)
rule("MONTH_NUMBER", "元月", lambda: 1)
rule("HAN_MONTH", "NAMED_YEAR? MONTH_NUMBER", lambda year, month: days.named_month(month, year))
rule("HAN_MONTH", "STEPS 月", days.month)
rule("HAN_MONTH", "当月", lambda: days.month(0))
rule("HAN_MONTH", "公历|阳历 HAN_MONTH")
rule("HAN_STRETCH", "HAN_MONTH")
rule("HAN_STRETCH", "NAMED_YEAR", days.whole_year)
rule("HAN_STRETCH", "STEPS 季度|季", days.quarter)
rule(
    "HAN_STRETCH",
    "NAMED_YEAR? 第? NUMBER 季度",
    lambda year, nth: days.months(3 * nth - 2, 3 * nth, year) if 1 <= nth <= 4 else None,
)
rule("WEEKS_AHEAD", "STEPS <week>")

# A place counted from either end: -1 is the last.
rule("HAN_PLACE", "第 NUMBER")
rule("HAN_PLACE", "倒数第 NUMBER", lambda nth: -nth)
words("HAN_PLACE", {"最后 最后一 最后1": -1, "首 头一": 1})

# Weekdays. After 周, 一 may begin another word, and a number may be counting something.

kind(
    "<not-weekday>",
    "一共 一直 一些 一般 一样 一块 一定要 一定得 天气 天天 日常 日程 日志 日记 日报",
)
rule("<not-weekday>", "一起 !床|每|,|开始|飞")
rule("<not-weekday>", "NUMBER 次|遍|趟|篇|小时|分钟|公里|岁|个小时")
rule("<not-weekday>", "一本 !地|人|周|月")
rule("<not-weekday>", "DIGITS <counter>|点|月|:")
rule("WEEKDAY_TAIL", "HAN_WEEKDAY|WEEKDAY_FIGURE")
rule("ZH_WEEKDAY", "<week> !<not-weekday> WEEKDAY_TAIL")
rule("ZH_WEEKDAY", "<week> HAN_WEEKDAY >起")
rule("DATE", "ZH_WEEKDAY", days.weekday)
rule("DATE", "WEEKS_AHEAD !<not-weekday> WEEKDAY_TAIL", _weekday_of_week)
rule("DATE", "WEEKS_AHEAD 的? ZH_WEEKDAY|WEEKDAY", _weekday_of_week)
rule("DATE", "AHEAD 的? ZH_WEEKDAY", days.weekday_near)
rule("DATE", "DATE ( ZH_WEEKDAY )")
rule("DATE", "SLASHED_DAY|DASHED_DAY|DOTTED_DAY >ZH_WEEKDAY|HAN_PERIOD|HAN_CLOCK")
rule("DATE", "HAN_STRETCH 的? HAN_PLACE 个? ZH_WEEKDAY", days.nth_weekday)
rule(
    "DATE",
    "HAN_MONTH 的? HAN_PLACE 个? <week> 的? ZH_WEEKDAY",
    lambda month, nth, number: days.weekday_of(days.week_of(month, nth), number),
)
rule("DATE", "NAMED_YEAR 第 NUMBER 周 的? ZH_WEEKDAY", days.in_numbered_week)
rule(
    "DATE",
    "HAN_MONTH 的? HAN_PLACE 个? 周末",
    lambda month, nth: days.nth_weekday(month, nth, SATURDAY),
)
rule("DATE", "周末|周六日|这周末|本周末|这个周末", lambda: days.in_week(0, SATURDAY))
rule("DATE", "WEEKS_AHEAD 末|周末|的周末", lambda offset: days.in_week(offset, SATURDAY))
rule("DATE", "WEEKS_AHEAD <within>", lambda offset: days.in_week(offset, SUNDAY))
rule(
    "LIKELY",
    "WEEKS_AHEAD 初? !报|期|计划|总结|工作",
    lambda n: When(days.in_week(n, 0 if n else SUNDAY)),
)
# 周 is also a surname, and these end given names.
plain(
    "周 HAN_WEEKDAY 鸣|帆|凡|围|航|诺|峰|涵|博|宇|伟|磊|婷|娜|豪|杰|轩|琪|辰|妹|姐|哥|叔|爷|福|刊"
)
plain("给|联系|找|问|告诉|通知|感谢 周 HAN_WEEKDAY !<close>|的")
plain("黑色 ZH_WEEKDAY")
plain("ZH_WEEKDAY 或|或者 ZH_WEEKDAY")
# In these, 上 and 下 end the word before.
plain("一下|线下|私下|楼下|手下|记下|写下|留下|晚上|早上|马上|线上|网上|加上|带上")

# Days of a month

kind(
    "<numbered-thing>",
    "楼 线 门 口 馆 厅 房 室 床 桌 位 院 店 库 柜 机 车 台 窗 电池 文 诊室 球 码 选手 员工"
    " 病 会议室 教 航站楼 站台 出口 登机口 考场 仓库 地铁 公路 字 色 风球 包间 螺丝 停车 宿舍"
    " 包厢 游",
)
rule("DAY_COUNT", "NUMBER", lambda number: number if number <= 39 else None)
rule("DAY_OF_MONTH", "DAY_COUNT 日")
rule("DAY_OF_MONTH", "DAY_COUNT 号 !<numbered-thing>")
rule("DATE", "HAN_MONTH 的? DAY_COUNT 日|号", days.day_of)
rule("DATE", "HAN_MONTH DAY_COUNT !<counter>|HAN_ONES|点|起|定|下|些|直|周|年|季度", days.day_of)
rule(
    "DATE",
    "NAMED_YEAR SLASHED_DAY|DOTTED_DAY|DASHED_DAY",
    lambda year, day: days.in_year(day, year),
)
rule("DATE", "SLASHED_DAY|DOTTED_DAY|DASHED_DAY 日|号 !<numbered-thing>")
rule("DATE", "HAN_STRETCH 的? HAN_PLACE 天|日", days.day_of)
rule("DATE", "DAY_OF_MONTH >HAN_PERIOD|<action>|前|之前|以前", days.monthday)
rule(
    "DATE", "DIGITS 号 ><close>|<han-through>", lambda day: None if day > 39 else days.monthday(day)
)
rule("LIKELY", "DAY_OF_MONTH !三餐|NUMBER|均|线", lambda day: When(days.monthday(day)))
rule("POSSIBLE", "DAY_OF_MONTH", lambda day: When(days.monthday(day)))
plain("NUMBER 号|日")
kind("<address>", "路 街 弄 巷 道 村 胡同 小区 花园 苑 大厦 公寓 栋 幢 单元")
plain("<address>|第|买|穿|选|编|排|挂|坐|叫|房间|门牌|座位|球衣 NUMBER 号|日")

words("MONTH_PART", {"初": 1, "中 中旬": 15, "底 末 尾": -1})
rule("DATE", "HAN_MONTH 月? MONTH_PART !NUMBER|午|心|国|文|考|期|级|稿", days.day_of)
rule("DATE", "HAN_MONTH 月? 底|末 >NUMBER", lambda month: days.day_of(month, -1))
rule("DATE", "月 MONTH_PART !NUMBER|午|心|国|文|考|期|级|稿", days.monthday)
rule("DATE", "月底|月末", lambda: days.monthday(-1))
rule("DATE", "HAN_STRETCH 年? 底|末|内|之内", lambda stretch: days.day_of(stretch, -1))
rule("DATE", "HAN_STRETCH 年? 初 !NUMBER", lambda stretch: days.day_of(stretch, 1))
rule("DATE", "年底|年末", lambda: days.on(12, 31))
rule("DATE", "季度末|季末|季度底", lambda: days.day_of(days.quarter(0), -1))
rule("LIKELY", "下个月|下月 !的", lambda: When(days.day_of(days.month(1), 1)))
rule(
    "LIKELY", "STEPS 月 ><action>|<end>", lambda n: When(days.day_of(days.month(n), 1 if n else -1))
)

# A run of days is due on its first.

rule("DATE", "HAN_MONTH NUMBER_RANGE 日|号", lambda month, ends: days.run_in(month, *ends))
rule("DATE", "HAN_MONTH DAY_COUNT 日|号? <han-through> DAY_COUNT 日|号", days.run_in)
rule("SURE", "从? DATE <han-through> DATE", _range)

# The lunar calendar and holidays

words("DATE", {"八月十五": _lunar(None, False, 8, 15)})  # without 号, the festival
kind("<lunar>", "农历 阴历 旧历")
words("LEAP", {"闰": True})
rule("LUNAR_MONTH_NUMBER", "MONTH_NUMBER|LUNAR_MONTH_NAME")
rule("LUNAR_DAY", "初 HAN_ONES|DIGITS", lambda number: number if 1 <= number <= 10 else None)
rule("LUNAR_DAY", "初十", lambda: 10)
rule("LUNAR_DAY", "廿 HAN_ONES", lambda ones: 20 + ones)
rule("ANY_LUNAR_DAY", "LUNAR_DAY|DAY_COUNT 日|号?")
rule("DATE", "NAMED_YEAR? <lunar> LEAP? LUNAR_MONTH_NUMBER ANY_LUNAR_DAY", _lunar)
rule("DATE", "<lunar> NAMED_YEAR LEAP? LUNAR_MONTH_NUMBER ANY_LUNAR_DAY", _lunar)
rule("DATE", "NAMED_YEAR? LEAP? LUNAR_MONTH_NAME ANY_LUNAR_DAY", _lunar)
rule("DATE", "NAMED_YEAR? LEAP? MONTH_NUMBER LUNAR_DAY !<counter>|点", _lunar)
rule("DATE", "NAMED_YEAR? 大年 LUNAR_DAY", lambda year, day: _lunar(year, False, 1, day))
rule("DATE", "<lunar> ANY_LUNAR_DAY !月", feasts.lunar_monthday)

rule(
    "HAN_HOLIDAY",
    "NAMED_YEAR? <lunar>? HAN_FEAST 当天|那天?",
    lambda year, feast: feasts.day(feast, year),
)
rule("DATE", "HAN_HOLIDAY ><action>|<close>")
rule("POSSIBLE", "HAN_HOLIDAY", on_day)
rule("LIKELY", "HAN_HOLIDAY !<holiday-thing>", on_day)
rule("NAMED_DAY", "DATE|HAN_HOLIDAY")
kind(
    "<holiday-thing>",
    "礼 晚会 假期 放假 活动 树 老人 广场 路 快乐 贺卡 装饰 上河图 档 值班 期间 后 过后",
)
plain("准备|筹备|策划|庆祝|迎接|关于|王|李|张|刘|陈 HAN_HOLIDAY")

# The words that attach a day or a time

kind("<han-by>", "之前 以前 为止 截止 前截止 的时候 左右 那天 当天")
rule("<han-by>", "前 !往|台|端|去|来|门|面|排|辈|任|夕")
kind("<han-at>", "在 于 截止 截止到 截至 截止于 最晚 最迟 不晚于 赶在")
rule("SURE", "<han-at> :? SURE|LIKELY")
rule("SURE", "SURE|LIKELY <han-by>")
rule("SURE", "DATE 之内|以内|之后|以后", on_day)
rule("SURE", "DATE 内 !容|部|存|科", on_day)
rule("SURE", "DOTTED_DAY|DASHED_DAY <han-by>", on_day)
rule("SURE", "SURE 的 !时候 ><letter>", lambda when: when if when.clocks or when.repeat else None)
plain("现在|正在|关于|对于|由于|属于|至于")

# A day before 的 describes what follows it: 买明天的火车票.
kind("<takes-object>", "准备 整理 总结 订 预订 取消 核对 一下")
plain("<takes-object> DATE ><letter> !<action>|<close>|的|晚|早")
plain("DATE 的 !SURE|LIKELY|POSSIBLE|DETAIL|时候")

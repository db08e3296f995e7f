"""Chinese words: numerals, the calendar's names, and kinds of neighbouring word."""

from ... import feasts
from ...days import Year
from ...grammar import Grammar
from ...meaning import Period, Unit

# Each traditional form that the rules need, followed by its simplified one.
_TRADITIONAL = (
    "週周 點点 時时 鐘钟 鍾钟 後后 號号 個个 兩两 禮礼 這这 來来 間间 從从 開开 結结 為为 農农"
    " 曆历 歷历 陰阴 舊旧 陽阳 臘腊 閏闰 節节 聖圣 誕诞 國国 慶庆 勞劳 動动 兒儿 婦妇 親亲 師师"
    " 萬万 雙双 緊紧 優优 級级 記记 請请 幫帮 別别 設设 鬧闹 務务 鈴铃 過过 內内 裡里 裏里 約约"
    " 於于 數数 當当 現现 馬马 鐵铁 樓楼 線线 門门 廳厅 館馆 電电 車车 會会 議议 見见 問问 題题"
    " 聯联 繫系 絡络 係系 給给 買买 發发 辦办 還还 續续 複复 復复 連连 計计 頭头 條条 報报 氣气"
    " 說说 證证 總总 寫写 講讲 補补 訂订 繳缴 飯饭 遊游 場场 廣广 單单 檯台 臺台 況况 預预 處处"
    " 黃黄 離离 聽听 晝昼 驚惊 蟄蛰 龍龙 樹树 軍军 黨党 習习 學学 課课 覺觉 麼么 們们 媽妈"
    " 負负 責责 準准 備备 須须 業业 鄰邻"
)

grammar = Grammar(variants={pair[0]: pair[1] for pair in _TRADITIONAL.split()})
rule, words, kind = grammar.rule, grammar.words, grammar.kind


def _numbered(characters: str, first: int) -> dict[str, int]:
    return {character: first + index for index, character in enumerate(characters)}


def _year(*digits: int) -> Year:
    return Year(int("".join(map(str, digits))))


# Numerals

words("HAN_ONES", _numbered("一二三四五六七八九", 1))
words("HAN_TENS", {"十": 10, "廿": 20, "卅": 30})
rule("HAN_TENS", "HAN_ONES 十", lambda ones: ones * 10)
rule("HAN_PAST_NINE", "HAN_TENS HAN_ONES?", lambda tens, ones: tens + (ones or 0))
words("HAN_NUMBER", {"两": 2, "零 〇": 0})
rule("HAN_NUMBER", "HAN_ONES|HAN_PAST_NINE")
rule("HUNDREDS", "HAN_ONES 百", lambda ones: ones * 100)
words("HUNDREDS", {"两百": 200})
rule("HAN_NUMBER", "HUNDREDS HAN_PAST_NINE?", lambda hundreds, rest: hundreds + (rest or 0))
rule("HAN_NUMBER", "HUNDREDS 零 HAN_ONES", lambda hundreds, ones: hundreds + ones)
rule("NUMBER", "HAN_NUMBER")
words("HAN_DIGIT", _numbered("零一二三四五六七八九", 0) | {"〇 ○": 0})
rule("HAN_YEAR", "HAN_DIGIT HAN_DIGIT HAN_DIGIT HAN_DIGIT", _year)

# The calendar

kind("<week>", "周 星期 礼拜")
words("HAN_WEEKDAY", _numbered("一二三四五六", 0) | {"日 天 七": 6})
words("WEEKDAY_FIGURE", _numbered("1234567", 0))

words(
    "HAN_UNIT",
    {
        "秒 秒钟": Unit.SECOND,
        "分钟": Unit.MINUTE,
        "小时 个小时 钟头 个钟头 个钟": Unit.HOUR,
        "天 日": Unit.DAY,
        "周 星期 个星期 礼拜 个礼拜": Unit.WEEK,
        "个月": Unit.MONTH,
        "季度 个季度": Unit.QUARTER,
        "年": Unit.YEAR,
    },
)

words(
    "HAN_PERIOD",
    {
        "凌晨 黎明": Period.SMALL_HOURS,
        "早上 早晨 上午 清晨 清早 一早 一大早 早间 朝早 上昼": Period.MORNING,
        "中午 午间": Period.NOON,
        "下午 午后 下昼 晏昼": Period.AFTERNOON,
        "晚上 傍晚 晚间 黄昏": Period.EVENING,
        "夜里 夜间 夜晚 深夜 半夜 午夜": Period.NIGHT,
    },
)
words("SHORT_PERIOD", {"早 晨": Period.MORNING, "晚": Period.EVENING, "夜": Period.NIGHT})

words("LUNAR_MONTH_NAME", {"正月": 1, "冬月": 11, "腊月": 12})
words(
    "HAN_FEAST",
    {
        "元旦": feasts.fixed(1, 1),
        "情人节": feasts.fixed(2, 14),
        "妇女节 三八节 三八妇女节": feasts.fixed(3, 8),
        "植树节": feasts.fixed(3, 12),
        "愚人节": feasts.fixed(4, 1),
        "劳动节 五一 五一劳动节": feasts.fixed(5, 1),
        "青年节 五四青年节": feasts.fixed(5, 4),
        "儿童节 六一 六一儿童节": feasts.fixed(6, 1),
        "建党节": feasts.fixed(7, 1),
        "建军节": feasts.fixed(8, 1),
        "教师节": feasts.fixed(9, 10),
        "国庆 十一国庆": feasts.fixed(10, 1),
        "万圣节": feasts.fixed(10, 31),
        "双十一 双11 光棍节": feasts.fixed(11, 11),
        "双十二 双12": feasts.fixed(12, 12),
        "平安夜": feasts.fixed(12, 24),
        "圣诞": feasts.fixed(12, 25),
        "母亲节": feasts.nth_weekday(5, 2, 6),
        "父亲节": feasts.nth_weekday(6, 3, 6),
        "感恩节": feasts.nth_weekday(11, 4, 3),
        "复活节": feasts.EASTER,
        "春节 农历新年": feasts.lunar(1, 1),
        "元宵节": feasts.lunar(1, 15),
        "龙抬头": feasts.lunar(2, 2),
        "端午": feasts.lunar(5, 5),
        "七夕": feasts.lunar(7, 7),
        "中元节": feasts.lunar(7, 15),
        "中秋": feasts.lunar(8, 15),
        "重阳": feasts.lunar(9, 9),
        "腊八节": feasts.lunar(12, 8),
        "除夕 除夕夜 大年三十 年三十 大年夜": feasts.lunar(12, -1),
    },
)
_SOLAR_TERMS = "立春 惊蛰 春分 清明 立夏 夏至 立秋 秋分 立冬 冬至"
words("HAN_FEAST", {name: feasts.solar_term(name) for name in _SOLAR_TERMS.split()})
rule("HAN_FEAST", "HAN_FEAST 节")

# Neighbours

kind("<han-and>", "和 、 , 及 与 跟 以及 还有 /")
kind("<han-through>", "到 至 - ~")
kind("<joiner>", "的")
kind("<close>", "的时候 前 之前 以前 左右")
# Words that usually begin what is to be done, so that a number before them is a day or an hour.
kind(
    "<action>",
    "去 要 开 交 给 到 在 和 跟 把 打 发 买 还 做 吃 接 送 取 看 回 上 下 出 起 睡 来 见 约 找 写"
    " 办 考 订 缴 付 提 叫 记得 参加 完成 准备 面试 集合 截止 有 我 你 请 体检 复查 聚 飞 走 是",
)
kind("<quantity>", "斤 公斤 克 米 公里 倍 万 亿 度 升 元 折 寸 英寸 吨 % 个百分点")
# Things that are counted or measured.
kind(
    "<counter>",
    "个 位 名 次 遍 趟 件 份 张 本 条 只 块 元 毛 斤 公斤 克 米 公里 倍 岁 人 楼 层 号 页 章 篇"
    " 杯 瓶 盒 包 片 粒 颗 折 万 千 百 亿 度 升 小时 分钟 天 路 班 室 %",
)

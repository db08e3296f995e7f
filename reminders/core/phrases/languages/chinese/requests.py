"""Chinese words about a to-do: lead-ins, reminder leads and priorities."""

from ...grammar import Grammar
from ..shared import listing, nag_gap

grammar = Grammar()
rule, words, kind, plain = grammar.rule, grammar.words, grammar.kind, grammar.plain

# Lead-ins. An ASK goes wherever it is beside the date, an OPENER only before the title.

kind("<relative>", "们 妈 爸 爷 奶 哥 姐 弟 妹 老婆 老公 儿子 女儿 家 的")
rule("<han-remind>", "提醒|叫|通知|喊 我 !<relative>")
rule("<han-remind>", "提醒一下我|提醒我一下|提醒下我|叫我一下")
rule("ASK", "请|麻烦|请你|麻烦你? 记得|到时|到时候? <han-remind>")
rule("ASK", ", 提醒|提醒一下 ><end>")
rule("SURE", "SURE 提醒|提醒一下 ><end>|<action> !我|你|下")
kind("OPENER", "记得 记得要 别忘了 别忘记 不要忘了 不要忘记 千万别忘了 提醒我要 待办: 提醒: 备忘:")
rule("OPENER", "帮我 !<relative>")
rule("OPENER", "帮我? 记一下|记下|记个待办|添加待办|加个待办")
rule("OPENER", "帮我? 设置|设|定|添加|创建|加 一个|个? 提醒 !事项")
# 请 is also "to invite" and "to ask for": 请客, 请假, 请老王吃饭.
rule("OPENER", "请|麻烦 >OPENER|SURE|LIKELY|<action>|务必|尽快|及时|按时 !我|你")

kind("<at-dawn>", "起床 叫醒 早起 早饭 早餐 晨跑 日出")

# Leads

rule("HAN_LEADS", "HAN_DURATION", lambda length: (length.minutes,))
rule(
    "HAN_LEADS",
    "HAN_DURATION <han-and> 提前? HAN_LEADS",
    lambda length, rest: listing(length.minutes, rest),
)
kind("<alert>", "提醒 通知 提醒一下 提醒我一下")
rule("LEAD", "并|请|记得|要? 提前|提早 HAN_LEADS 各|再? <han-remind>|<alert> !<letter>")
rule("LEAD", "并|请|记得|要? 提前|提早 HAN_LEADS 各|再? <han-remind>|提醒")
rule("LEAD", "前一天 <han-remind>|提醒", lambda: (24 * 60,))
rule("BARE_LEAD", "提前 HAN_LEADS ><end>|<stop>")
plain("提前|提早 HAN_DURATION")

# Nagging. 催 alone, or 催我妈, is something to do.

rule("HAN_NAG_GAP", "每|每隔|每过|隔 HAN_DURATION", lambda length: nag_gap(length.minutes))
words("HAN_NAG_GAP", {"每分钟": 1, "每小时 每个小时": 60})
kind("<han-nag>", "催我 催促我 催我一次 催我一下 催我一遍 催一下我 催催我")
rule("HAN_UNTIL_DONE", ",? 直到 我? 完成|做完 为止?")
rule("NAG", "并|请? HAN_NAG_GAP 就|再? <han-nag> HAN_UNTIL_DONE? !<relative>")
rule("NAG", "并|请? HAN_NAG_GAP 催一次|催一下|催促一次 ><end>|<stop>")
rule("NAG", "并|请? HAN_NAG_GAP <han-remind>|提醒 一次? HAN_UNTIL_DONE")

# Priorities

words("HAN_LEVEL", {"最高 紧急": 9, "高": 7, "中 中等 普通": 5, "低 最低": 3})
rule("PRIORITY", "HAN_LEVEL 优先级")
rule("PRIORITY", "优先级 :|为|是? HAN_LEVEL")
rule("PRIORITY", "! ><glued> HAN_LEVEL")
rule("LIKELY_PRIORITY", "很|非常|特别|十分? 紧急|加急|特急|十万火急", lambda: 9)
rule("LIKELY_PRIORITY", "很急|急 ><end>|<stop>", lambda: 9)
rule("LIKELY_PRIORITY", "很|非常? 重要 ><end>|<stop>", lambda: 7)
rule("LIKELY_PRIORITY", "不急|不紧急|不着急 ><end>|<stop>", lambda: 3)
plain("紧急 联系|联络|出口|通道|预案|情况|制动|按钮|电话|救援|避险|疏散|状态|备用|事件|会议")
plain("紧急 呼叫|避孕|程度|的")
plain("加急 费|件|单|的")
plain("着急|应急|救急|心急|不重要|最重要|别急|太急")

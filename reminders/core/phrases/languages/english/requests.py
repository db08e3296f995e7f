"""English words about a to-do: lead-ins, reminder leads and priorities."""

from ...grammar import Grammar
from ..shared import listing, nag_gap

grammar = Grammar()
rule, words, kind, plain = grammar.rule, grammar.words, grammar.kind, grammar.plain

# Lead-ins. An ASK goes wherever it is beside the date, an OPENER only before the title,
# and a LINK only after one of those.

kind("<please>", "please pls plz kindly")
kind("<remind>", "remind_me alert_me notify_me ping_me warn_me")
rule("ASK", "and|can_you|could_you? <please>? <remind>")
rule("ASK", "<please> ><end>|.|!")
rule("OPENER", "<please>")
rule("OPENER", "can|could|will|would you ><remind>|<please>")
rule("OPENER", "set|add|create|make a|an? reminder|to-do|todo|task to|for|about|:")
rule("OPENER", "set|add|create a? reminder >SURE")
rule("OPENER", "reminder|todo|to-do|to_do|task :")
rule("OPENER", "reminder|remember|don't_forget|dont_forget|do_not_forget|make_sure|be_sure to")
rule("OPENER", "don't_forget|dont_forget|do_not_forget|remember >SURE")
rule("OPENER", "i? need|have|got to")
rule("OPENER", "i must|should|gotta")
kind("LINK", "to about that of")

# Things done at dawn, beside which "at 6" is not the afternoon.
kind("<at-dawn>", "wake wakeup get_up breakfast sunrise")

# Leads

kind("<before>", "before earlier early prior ahead beforehand in_advance ahead_of_time before_it")
rule("ONE_LEAD", "LENGTH", lambda length: length.minutes)
rule("ONE_LEAD", "LENGTH LENGTH", lambda first, second: first.plus(second).minutes)
words("ONE_LEAD", {"the_day": 24 * 60, "the_week": 7 * 24 * 60})
rule("LEADS", "ONE_LEAD <before> ><close> !HOLIDAY", listing)
rule("LEADS", "ONE_LEAD <before>? <and> again? LEADS", listing)
rule("LEAD", "and? <please>? <remind>|remind|alert|reminder|notify|with_a_reminder :? LEADS")
rule("LEAD", "with a|an? ONE_LEAD reminder|lead|warning|notice|alert|heads-up|'_notice", listing)
rule("LEAD", "<please>? <remind> ONE_LEAD before !HOLIDAY", listing)
rule("BARE_LEAD", "LEADS")
rule("BARE_LEAD", "ONE_LEAD reminder|warning", listing)

# Nagging. Once a day or less often is a repeat.

kind("<nag>", "nag nag_me bug_me pester_me keep_nagging keep_nagging_me keep_reminding_me")
kind("<until-done>", "done it's_done its_done it_is_done i_do_it i'm_done i_finish finished")
rule("NAG_GAP", "every|each LENGTH", lambda length: nag_gap(length.minutes))
words(
    "NAG_GAP",
    {"every_minute each_minute": 1, "every_half_hour": 30, "every_hour each_hour hourly": 60},
)
rule("UNTIL_DONE", "until|till <until-done>")
rule("NAG", "and? <please>? <nag> NAG_GAP UNTIL_DONE?")
rule("NAG", "and? <please>? <remind> NAG_GAP UNTIL_DONE")

# Priorities

words(
    "LEVEL", {"urgent top highest critical": 9, "high": 7, "medium med normal": 5, "low lowest": 3}
)
words("NUMBERED_LEVEL", {"1": 9, "2": 7, "3": 5, "4": 3})
rule("PRIORITY", "with? LEVEL -? priority|prio|pri ><close>")
rule("PRIORITY", "priority|prio :|=? LEVEL|NUMBERED_LEVEL ><close>")
rule("PRIORITY", "! ><glued> LEVEL|NUMBERED_LEVEL")
rule("LIKELY_PRIORITY", "LEVEL -? priority|prio")
rule("LIKELY_PRIORITY", "it's|its|this_is? very|super? urgent|urgently|asap", lambda: 9)
rule("LIKELY_PRIORITY", "very? important >:|!|-", lambda: 7)
rule("LIKELY_PRIORITY", ",|-|( very? important ><end>|<stop>", lambda: 7)
rule("LIKELY_PRIORITY", "not_urgent|non-urgent|no_rush ><close>", lambda: 3)
plain("urgent care|cares|treatment|fury")
plain("is|are|as|if|not|how|what's|anything|something|nothing|most|less|marked urgent")

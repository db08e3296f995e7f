"""Rules that hold in every language: figures, signs, and how categories become phrases.

A language fills these categories, and gets the rules below for nothing:

    NUMBER    a whole number               UNIT      a Unit of time
    DATE      a Day that is surely one     DURATION  a Duration
    CLOCK     a Clock that is surely one   REPEAT    a Repeat that surely recurs
    DELAY     a Duration from now          SELECTS   a Repeat that only narrows or ends one

It also makes phrases of its own, in the categories that `selection` lists.
"""

from reminders.core.moments import MINUTES_A_DAY

from .. import days, figures
from ..grammar import Grammar
from ..meaning import Clock, Day, Duration, Period, Repeat, Skipped, When, between

grammar = Grammar()
rule, kind = grammar.rule, grammar.kind


def on_day(day: Day) -> When:
    return When(day)


def at_clock(clock: Clock) -> When:
    return When(clocks=(clock,))


def in_period(period: Period) -> When:
    return When(period=period)


def repeating(repeat: Repeat | None) -> When | None:
    return When(repeat=repeat) if repeat else None


def skipping(skipped: Skipped) -> When:
    return When(skipped=skipped)


def delayed(delay: Duration) -> When:
    return When(delay=delay) if delay.seconds else When(days.shifted(days.TODAY, delay))


def listing(item: object, rest: tuple[object, ...] | None = None) -> tuple[object, ...]:
    return (item, *(rest or ()))


def chained(first: tuple[object, ...], rest: tuple[object, ...]) -> tuple[object, ...]:
    return first + rest


# Punctuation

kind("<stop>", ", . ; ! ? : ) ] ( - ~ 。 、 】 / &")
kind("<joiner>", ", -")
kind("<dash>", "- ~")

# Numbers

rule("NUMBER", "DIGITS")
rule("AMOUNT", "NUMBER")
rule("HOUR", "NUMBER", figures.clock)
grammar.plain("$|€|£|¥|#|№|v <figure>")
kind("<measure>", "% ° + * × =")

# Days and times

rule("SURE", "DATE", on_day)
rule("SURE", "CLOCK", at_clock)
rule("SURE", "DELAY", delayed)
rule("SURE", "REPEAT", repeating)
rule("SURE", "CLOCK_RANGE")
rule("DETAIL", "SELECTS", repeating)

rule("LIKELY", "SLASHED_DAY !<measure>", on_day)
rule("LIKELY", "COLON_CLOCK !<measure>", at_clock)
rule("SURE", "COLON_CLOCK ><close>", at_clock)
rule("CLOCK_RANGE", "COLON_RANGE", lambda ends: between(*ends))
rule("DATE", "DASHED_DAY|DOTTED_DAY >COLON_CLOCK|CLOCK|PERIOD")
rule("SURE", "DATE|SLASHED_DAY <no-such-time>", lambda _: When(days.impossible()))

rule(
    "SURE",
    "DATE COLON_CLOCK YEAR ><close>",
    lambda day, at, year: When(days.in_year(day, year), (at,)),
)
rule("POSSIBLE", "PACKED_DAY", on_day)
rule(
    "DATE",
    "YEAR TWO_DIGITS TWO_DIGITS ><close>",
    lambda year, month, day: days.on(month, day, year),
)
rule("DATE", "YEAR -|/|. DIGITS -|/|. DIGITS", lambda year, month, day: days.on(month, day, year))

# 2027-01-31T14:00:00+08:00
rule("SURE", "DATE t COLON_CLOCK", lambda day, clock: When(day, (clock,)))
rule("SURE", "DATE t COLON_CLOCK OFFSET", lambda day, clock, zone: When(day, (clock,), zone=zone))
rule("SURE", "DATE t STAMP", lambda day, stamp: stamp._replace(day=day))
rule("OFFSET", "z", lambda: "UTC")
rule("OFFSET", "+ COLON_CLOCK", lambda offset: f"+{offset.hour:02}:{offset.minute:02}")

# What may follow a phrase that could be describing a noun: "the 3rd", but not "the 3rd floor".
rule("<close>", "<stop>|SURE|LIKELY|POSSIBLE|DETAIL|PRIORITY|LIKELY_PRIORITY|LEAD|BARE_LEAD|ASK")

# Priorities

grammar.words("PRIORITY", {"p0 p1 !p1": 9, "p2 !p2": 7, "p3 !p3": 5, "p4 !p4": 3})


def nag_gap(minutes: int) -> int | None:
    return minutes if 0 < minutes < MINUTES_A_DAY else None

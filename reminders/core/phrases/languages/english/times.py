"""English times of day: "3pm", "at 8 tonight", "half past six", "9am to 5pm"."""

from reminders.core.moments import MINUTES_A_DAY

from ... import days, figures
from ...grammar import Grammar
from ...meaning import Clock, Day, Period, When, between
from ..shared import at_clock, in_period, listing

grammar = Grammar()
rule, words, kind, plain = grammar.rule, grammar.words, grammar.kind, grammar.plain
plain_after = grammar.plain_after


def _with_meridiem(clock: Clock, half: int) -> Clock | None:
    if clock.hour > 12:
        return clock if half and clock.hour < 24 else None
    return Clock(clock.hour % 12 + half, clock.minute, settled=True)


def _range(ends: tuple[Clock, Clock], half: int) -> When | None:
    closing = _with_meridiem(ends[1], half)
    return between(ends[0], closing) if closing else None


def _on_day_at(day: Day, clock: Clock) -> When:
    return When(day, (clock,))


def _in_part_of(day: Day, period: Period) -> When:
    return When(day, period=period)


def _end_of(day: Day) -> When:
    return _on_day_at(day, Clock(23, 59, settled=True))


def _moved(clock: Clock, minutes: int) -> Clock | None:
    """A time so long before or after another, if that is on the same day."""
    same_day = 0 <= clock.hour * 60 + clock.minute + minutes < MINUTES_A_DAY
    return clock.plus(minutes) if same_day else None


def _past(minutes: int, hour: Clock) -> Clock:
    return hour.plus(minutes)


def _before(minutes: int, hour: Clock) -> Clock | None:
    return hour.plus(-minutes) if minutes < 60 else None


def _minutes(number: int) -> int | None:
    return number if number < 60 else None


def _on_the_dial(clock: Clock) -> Clock | None:
    return clock if 1 <= clock.hour <= 12 else None


def _sharing_meridiem(first: Clock, rest: tuple[Clock, ...]) -> tuple[Clock, ...]:
    """In "9 and 11am" the 9 is before the 11, and in "8 and 8" the second 8 is the evening's."""
    if rest[0].settled:
        return (*(between(first, rest[0]).clocks or ()), *rest)
    if (first.by_day().hour, first.minute) >= (rest[0].by_day().hour, rest[0].minute):
        return (first, rest[0].during(Period.AFTERNOON), *rest[1:])
    return (first, *rest)


# DIAL is anything that a clock can show. It is a time only with a word that says so.

words("MERIDIEM", {"am a.m a.m. a_m": 0, "pm p.m p.m. p_m": 12})
words("MERIDIEM_LETTER", {"a": 0, "p": 12})
words("NAMED_CLOCK", {"noon midday mid-day mid_day noonish 12:00_noon": Clock(12, 0, True)})
words("NAMED_CLOCK", {"midnight mid-night mid_night 12:00_midnight": Clock(24, 0, True)})
words("PART_OF_HOUR", {"half": 30, "quarter a_quarter": 15})
rule("PART_OF_HOUR", "NUMBER minutes|minute|mins|min?", _minutes)
rule("SPELT_MINUTES", "SPELT", lambda number: number if 10 <= number < 60 else None)
rule("SPELT_MINUTES", "oh|o ONES")
rule("DIAL", "HOUR|COLON_CLOCK|DOTTED_CLOCK|SPOKEN_CLOCK")
rule("SPOKEN_CLOCK", "HOUR SPELT_MINUTES minutes?", Clock.plus)
rule("SPOKEN_CLOCK", "SPELT - SPELT_MINUTES", figures.clock)
rule("SPOKEN_CLOCK", "half HOUR", lambda hour: hour.plus(30))
rule("SPOKEN_CLOCK", "PART_OF_HOUR past|after HOUR", _past)
rule("SPOKEN_CLOCK", "a? quarter to|till|of HOUR", lambda hour: hour.plus(-15))
rule(
    "SPOKEN_CLOCK",
    "SPELT to HOUR",
    lambda n, hour: hour.plus(-n) if n in (5, 10, 20, 25) and hour.hour <= 12 else None,
)
rule("SPOKEN_CLOCK", "NUMBER minutes|mins to|till HOUR", _before)

kind("o'clock", "o'clock oclock o_clock 'o_clock o'_clock")
rule("CLOCK", "NAMED_CLOCK")
rule("CLOCK", "DIAL o'clock")
rule("CLOCK", "12|twelve o'clock? NAMED_CLOCK")
rule("CLOCK", "DIAL o'clock? MERIDIEM", _with_meridiem)
rule("CLOCK", "PACKED_CLOCK MERIDIEM", _with_meridiem)
rule("CLOCK", "COLON_CLOCK ><glued> MERIDIEM_LETTER", _with_meridiem)
rule("CLOCK", "PART_OF_HOUR past HOUR|NAMED_CLOCK ><close>", _past)
rule("CLOCK", "NUMBER minutes|mins to HOUR|NAMED_CLOCK ><close>", _before)
rule("CLOCK", "a? quarter to HOUR|NAMED_CLOCK ><close>", lambda hour: hour.plus(-15))
rule("CLOCK", "DIAL o'clock? IN_PERIOD", Clock.during)
rule("CLOCK", "IN_PERIOD at? DIAL ><close>", lambda period, clock: clock.during(period))
rule("CLOCK", "DURATION after CLOCK", lambda length, clock: _moved(clock, length.minutes))
rule("CLOCK", "DURATION before CLOCK", lambda length, clock: _moved(clock, -length.minutes))
rule("CLOCK", "HOUR|COLON_CLOCK -? ish")
rule("CLOCK", "CLOCK -? ish|sharp")
rule("CLOCK", "COLON_CLOCK h|hrs")

# A LOOSE_CLOCK is a time after "at", or beside a day.

rule("LOOSE_CLOCK", "HOUR|PACKED_CLOCK ><glued> MERIDIEM_LETTER", _with_meridiem)
rule("LOOSE_CLOCK", "SPOKEN_CLOCK p", lambda clock: _with_meridiem(clock, 12))
rule("LOOSE_CLOCK", "HOUR ><glued> h TWO_DIGITS", lambda hour, m: hour.plus(m) if m < 60 else None)
rule("LOOSE_CLOCK", "PACKED_CLOCK hrs|hours|h", lambda clock: clock._replace(settled=True))
rule("LOOSE_CLOCK", "COLON_CLOCK|DOTTED_CLOCK|SPOKEN_CLOCK")
rule("LOOSE_CLOCK", "HOUR", _on_the_dial)

# Times that describe something else: "the 7pm show".

plain("<determiner> CLOCK|COLON_CLOCK ><latin> !<close>")
plain("<figure> MERIDIEM")
plain("the COLON_CLOCK")
plain("high noon")
plain("midnight oil|mass|snack|snacks|blue|library")

# The words that attach a time

kind("<at>", "at @ at_about at_around at_approx at_exactly around about_at")
rule("SURE", "<at>|<by>|about|after|from|for|starting_at|until|till CLOCK|COLON_CLOCK", at_clock)
rule("SURE", "<at>|by|before|due_at LOOSE_CLOCK ><close> !of|<dash>", at_clock)
rule("SURE", "due_at CLOCK|COLON_CLOCK", at_clock)
rule("LIKELY", "at|@ LOOSE_CLOCK !<measure>|<street>", at_clock)
rule("POSSIBLE", "<at> HOUR|PACKED_CLOCK ><close>", at_clock)
rule("SURE", "at PACKED_CLOCK >NEAR_DAY|on", at_clock)
rule("POSSIBLE", "SPOKEN_CLOCK ><close>", at_clock)
rule("LIKELY", "at HOUR ><end>", at_clock)
rule("SURE", "NEAR_DAY|BARE_WEEKDAY DOTTED_CLOCK ><close>", _on_day_at)
rule("SURE", "NEAR_DAY|BARE_WEEKDAY LOOSE_CLOCK ><end>", _on_day_at)
rule(
    "SURE",
    "<at>|<by>? CLOCK|COLON_CLOCK ZONE",
    lambda clock, zone: When(clocks=(clock,), zone=zone),
)
kind("<street>", "st street road rd avenue ave lane")
kind("<takes-at>", "look looking looks priced valued set aim rated sell thermostat oven")
plain("<takes-at> at <figure> !MERIDIEM|o'clock")

# Figures that an earlier word shows to be amounts, prices, ratios or verses.

kind("<change>", "increase decrease reduce raise lower divide multiply extend boost shrink")
kind("<change>", "adjust bump shorten lengthen widen offset increment decrement")
plain_after("<change>", "by NUMBER|AMOUNT !MERIDIEM|o'clock")
kind("<turn>", "turn turned go goes went is are was were mark round scale cut trim")
plain_after("<turn>", "up|down by NUMBER|AMOUNT !MERIDIEM|o'clock")
plain("cut|trim by <figure> !MERIDIEM")
kind("<trade>", "sell price bid")
plain_after("<trade>", "at DOTTED_CLOCK !MERIDIEM")
kind("<ratio>", "ratio aspect dilute odds")
plain_after("<ratio>", "at|to? COLON_CLOCK !MERIDIEM")
# These books are also people, whose appointments fall on round minutes.
kind("<book>", "matthew mark luke john james peter timothy daniel samuel joshua ruth job acts")
kind("<study>", "read reread study memorise memorize recite verse bible sermon")
plain_after("<study>", "<book> COLON_CLOCK|COLON_RANGE !MERIDIEM")
rule("PLAIN", "<book> COLON_CLOCK !MERIDIEM", lambda clock: clock.minute % 5 or None)

# Several times, and ranges

rule("ONE_CLOCK", "CLOCK|DIAL")
rule(
    "CLOCK_LIST", "ONE_CLOCK <and> at? ONE_CLOCK ><close>", lambda a, b: _sharing_meridiem(a, (b,))
)
rule("CLOCK_LIST", "ONE_CLOCK <and> at? CLOCK_LIST", _sharing_meridiem)
rule(
    "SURE_CLOCKS",
    "CLOCK|COLON_CLOCK <and> at? CLOCK|COLON_CLOCK",
    lambda first, last: (first, last),
)
rule("SURE_CLOCKS", "CLOCK|COLON_CLOCK <and> at? SURE_CLOCKS", listing)
rule("SURE", "at? SURE_CLOCKS", lambda clocks: When(clocks=clocks))
rule("DETAIL", "at CLOCK_LIST", lambda clocks: When(clocks=clocks))

rule("CLOCK_RANGE", "CLOCK|COLON_CLOCK <through> CLOCK|COLON_CLOCK", between)
rule("CLOCK_RANGE", "HOUR <through> CLOCK", between)
rule("CLOCK_RANGE", "CLOCK <dash> DIAL", between)
rule("CLOCK_RANGE", "HOUR_RANGE|COLON_RANGE MERIDIEM", _range)
rule("CLOCK_RANGE", "between DIAL|CLOCK and CLOCK|COLON_CLOCK", between)
rule("CLOCK_RANGE", "between|from CLOCK|COLON_CLOCK and|to DIAL ><close>", between)
rule("SURE", "from|at|by|for CLOCK_RANGE")
rule("POSSIBLE", "from|between HOUR <through>|and HOUR ><close>", between)
rule("POSSIBLE", "from|at HOUR_RANGE ><close>", lambda ends: between(*ends))

# Parts of the day

rule("PERIOD", "early|late|mid|mid-? PERIOD_WORD")
rule("IN_PERIOD", "in|during the PERIOD")
rule("IN_PERIOD", "at night", lambda: Period.NIGHT)
rule("SURE", "IN_PERIOD ><close>", in_period)
rule("POSSIBLE", "IN_PERIOD", in_period)
# Before its day or time, a part of the day is usually a noun: "movie night Friday".
rule("POSSIBLE", "PERIOD ><end>", in_period)
rule("POSSIBLE", "PERIOD >COLON_CLOCK !CLOCK", in_period)
rule("SURE", "REPEAT PERIOD", lambda repeat, period: When(period=period, repeat=repeat))
rule("POSSIBLE", "first thing in_the_morning?", lambda: When(period=Period.MORNING))
rule("POSSIBLE", "at lunch ><close>", lambda: When(period=Period.NOON))
rule("LIKELY", "at lunchtime", lambda: When(period=Period.NOON))
rule("DAY_PART", "later? this PERIOD", lambda period: When(days.TODAY, period=period))
rule("DAY_PART", "later? tonight|tonite", lambda: When(days.TODAY, period=Period.NIGHT))
rule("DAY_PART", "last night", lambda: When(days.from_today(-1), period=Period.NIGHT))
rule("DAY_PART", "NEAR_DAY|BARE_WEEKDAY|DATE -? PERIOD", _in_part_of)
rule(
    "DAY_PART",
    "NEAR_DAY|BARE_WEEKDAY MERIDIEM ><close>",
    lambda day, half: When(day, period=Period.AFTERNOON if half else Period.MORNING),
)
rule("DAY_PART", "on BARE_WEEKDAY|DATE|MONTH_DAY PERIOD", _in_part_of)
rule("DAY_PART", "on? the? PERIOD of ANY_DAY", lambda period, day: When(day, period=period))
rule("DAY_PART", "the? end of the? day", lambda: _end_of(days.TODAY))
rule("DAY_PART", "the? end of? the_day|day? on? NEAR_DAY|BARE_WEEKDAY|DATE", _end_of)
rule("DAY_PART", "NEAR_DAY|BARE_WEEKDAY|DATE by|at? the? end of the? day", _end_of)
rule("SURE", "<by>|for|at? DAY_PART")
rule("POSSIBLE", "PERIOD HOUR ><end>", lambda period, clock: at_clock(clock.during(period)))
rule("SURE", "DAY_PART ,? DIAL ><close>", lambda when, clock: when._replace(clocks=(clock,)))
rule("SURE", "LOOSE_CLOCK ,? DAY_PART !<latin>", lambda clock, when: when._replace(clocks=(clock,)))
plain("good|<determiner> PERIOD_WORD")
plain("<determiner> WEEKDAY PERIOD_WORD")
plain("DAY_PART 's")

"""English repeats: "every other Tuesday", "monthly on the 15th", "daily until March"."""

from ... import days
from ...days import Stretch
from ...grammar import Grammar
from ...meaning import (
    WEEKEND,
    WORKWEEK,
    Period,
    Repeat,
    Skipped,
    Unit,
    When,
    both,
    daily_except,
    every,
    every_duration,
    recurring,
    run_of,
    times_a_day,
)
from ..shared import chained, listing, repeating, skipping

grammar = Grammar()
rule, words, kind, plain = grammar.rule, grammar.words, grammar.kind, grammar.plain

Numbers = tuple[int, ...]

# Known by identity: "every 3 months" counts from today, and "every quarter" from January.
_QUARTERLY = every(Unit.QUARTER)


def _weekly(weekdays: Numbers, interval: int | None = None) -> Repeat:
    return Repeat(True, "WEEKLY" if interval else None, interval, weekdays)


def _counted(places: Numbers, weekdays: Numbers) -> tuple[tuple[int, int], ...]:
    return tuple((nth, day) for day in weekdays for nth in places)


def _every_nth_weekday(nth: int, weekdays: Numbers) -> Repeat:
    """Every first or last Friday is the month's; every second Friday is fortnightly."""
    if nth > 1:
        return _weekly(weekdays, nth)
    return Repeat(recurs=True, nth_weekdays=_counted((nth,), weekdays))


def _of_each(selects: Repeat, repeat: Repeat) -> Repeat | None:
    """Days of each quarter or year count from its start or end, not from today's month."""
    places = (
        selects.monthdays or selects.positions or [nth for nth, _ in selects.nth_weekdays or ()]
    )
    if places and not repeat.months and repeat.frequency not in ("MONTHLY", "YEARLY"):
        return None
    if repeat.frequency == "YEARLY" and selects.monthdays and not (selects.months or repeat.lunar):
        selects = selects._replace(monthdays=None, yeardays=selects.monthdays)
    elif repeat is _QUARTERLY and places:
        repeat = Repeat(True, "MONTHLY", months=(1, 4, 7, 10) if places[0] > 0 else (3, 6, 9, 12))
    return both(repeat, selects)


def _throughout(repeat: Repeat, stretch: Stretch) -> When:
    first, last = days.rest_of(stretch)
    return When(start=first, until=last, repeat=repeat)


def _on_days(repeat: Repeat, selects: Repeat) -> Repeat | None:
    return _of_each(selects, repeat)


def _at_edge_of(edge: tuple[int, int], repeat: Repeat) -> Repeat | None:
    monthday, weekday = edge
    if repeat.frequency == "WEEKLY":
        return both(repeat, Repeat(weekdays=(weekday,)))
    return _of_each(Repeat(monthdays=(monthday,)), repeat)


# Lists of days

rule("WEEKDAY_RUN", "WEEKDAY|WEEKDAY_PLURAL", listing)
rule("WEEKDAY_RUN", "WEEKDAY <through> WEEKDAY", lambda first, last: run_of(first, last, 7))
rule("WEEKDAY_RUN", "<workday>", lambda: WORKWEEK)
words("WEEKDAY_RUN", {"weekend weekends weekend_day": WEEKEND, "mwf": (0, 2, 4)})
words("INITIAL", {"m": 0, "t tu": 1, "w": 2, "th": 3, "f": 4, "sa": 5, "su": 6})
rule("INITIALS", "INITIAL / INITIAL", lambda first, last: (first, last))
rule("INITIALS", "INITIAL / INITIALS", listing)
rule("WEEKDAY_RUN", "INITIALS")
rule("WEEKDAY_RUN", "m - f", lambda: WORKWEEK)
rule("WEEKDAYS", "WEEKDAY_RUN")
rule("WEEKDAYS", "WEEKDAY_RUN <and>|or? WEEKDAYS", chained)
rule("WEEKDAYS", "WEEKDAY_RUN and on|every WEEKDAYS", chained)

rule("PLACES", "PLACE", listing)
rule("PLACES", "PLACE <and> the? PLACES", listing)
rule("DAY_NUMBERS", "DAY_NUMBER !<measure>|MERIDIEM|o'clock", listing)
rule("DAY_NUMBERS", "DAY_NUMBER <and> the? DAY_NUMBERS", listing)
rule("COUNTS", "DIGITS !<measure>", listing)
rule("COUNTS", "DIGITS <and> COUNTS", listing)
rule("MONTHS", "MONTH", listing)
rule("MONTHS", "MONTH <and> MONTHS", listing)
rule("MONTHS", "MONTH <through> MONTH", lambda a, b: tuple(n + 1 for n in run_of(a - 1, b - 1, 12)))
rule("NTH_WEEKDAYS", "PLACES WEEKDAY|WEEKDAY_PLURAL", lambda nths, day: _counted(nths, (day,)))
rule("NTH_WEEKDAYS", "PLACES WEEKDAY and|& WEEKDAY", lambda nths, *both: _counted(nths, both))
rule(
    "NTH_WEEKDAYS",
    "PLACES WEEKDAY <and> the? NTH_WEEKDAYS",
    lambda n, d, rest: _counted(n, (d,)) + rest,
)
rule("WEEK_NUMBERS", "week|weeks? DIGITS !<measure>", listing)
rule("WEEK_NUMBERS", "week|weeks? DIGITS <and> WEEK_NUMBERS", listing)

# The days that a repeat falls on

rule("IN_MONTH", "PLACES day|days", lambda places: Repeat(monthdays=places))
rule("IN_MONTH", "PLACES ><close>|of", lambda places: Repeat(monthdays=places))
rule("IN_MONTH", "day|days COUNTS", lambda numbers: Repeat(monthdays=numbers))
rule("IN_MONTH", "NTH_WEEKDAYS", lambda counted: Repeat(nth_weekdays=counted))
rule("IN_MONTH", "PLACES <workday>", lambda places: Repeat(weekdays=WORKWEEK, positions=places))
rule(
    "IN_MONTH",
    "PLACES statutory <workday>",
    lambda places: Repeat(statutory=True, positions=places),
)
rule(
    "IN_MONTH", "PLACES instance of WEEKDAYS", lambda nths, on: Repeat(weekdays=on, positions=nths)
)
rule("IN_YEAR", "IN_MONTH of|in MONTHS", lambda selects, months: selects._replace(months=months))
rule("IN_YEAR", "DAY_NUMBERS of? MONTH", lambda on, month: Repeat(months=(month,), monthdays=on))
rule("IN_YEAR", "MONTHS the? DAY_NUMBERS", lambda months, on: Repeat(months=months, monthdays=on))
rule("IN_YEAR", "PLACES day|days of the year", lambda places: Repeat(yeardays=places))
rule("IN_YEAR", "SLASHED_DAY !<measure>", lambda day: day.selects)
rule("IN_YEAR", "FEAST", lambda feast: feast.selects)
rule("IN_WEEK", "WEEKDAYS", lambda weekdays: Repeat(weekdays=weekdays))
rule("IN_WEEK", "statutory <workday>", lambda: Repeat(statutory=True))
rule("ON_DAYS", "IN_WEEK|IN_MONTH|IN_YEAR")
rule("ON_DAYS", "IN_MONTH of the month")
rule("ON_DAYS", "MONTHS ><close>", lambda months: Repeat(months=months))
# As a day of a month, and of a working week.
words("EDGE_DAY", {"start beginning": (1, 0), "middle": (15, 2), "end": (-1, 4)})

rule("SELECTS", "on|from? WEEKDAY_RUN <and> WEEKDAYS", lambda a, b: Repeat(weekdays=a + b))
rule("SELECTS", "on|from? WEEKDAY <through> WEEKDAY", lambda a, b: Repeat(weekdays=run_of(a, b, 7)))
rule("SELECTS", "on the PLACE <and> the? PLACES ><close>", lambda a, b: Repeat(monthdays=(a, *b)))
rule("SELECTS", "in|during MONTHS ><close>", lambda months: Repeat(months=months))
rule("SELECTS", "in|of >week|weeks WEEK_NUMBERS", lambda weeks: Repeat(weeks=weeks))

# Every ...

kind("<every>", "every each ev once_every each_and_every")
rule("STEP", "UNIT", lambda unit: _QUARTERLY if unit is Unit.QUARTER else every(unit))
rule("STEP", "single UNIT", every)
rule("STEP", "other|alternate UNIT", lambda unit: every(unit, 2))
rule("STEP", "AMOUNT|ORDINAL|VAGUE_AMOUNT UNIT", lambda amount, unit: every(unit, amount))
rule("STEP", "AMOUNT ><glued> UNIT_LETTER", lambda amount, unit: every(unit, amount))
rule("STEP", "LENGTH and? LENGTH", lambda first, second: every_duration(first.plus(second)))
rule("STEP", "AMOUNT|VAGUE_AMOUNT UNIT and a half", lambda amount, unit: every(unit, amount + 0.5))
rule("STEP", "quarter of_an? hour", lambda: every(Unit.MINUTE, 15))
rule("STEP", "lunar UNIT", lambda unit: both(every(unit), Repeat(lunar=True)))
words("INTERVAL", {"other alternate": 2})
rule("INTERVAL", "NUMBER")
rule("STEP", "INTERVAL lunar UNIT", lambda n, unit: both(every(unit, n), Repeat(lunar=True)))

rule("EACH", "STEP")
rule("EACH", "IN_WEEK|IN_YEAR", recurring)
rule("EACH", "IN_MONTH of the month", recurring)
rule("EACH", "NTH_FIGURE ><close>", lambda nth: Repeat(recurs=True, monthdays=(nth,)))
rule("EACH", "NTH_FIGURE <and> the? PLACES ><close>", lambda a, b: Repeat(True, monthdays=(a, *b)))
rule("EACH", "PLACE WEEKDAYS !of|in", _every_nth_weekday)
rule(
    "EACH",
    "PLACE <and> the? PLACES WEEKDAYS",
    lambda a, b, on: Repeat(True, nth_weekdays=_counted((a, *b), on)),
)
rule("EACH", "day of the week", lambda: every(Unit.DAY))
rule("EACH", "last day", lambda: Repeat(recurs=True, monthdays=(-1,)))
rule("EACH", "month -? end", lambda: Repeat(recurs=True, monthdays=(-1,)))
rule("EACH", "INTERVAL WEEKDAYS", lambda interval, weekdays: _weekly(weekdays, interval))
rule("EACH", "MONTHS ><close>", lambda months: Repeat(recurs=True, months=months))
rule("EACH", "day but WEEKDAYS", daily_except)
rule("EACH", "WEEKDAYS but WEEKDAYS", lambda on, off: daily_except(off, among=on))
rule("EVERY", "<every> the? !<every-second-one> EACH")
rule("<every-second-one>", "second ><latin> !UNIT|WEEKDAY|and|to|last|<close>")
rule("EVERY", "every! EACH", lambda repeat: repeat._replace(after_completion=True))
rule("EVERY", "once|one a|an|per UNIT", every)
rule("EVERY", "on? alternate|alternating WEEKDAYS", lambda weekdays: _weekly(weekdays, 2))
rule("EVERY", "on? alternate|alternating UNIT", lambda unit: every(unit, 2))

words(
    "ADVERB",
    {
        "hourly": every(Unit.HOUR),
        "daily everyday": every(Unit.DAY),
        "weekly": every(Unit.WEEK),
        "biweekly bi-weekly bi_weekly fortnightly": every(Unit.FORTNIGHT),
        "monthly": every(Unit.MONTH),
        "bimonthly bi-monthly": every(Unit.MONTH, 2),
        "quarterly": _QUARTERLY,
        "semiannually semi-annually semi_annually biannually half-yearly twice_a_year": every(
            Unit.MONTH, 6
        ),
        "yearly annually": every(Unit.YEAR),
    },
)
# Before a noun these describe it: "the weekly report".
rule("EVERY", "once? ADVERB ><close>")
rule("EVERY", "on a|an ADVERB basis")
rule("EVERY", "daily but WEEKDAYS", daily_except)
plain("<determiner> ADVERB")

words("TIMES", {"once": 1, "twice": 2, "thrice": 3})
rule("TIMES", "NUMBER times|time|x")
rule("EVERY", "TIMES a_day|per_day|each_day|every_day|daily|/_day", times_a_day)
rule("EVERY", "TIMES a|per|each week >on|WEEKDAY", lambda _: every(Unit.WEEK))
rule("EVERY", "TIMES a|per|each month >on", lambda _: every(Unit.MONTH))
plain("TIMES a|an|per|each|every UNIT")
plain("TIMES ADVERB")
plain("<every> second|minute|hour of|counts")


rule("REPEAT", "repeat|repeats|repeating|recurring|due? EVERY")
rule("REPEAT", "EVERY ,? on the? ON_DAYS", _on_days)
rule(
    "REPEAT",
    "EVERY ,? IN_WEEK ><close>",
    lambda repeat, on: both(repeat, on) if repeat.frequency == "WEEKLY" else None,
)
rule(
    "REPEAT",
    "EVERY on the? COUNTS ><close>",
    lambda repeat, on: _of_each(Repeat(monthdays=on), repeat),
)
rule("REPEAT", "on|by|due? the? IN_MONTH of_the_month? of|in|,? EVERY", _of_each)
rule(
    "REPEAT",
    "on? the? PLACES WEEKDAY_PLURAL of the month",
    lambda nths, day: Repeat(True, nth_weekdays=_counted(nths, (day,))),
)
rule("REPEAT", "at|on|by? the? EDGE_DAY of EVERY", _at_edge_of)
rule(
    "REPEAT",
    "EVERY on the PLACES day? of the LUNAR_MONTH",
    lambda repeat, on, month: both(repeat, month._replace(monthdays=on)),
)
rule("LUNAR_MONTH", "ORDINAL month", lambda nth: Repeat(months=(nth,), lunar=True))
rule("LUNAR_MONTH", "leap LUNAR_MONTH", lambda month: month._replace(leap_month=True))

# Plurals: "on Mondays", "weekday mornings"

rule("PLURAL_DAYS", "WEEKDAY_PLURAL <and> WEEKDAYS", listing)
rule("PLURAL_DAYS", "WEEKDAY_PLURAL", listing)
words("PLURAL_DAYS", {"weekdays workdays": WORKWEEK, "weekends": WEEKEND})
rule("REPEAT", "on PLURAL_DAYS", _weekly)
rule("LIKELY", "PLURAL_DAYS ><close>", lambda weekdays: repeating(_weekly(weekdays)))
rule("SURE", "on? WEEKDAYS PERIOD_PLURAL", lambda on, part: When(period=part, repeat=_weekly(on)))
rule(
    "SURE",
    "WEEKDAYS >CLOCK|COLON_CLOCK|at",
    lambda on: repeating(_weekly(on)) if len(on) > 2 else None,
)
rule("SURE", "INITIALS >CLOCK|COLON_CLOCK|at", lambda on: repeating(_weekly(on)))
plain("hate|love|like|about|for PLURAL_DAYS")

rule("SURE", "<every> PERIOD", lambda period: When(period=period, repeat=every(Unit.DAY)))
rule(
    "SURE",
    "<every> INTERVAL PERIOD|PERIOD_PLURAL",
    lambda n, part: When(period=part, repeat=every(Unit.DAY, n)),
)
rule("SURE", "nightly ><close>", lambda: When(period=Period.NIGHT, repeat=every(Unit.DAY)))
rule("SURE", "<every> CLOCK", lambda clock: When(clocks=(clock,), repeat=every(Unit.DAY)))
rule("LIKELY", "in_the? PERIOD_PLURAL >at", lambda part: When(period=part, repeat=every(Unit.DAY)))
rule("PERIOD_CLOCKS", "PERIOD <and> PERIOD", lambda first, last: (first.clock, last.clock))
rule("SURE", "<every> PERIOD_CLOCKS", lambda clocks: When(clocks=clocks, repeat=every(Unit.DAY)))
rule("DETAIL", "in_the? PERIOD_CLOCKS", lambda clocks: When(clocks=clocks))

# Exceptions

kind("<skipping>", "except excluding apart_from but_not other_than")
rule("<skipping>", ",|( not|skip|skipping")
rule("SKIPPED", "the? WEEKDAYS", lambda weekdays: Skipped(weekdays=weekdays))
rule("SKIPPED", "MONTHS", lambda months: Skipped(months=months))
rule("SKIPPED", "the? public|bank|school? holiday|holidays", lambda: Skipped(holidays=True))
rule("SKIPPED", "SKIPPED_DATE", lambda _: Skipped(dates=True))
rule("SKIPPED_DATE", "ANY_DAY|SLASHED_DAY|SOME_DAYS|SELECTS")
rule("SKIPPED_DATE", "the? IN_MONTH")
rule("SKIPPED_DATE", "WEEKDAYS|MONTHS <and> holidays|DATE|HOLIDAY")
rule("SKIPPED_DATE", "ANY_DAY|SLASHED_DAY <and>|or !WEEKDAY SKIPPED_DATE")
rule("DETAIL", "<skipping> on|for|in|during? SKIPPED", skipping)
rule("DETAIL", "( <skipping> on|for|in|during? SKIPPED )", skipping)

# After completion

kind("<completion>", "completion completing completed done finishing finished last_time last_done")
rule("<completion>", "i complete|finish|do|did it?")
rule("<completion>", "it's|it_is|it_was|being done|completed|finished")
rule(
    "SELECTS",
    "after|from|since|when the? last? <completion>",
    lambda: Repeat(after_completion=True),
)
rule(
    "REPEAT",
    "repeat|repeats? STEP after each? completion",
    lambda repeat: repeat._replace(after_completion=True),
)

# Starts and ends

rule("BOUND", "ANY_DAY|SLASHED_DAY|SOME_DAYS")
rule("BOUND", "in? A_MONTH !DAY_NUMBER", lambda month: days.day_of(month, 1))
rule("BOUND", "ANY_YEAR", lambda year: days.on(1, 1, year))
rule("BOUND", "AHEAD")
rule("BOUND", "now", lambda: days.TODAY)
rule("BOUND", "WEEKDAY ,? DATE", lambda _, day: day)
kind("<starting>", "starting beginning commencing effective as_of starts begins")
rule("SURE", "<starting> on|from? BOUND", lambda day: When(start=day))
rule("SURE", "<starting> DELAY", lambda delay: When(delay=delay) if delay.seconds else None)
rule("SURE", "from tomorrow on|onwards?", lambda: When(start=days.from_today(1)))
rule("DETAIL", "from|start|start_on BOUND on|onwards?", lambda day: When(start=day))
rule("DETAIL", "from BOUND <through> BOUND", lambda first, last: When(start=first, until=last))
rule("SURE", "from DATE <through> DATE", lambda first, last: When(start=first, until=last))

kind("<until>", "until till til ending ends ending_on ends_on up_to up_until")
rule("SURE", "until|till|til ANY_DAY|SLASHED_DAY", lambda day: When(until=day))
rule("DETAIL", "<until> BOUND", lambda day: When(until=day))
rule("DETAIL", "through|thru A_MONTH !DAY_NUMBER", lambda month: When(until=days.day_of(month, -1)))
rule("DETAIL", "through|thru ANY_DAY|SLASHED_DAY", lambda day: When(until=day))
rule("SURE", "REPEAT >RELATIVE WEEK|STRETCH", _throughout)
rule("DETAIL", "for the rest of STRETCH", lambda stretch: When(until=days.day_of(stretch, -1)))
rule("SELECTS", "for|for_up_to|up_to? TIMES", lambda times: Repeat(occurrences=times))
rule("SELECTS", "for? NUMBER occurrences|occurrence", lambda times: Repeat(occurrences=times))
rule("SELECTS", "x DIGITS", lambda times: Repeat(occurrences=times))
# "Walk every day for 30 minutes" says how long each walk is.
rule(
    "SELECTS",
    "for the_next|next|up_to|another? DURATION",
    lambda length: None if length.seconds else Repeat(lasting=length),
)
rule("SELECTS", "for the next UNIT", lambda unit: Repeat(lasting=unit.length))

"""English days: "tomorrow", "next Friday", "3rd March", "in 3 weeks", "end of month"."""

from ... import days, feasts, figures
from ...days import Stretch, Year
from ...grammar import Grammar
from ...meaning import Day, Duration, Unit, When
from ..shared import delayed, on_day

grammar = Grammar()
rule, words, kind, plain = grammar.rule, grammar.words, grammar.kind, grammar.plain

FRIDAY, SATURDAY = 4, 5


def _day_number(number: int) -> int | None:
    """A little past 31, so that "March 32" is seen to be impossible."""
    return number if number <= 39 else None


def _day_first(day: int, month: int, year: Year | None) -> Day:
    return days.on(month, day, year)


def _stretch(offset: int, unit: Unit) -> Stretch | None:
    if unit is Unit.YEAR:
        return days.whole_year(Year(offset, relative=True))
    make = {Unit.WEEK: days.week, Unit.MONTH: days.month, Unit.QUARTER: days.quarter}.get(unit)
    return make(offset) if make else None


def _nth_weekday(nth: int, number: int, stretch: Stretch) -> Day:
    return days.nth_weekday(stretch, nth, number)


def _weekdays_from_now(count: int, number: int) -> Day | None:
    return days.shifted(days.weekday(number), Unit.WEEK.length.times(count - 1))


def _this_weekday(offset: int, number: int) -> Day:
    if offset == 0:
        return days.weekday(number, today_counts=True)._replace(selects=None)
    return days.weekday_of(days.week(offset), number)


# Durations

words("VAGUE_AMOUNT", {"a an": 1, "a_couple a_couple_of couple_of": 2, "a_few": 3})
words("VAGUE_AMOUNT", {"half half_a half_an a_half": 0.5, "a_quarter_of_an quarter_of_an": 0.25})
rule("AMOUNT", "NUMBER and a half", lambda whole: whole + 0.5)
rule("LENGTH", "AMOUNT|VAGUE_AMOUNT -? UNIT", lambda amount, unit: unit.length.times(amount))
rule("LENGTH", "AMOUNT ><glued> UNIT_LETTER", lambda amount, unit: unit.length.times(amount))
rule("LENGTH", "AMOUNT|VAGUE_AMOUNT UNIT and a half", lambda n, unit: unit.length.times(n + 0.5))
rule("LENGTH", "DIGITS h ><glued> TWO_DIGITS", lambda h, m: Duration(seconds=h * 3600 + m * 60))
rule("LENGTH", "NUMBER <workday>", lambda number: Duration(workdays=number))
rule("DURATION", "LENGTH")
rule("DURATION", "LENGTH and|,? DURATION", Duration.plus)

kind("<roughly>", "about around approx approx. approximately roughly exactly just another ~")
rule("DELAY", "in|within|after <roughly>? DURATION !of|ago|before|after|from|'s|or_less")
rule("DELAY", "DURATION after ><end>")
rule("SURE", "at? this time tomorrow", lambda: When(delay=Unit.DAY.length))
rule("DELAY", "in DURATION time|'_time|'s_time|from_now")
rule("DELAY", "+ ><glued> DURATION ><close>")
rule("DELAY", "now +|plus DURATION")
rule("DELAY", "within the next DURATION")
rule("DELAY", "within the hour", lambda: Unit.HOUR.length)
rule("DELAY", "<roughly>? DURATION later|from_now|from_right_now|hence|after_now")
rule("SURE", "due|by|for DELAY", delayed)
rule("SURE", "in? DURATION from today", delayed)
rule("LIKELY", "now|right_now|right_away|immediately ><end>|<stop>", lambda: When(delay=Duration()))
plain("for|by|until|till|from|just|not|than|is|are now")

# Days counted from today. These take no "on", which keeps it in "turn the heating on tomorrow".

words(
    "NEAR_DAY",
    {
        "today tdy later_today": days.TODAY,
        "tomorrow tmr tmrw tmw tomorow tommorow tommorrow tomoz 2moro": days.from_today(1),
        "overmorrow": days.from_today(2),
        "yesterday": days.from_today(-1),
        "eod cob close_of_business": days.TODAY,
        "eow": days.in_week(0, FRIDAY),
        "eom month_end month-end": days.day_of(days.month(0), -1),
        "eoy year_end year-end": days.on(12, 31),
    },
)
rule("NEAR_DAY", "DURATION ago", lambda length: days.shifted(days.TODAY, length, -1))
rule("NEAR_DAY", "in? OFFSET_BY from|after ANY_DAY", lambda length, day: days.shifted(day, length))
rule("NEAR_DAY", "OFFSET_BY before ANY_DAY", lambda length, day: days.shifted(day, length, -1))
rule(
    "NEAR_DAY", "a week on|from WEEKDAY", lambda n: days.shifted(days.weekday(n), Unit.WEEK.length)
)
rule("NEAR_DAY", "a week NEAR_DAY", lambda day: days.shifted(day, Unit.WEEK.length))
rule("NEAR_DAY", "the? day after next", lambda: days.from_today(2))
rule("NEAR_DAY", "eod|cob|close_of_business on? NEAR_DAY|BARE_WEEKDAY|DATE")
rule("NEAR_DAY", "NEAR_DAY|BARE_WEEKDAY|DATE by? eod|cob")
rule("NEAR_DAY", "NEAR_DAY|BARE_WEEKDAY|DATE +|plus DURATION", days.shifted)
rule(
    "NEAR_DAY",
    "NEAR_DAY|BARE_WEEKDAY - ><glued> DURATION ><close>",
    lambda day, length: days.shifted(day, length, -1),
)
plain("NEAR_DAY|BARE_WEEKDAY|DATE + DURATION")
plain("DURATION before|after NEAR_DAY")
rule("NEAR_DAY", "NUMBER WEEKDAY_PLURAL|WEEKDAY from now|today", _weekdays_from_now)
rule("NEAR_DAY", "the? next <workday>", lambda: days.shifted(days.TODAY, Duration(workdays=1)))
rule("OFFSET_BY", "DURATION")
rule("OFFSET_BY", "the? day", lambda: Unit.DAY.length)
rule("OFFSET_BY", "the week", lambda: Unit.WEEK.length)
rule("SURE", "NEAR_DAY", on_day)

# Weeks, months and years

words("RELATIVE", {"this current the_current": 0, "next nxt the_next": 1, "last previous past": -1})
words("RELATIVE", {"this_past": -1, "the_following following": 1})
words("COMING", {"coming upcoming this_coming this_upcoming the_coming the_upcoming": True})
rule("WEEK", "RELATIVE week|wk", days.week)
rule("WEEK", "COMING week", lambda _: days.week(1))
rule("WEEK", "the? week after next", lambda: days.week(2))
rule("ANY_YEAR", "YEAR|SPELT_YEAR !<measure>")
rule("ANY_YEAR", "RELATIVE year", lambda offset: Year(offset, relative=True))
rule("ANY_YEAR", "' TWO_DIGITS", figures.full_year)
# Two digits after a date are its year only if they cannot be an hour.
rule("SHORT_YEAR", "TWO_DIGITS ><end>|.|,|at", lambda n: figures.full_year(n) if n > 24 else None)
rule("OF_YEAR", ",|of|in|-|/? ANY_YEAR")
rule("A_MONTH", "MONTH OF_YEAR?", days.named_month)
rule("A_MONTH", "this|next|coming MONTH", days.named_month)
rule("A_MONTH", "RELATIVE month", days.month)
rule("A_MONTH", "the month", lambda: days.ANY_MONTH)
rule("STRETCH", "A_MONTH")
rule("STRETCH", "RELATIVE UNIT", _stretch)
rule("STRETCH", "month", lambda: days.ANY_MONTH)
rule("STRETCH", "the? quarter", lambda: days.quarter(0))
rule("STRETCH", "the? year", lambda: days.whole_year(None))
rule("STRETCH", "YEAR", days.whole_year)
rule("STRETCH", "q QUARTER OF_YEAR?", lambda nth, year: days.months(3 * nth - 2, 3 * nth, year))
rule("QUARTER", "DIGITS", lambda number: number if 1 <= number <= 4 else None)
rule("WEEK", "the? PLACE week of|in A_MONTH", lambda nth, month: days.week_of(month, nth))

rule("LANDMARK", "the? end of? the? week", lambda: days.in_week(0, FRIDAY))
rule("LANDMARK", "the? end of RELATIVE week", lambda offset: days.in_week(offset, FRIDAY))
rule("LANDMARK", "the? end of? STRETCH !week", lambda stretch: days.day_of(stretch, -1))
rule("LANDMARK", "the? start|beginning of STRETCH", lambda stretch: days.day_of(stretch, 1))
rule("LANDMARK", "the? middle|mid of|-? A_MONTH|WEEK", days.middle_of)
rule("LANDMARK", "early next week", lambda: days.in_week(1, 0))
rule("SURE", "at? LANDMARK ><close>", on_day)
rule("LIKELY", "LANDMARK", on_day)

rule("WEEKEND", "RELATIVE weekend", lambda offset: days.in_week(offset, SATURDAY))
rule("WEEKEND", "COMING weekend", lambda _: days.in_week(0, SATURDAY))
rule(
    "WEEKEND",
    "on|at|over|by|before|during the? weekend ><close>",
    lambda: days.in_week(0, SATURDAY),
)
rule("SURE", "on|over? WEEKEND", on_day)

# A whole week or month: next week's first day, and this week's last.
words("SOME_DAYS", {"next_week": days.in_week(1, 0), "next_month": days.day_of(days.month(1), 1)})
words("SOME_DAYS", {"this_week": days.in_week(0, 6), "this_month": days.day_of(days.month(0), -1)})
rule("SOME_DAYS", "the? week after next", lambda: days.in_week(2, 0))
rule("LIKELY", "sometime|later|by|due|before? SOME_DAYS", on_day)
plain("for|of|about|the|plan SOME_DAYS")

# Weekdays

rule("BARE_WEEKDAY", "WEEKDAY", days.weekday)
rule("DATE", "RELATIVE WEEKDAY !of", _this_weekday)
rule("DATE", "COMING WEEKDAY", lambda _, number: days.weekday(number)._replace(selects=None))
rule("DATE", "WEEKDAY ,|of|in? WEEK", lambda number, week: days.weekday_of(week, number))
rule("DATE", "WEEK ,|.? on? WEEKDAY", days.weekday_of)
rule("DATE", "the? WEEKDAY after next", lambda number: days.weekday_of(days.week(2), number))
rule("DATE", "the? WEEKDAY after ANY_DAY", days.weekday_after)
rule("DATE", "the? WEEKDAY before ANY_DAY", days.weekday_before)
rule("AHEAD", "DELAY", lambda delay: days.shifted(days.TODAY, delay))
rule("DATE", "WEEKDAY ,? AHEAD", lambda number, day: days.weekday_near(day, number))
rule("DATE", "AHEAD on WEEKDAY", days.weekday_near)
rule(
    "DATE",
    "BARE_WEEKDAY ,|(? SLASHED_DAY|DASHED_DAY|DOTTED_DAY !<measure>|MERIDIEM",
    lambda _, day: day,
)
rule("DATE", "this|next|on WEEKDAY DOTTED_DAY !MERIDIEM !DOTTED_CLOCK", lambda _, day: day)
rule("DATE", "WEEKDAY ,? the? NTH_FIGURE ><close>", lambda _, nth: days.monthday(nth))
rule(
    "DATE",
    "WEEKDAY DIGITS ><close> !-",
    lambda _, nth: days.monthday(nth) if 12 < nth <= 31 else None,
)
rule("SURE", "WEEKDAY_NAME ><close>", lambda number: When(days.weekday(number)))
rule("LIKELY", "WEEKDAY_NAME|WEEKDAY_SHORT", lambda number: When(days.weekday(number)))
rule("LIKELY", "BARE_WEEKDAY >CLOCK|COLON_CLOCK|at", on_day)
rule("POSSIBLE", "BARE_WEEKDAY", on_day)
plain("<determiner>|in|some|black|super|fat|happy|taco WEEKDAY")
plain("first|second|third|fourth WEEKDAY ><end>")
plain("sun cream|screen|hat|glasses|block|lotion|lounger|shade|visor|room|salutation|salutations")
plain("sat nav|down|prep|test|exam|scores|practice|on|in|with")
plain("WEEKDAY_NAME school|roast|paper|times|market|blues|night_lights|night_live")

# Days of a month

rule("DAY_NUMBER", "DIGITS|ORDINAL", _day_number)
rule("DATE", "MONTH the|-|/? DAY_NUMBER !<measure>|MERIDIEM|o'clock OF_YEAR?", days.on)
rule("DATE", "MONTH , NTH_FIGURE OF_YEAR?", days.on)
rule("DATE", "MONTH SPELT ><close> OF_YEAR?", days.on)
rule("DATE", "MONTH -|/? DAY_AND_YEAR", lambda month, rest: days.on(month, *rest))
rule("DATE", "the? DAY_NUMBER of|-|/|.|,? !FEAST MONTH OF_YEAR?", _day_first)
rule("DATE", "SPELT of? !may|march MONTH OF_YEAR?", _day_first)
rule("DATE", "DAY_NUMBER MONTH SHORT_YEAR", _day_first)
rule("DATE", "MONTH DAY_NUMBER , SHORT_YEAR", days.on)
rule("DATE", "this|next|coming >MONTH|SLASHED_DAY DATE|SLASHED_DAY")
rule(
    "DATE",
    "DAY_NUMBER -|/ MONTH -|/ TWO_DIGITS",
    lambda d, m, y: _day_first(d, m, figures.full_year(y)),
)
rule(
    "DATE",
    "YEAR -|/|.|,? MONTH -|/? DAY_NUMBER",
    lambda year, month, day: days.on(month, day, year),
)
rule("DATE", "ANY_YEAR ,? on? MONTH DAY_NUMBER", lambda year, month, day: days.on(month, day, year))
rule("DATE", "SLASHED_DAY ,? ANY_YEAR", days.in_year)
rule("DATE", "the? PLACE day of|in STRETCH", lambda nth, stretch: days.day_of(stretch, nth))
rule("DATE", "the? DAY_NUMBER of RELATIVE month", lambda nth, n: days.day_of(days.month(n), nth))
rule("DATE", "the? ORDINAL RELATIVE month", lambda nth, n: days.day_of(days.month(n), nth))
rule("DATE", "RELATIVE month on? the? ORDINAL", lambda n, nth: days.day_of(days.month(n), nth))
rule("DATE", "the? PLACE of the month", days.monthday)
rule("DATE", "the? PLACE WEEKDAY of|in STRETCH", _nth_weekday)
rule("DATE", "the? PLACE WEEKDAY >RELATIVE A_MONTH", _nth_weekday)
rule(
    "DATE",
    "the PLACE WEEKDAY ><close> !of|in",
    lambda nth, day: _nth_weekday(nth, day, days.ANY_MONTH),
)
rule("DATE", "A_MONTH ,|'s? the? PLACE WEEKDAY", days.nth_weekday)
rule("DATE", "the? PLACE <workday> of|in STRETCH", lambda nth, s: days.nth_workday(s, nth))

rule("MONTH_DAY", "the ORDINAL ><close> !of|to|in|for|from|WEEKDAY", days.monthday)
rule("MONTH_DAY", "the? NTH_FIGURE ><close> !of|WEEKDAY|on", days.monthday)
rule("LIKELY", "the NTH_FIGURE ><end>|SURE|,", lambda nth: When(days.monthday(nth)))
rule("LIKELY", "on|by the NTH_FIGURE !<ranked>|of", lambda nth: When(days.monthday(nth)))
rule("POSSIBLE", "MONTH_DAY", on_day)
kind(
    "<ranked>", "floor page line row shelf try attempt ring day week step slide draft street avenue"
)

# A run of days is due on its first.

rule("DATE", "MONTH NUMBER_RANGE OF_YEAR?", days.run)
rule("DATE", "NUMBER_RANGE MONTH OF_YEAR?", lambda ends, month, year: days.run(month, ends, year))
rule(
    "DATE",
    "MONTH DAY_NUMBER <through> DAY_NUMBER ><close> !MERIDIEM OF_YEAR?",
    lambda month, first, last, year: days.run(month, (first, last), year),
)
rule(
    "DATE",
    "the? DAY_NUMBER <through> the? DAY_NUMBER of? MONTH OF_YEAR?",
    lambda first, last, month, year: days.run(month, (first, last), year),
)
rule("SURE", "DATE <dash>|through|thru DATE", lambda first, last: When(start=first, until=last))

# Holidays

kind("<the-next>", "this next the_next the_following the_coming this_coming")
rule("HOLIDAY", "<the-next>? FEAST OF_YEAR?", feasts.day)
rule("DATE", "FEAST OF_YEAR ><close>", feasts.day)
rule("DATE", "<the-next> FEAST ><close>", feasts.day)
rule("DATE", "ANY_YEAR 's? FEAST ><close>", lambda year, feast: feasts.day(feast, year))
rule("LIKELY", "FEAST_DAY ><close>", lambda feast: When(feasts.day(feast)))
rule("POSSIBLE", "HOLIDAY", on_day)
rule("SURE", "on|by|at|before|due HOLIDAY ><close>", on_day)
plain("for|about|plan HOLIDAY")

# The words that attach a day

kind("<by>", "by due due_by due_on due: before no_later_than deadline: deadline_is on_or_before")
rule("ANY_DAY", "DATE|NEAR_DAY|BARE_WEEKDAY|MONTH_DAY|HOLIDAY|LANDMARK|WEEKEND")
rule("SURE", "on|@ DATE|BARE_WEEKDAY|MONTH_DAY", on_day)
rule("SURE", "on|<by> SLASHED_DAY !<measure>", on_day)
rule("SURE", "on|due|due_by|due_on DOTTED_DAY|DASHED_DAY|PACKED_DAY ><close>", on_day)
rule("SURE", "by|before PACKED_DAY ><close>", on_day)
rule("SURE", "<by> DATE|NEAR_DAY|BARE_WEEKDAY|MONTH_DAY|LANDMARK|WEEKEND", on_day)
rule("SURE", "due NEAR_DAY|DATE ><close>", lambda day: When(day._replace(past=False)))
rule("SURE", "for DATE|NEAR_DAY|BARE_WEEKDAY|MONTH_DAY|WEEKEND ><close>", on_day)
plain("stop|drop|swing|come|pop|stand by")

# Days that describe something else: "Friday's notes", "the email from Monday", "the 3 May invoice"

plain("on|for|by? DATE|NEAR_DAY|BARE_WEEKDAY|SOME_DAYS|WEEKEND|tonight 's")
plain("since|re|regarding|dated|after DATE|NEAR_DAY|BARE_WEEKDAY ><close> !SURE")
rule("SURE", "to ANY_DAY ><end>", on_day)
plain("<determiner> DATE ><latin> !<close>")
plain("last|<every> DATE|SLASHED_DAY|HOLIDAY")
plain("<label> <figure> !MONTH|MERIDIEM")
plain("<label> <figure> >DATE")
plain("about BARE_WEEKDAY ><end>")
plain("usa|<determiner> today|tomorrow")
plain("on? BARE_WEEKDAY|NEAR_DAY or BARE_WEEKDAY|NEAR_DAY")
plain("on? BARE_WEEKDAY|NEAR_DAY or BARE_WEEKDAY|NEAR_DAY at? CLOCK|LOOSE_CLOCK")
plain("DIGITS may be|have|not|need")

# Names of works that hold a date: "watch 28 Days Later", "listen to Sunday Morning"

kind("<enjoy>", "watch rewatch read reread stream download listen_to tickets_for tickets_to")
for more_words in range(1, 5):
    rest = " !WEEKDAY|MONTH|MERIDIEM <capitalised>" * more_words
    plain(f"<enjoy> >SURE|LIKELY !DATE <capitalised>|<figure>{rest}")
grammar.plain_after("<enjoy>", "in NUMBER ><capitalised> UNIT")

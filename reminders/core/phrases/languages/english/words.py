"""English words: numbers, the calendar's names, and kinds of neighbouring word."""

from ... import feasts
from ...days import Year
from ...grammar import Grammar
from ...meaning import Period, Unit

grammar = Grammar(acronyms={"SAT", "SUN"})
rule, words, kind = grammar.rule, grammar.words, grammar.kind


def _numbered(names: str, first: int, step: int = 1) -> dict[str, int]:
    return {name: first + step * index for index, name in enumerate(names.split())}


# Numbers

words("ONES", _numbered("one two three four five six seven eight nine", 1))
words("TEENS", _numbered("ten eleven twelve thirteen fourteen fifteen sixteen", 10))
words("TEENS", _numbered("seventeen eighteen nineteen", 17))
words("TENS", _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10))
rule("SPELT", "ONES|TEENS|TENS")
rule("SPELT", "TENS -? ONES", lambda tens, ones: tens + ones)
rule("NUMBER", "SPELT")

words("NTH_ONES", _numbered("first second third fourth fifth sixth seventh eighth ninth", 1))
words("ORDINAL", _numbered("tenth eleventh twelfth thirteenth fourteenth fifteenth", 10))
words("ORDINAL", _numbered("sixteenth seventeenth eighteenth nineteenth twentieth", 16))
words("ORDINAL", {"thirtieth": 30})
rule("ORDINAL", "NTH_ONES|NTH_FIGURE")
rule("ORDINAL", "TENS -? NTH_ONES", lambda tens, ones: tens + ones)
rule("NTH_FIGURE", "DIGITS st|nd|rd|th")

rule("SPELT_YEAR", "two thousand and? SPELT?", lambda rest: Year(2000 + (rest or 0)))
rule("SPELT_YEAR", "twenty SPELT", lambda rest: Year(2000 + rest) if rest >= 10 else None)

# A place counted from either end: -1 is the last.
words("PLACE", {"last final": -1, "penultimate next_to_last next-to-last": -2})
rule("PLACE", "ORDINAL")
rule("PLACE", "ORDINAL -? to|from? -? the? last", lambda nth: -nth)

# The calendar

words(
    "WEEKDAY_NAME",
    {
        "monday": 0,
        "tuesday tues": 1,
        "wednesday weds": 2,
        "thursday thurs thur": 3,
        "friday fri": 4,
        "saturday": 5,
        "sunday": 6,
    },
)
words("WEEKDAY_SHORT", _numbered("mon tue wed thu fri sat sun", 0))
words("WEEKDAY", {"SAT": 5, "SUN": 6})
rule("WEEKDAY", "WEEKDAY_NAME|WEEKDAY_SHORT")
rule("WEEKDAY", "WEEKDAY_SHORT|WEEKDAY_NAME . ><figure>|MONTH|at|and|,")
words("WEEKDAY_PLURAL", _numbered("mondays tuesdays wednesdays thursdays fridays", 0))
words("WEEKDAY_PLURAL", _numbered("saturdays sundays", 5))

words("MONTH", _numbered("january february march april may june july august september", 1))
words("MONTH", _numbered("october november december", 10))
words("MONTH_SHORT", _numbered("jan feb mar apr", 1) | {"sept": 9})
words("MONTH_SHORT", _numbered("jun jul aug sep oct nov dec", 6))
rule("MONTH", "MONTH_SHORT .?")

words(
    "UNIT",
    {
        "second seconds sec secs": Unit.SECOND,
        "minute minutes min mins": Unit.MINUTE,
        "hour hours hr hrs": Unit.HOUR,
        "day days": Unit.DAY,
        "week weeks wk wks": Unit.WEEK,
        "fortnight fortnights": Unit.FORTNIGHT,
        "month months mo mos mth mths": Unit.MONTH,
        "quarter quarters qtr": Unit.QUARTER,
        "year years yr yrs": Unit.YEAR,
    },
)
words(
    "UNIT_LETTER",
    {
        "s": Unit.SECOND,
        "m": Unit.MINUTE,
        "h": Unit.HOUR,
        "d": Unit.DAY,
        "w": Unit.WEEK,
        "y": Unit.YEAR,
    },
)
kind("<workday>", "weekday weekdays workday workdays week_day week_days")
rule("<workday>", "business|working|work day|days")

words(
    "PERIOD_WORD",
    {
        "morning morn": Period.MORNING,
        "lunchtime lunch_time": Period.NOON,
        "afternoon arvo": Period.AFTERNOON,
        "evening eve": Period.EVENING,
        "night nite": Period.NIGHT,
    },
)
words("PERIOD_PLURAL", {"mornings": Period.MORNING, "afternoons": Period.AFTERNOON})
words("PERIOD_PLURAL", {"evenings": Period.EVENING, "nights": Period.NIGHT})

words(
    "ZONE",
    {
        "utc gmt": "UTC",
        "est edt et eastern_time": "America/New_York",
        "cdt central_time": "America/Chicago",
        "mst mdt mountain_time": "America/Denver",
        "pst pdt pacific_time": "America/Los_Angeles",
        "bst uk_time london_time": "Europe/London",
        "cet cest": "Europe/Paris",
        "jst tokyo_time": "Asia/Tokyo",
        "beijing_time china_time": "Asia/Shanghai",
        "aest aedt sydney_time": "Australia/Sydney",
    },
)

# Holidays whose names are also topics ("plan Christmas"), then those that can only be days.

_THANKSGIVING = feasts.nth_weekday(11, 4, 3)
words(
    "FEAST",
    {
        "christmas xmas": feasts.fixed(12, 25),
        "new_year new_year's new_years": feasts.fixed(1, 1),
        "valentine's valentines valentine": feasts.fixed(2, 14),
        "halloween": feasts.fixed(10, 31),
        "easter": feasts.EASTER,
        "thanksgiving": _THANKSGIVING,
        "black_friday": feasts.after(_THANKSGIVING, 1),
        "cyber_monday": feasts.after(_THANKSGIVING, 4),
        "chinese_new_year lunar_new_year spring_festival": feasts.lunar(1, 1),
        "mid-autumn_festival mid_autumn_festival": feasts.lunar(8, 15),
        "dragon_boat_festival": feasts.lunar(5, 5),
        "juneteenth": feasts.fixed(6, 19),
        "april_fools april_fool's april_fools'": feasts.fixed(4, 1),
    },
)
words(
    "FEAST_DAY",
    {
        "boxing_day": feasts.fixed(12, 26),
        "nye": feasts.fixed(12, 31),
        "independence_day": feasts.fixed(7, 4),
        "earth_day": feasts.fixed(4, 22),
        "veterans_day remembrance_day": feasts.fixed(11, 11),
        "st_patrick's_day st._patrick's_day saint_patrick's_day st_patricks_day": feasts.fixed(
            3, 17
        ),
        "good_friday": feasts.after(feasts.EASTER, -2),
        "easter_sunday": feasts.EASTER,
        "easter_monday": feasts.after(feasts.EASTER, 1),
        "ash_wednesday": feasts.after(feasts.EASTER, -46),
        "palm_sunday": feasts.after(feasts.EASTER, -7),
        "mlk_day martin_luther_king_day martin_luther_king_jr._day": feasts.nth_weekday(1, 3, 0),
        "presidents_day presidents'_day president's_day": feasts.nth_weekday(2, 3, 0),
        "mother's_day mothers_day mothers'_day": feasts.nth_weekday(5, 2, 6),
        "memorial_day": feasts.nth_weekday(5, -1, 0),
        "father's_day fathers_day fathers'_day": feasts.nth_weekday(6, 3, 6),
        "labor_day": feasts.nth_weekday(9, 1, 0),
        "groundhog_day": feasts.fixed(2, 2),
        "women's_day womens_day international_women's_day": feasts.fixed(3, 8),
        "may_day international_workers'_day international_workers_day": feasts.fixed(5, 1),
        "cinco_de_mayo": feasts.fixed(5, 5),
        "canada_day": feasts.fixed(7, 1),
        "bastille_day": feasts.fixed(7, 14),
        "all_saints_day all_saints'_day": feasts.fixed(11, 1),
        "bonfire_night guy_fawkes_night guy_fawkes_day": feasts.fixed(11, 5),
        "mardi_gras shrove_tuesday pancake_day": feasts.after(feasts.EASTER, -47),
        "maundy_thursday": feasts.after(feasts.EASTER, -3),
        "ascension_day": feasts.after(feasts.EASTER, 39),
        "pentecost whit_sunday": feasts.after(feasts.EASTER, 49),
        "whit_monday": feasts.after(feasts.EASTER, 50),
        "columbus_day": feasts.nth_weekday(10, 2, 0),
    },
)
rule("FEAST_DAY", "FEAST day")
rule("FEAST_DAY", "FEAST eve", feasts.eve)
rule("FEAST", "FEAST_DAY")

# Neighbours

kind("<and>", "and & , ,_and / +")
kind("<through>", "to through thru till til until - ~")
kind("<joiner>", "of")
kind("<determiner>", "the a an my our your his their")
kind(
    "<close>",
    "about after and are around as at because before but by can could for from i if in instead is"
    " it on or please pls re re: sharp so then to until via was we when which while will with"
    " without works would you ok okay asap again too latest starting near regarding"
    " concerning outside inside over during since unless once where that he she they there not"
    " also only either anyway good fine free should might must does do has have ends starts",
)
kind(
    "<measure>",
    "kg g mg lb lbs oz ml l litre litres liter liters cup cups tsp tbsp teaspoon tablespoon inch"
    " inches cm mm km mile miles ft feet foot mph degrees percent dollars euros pounds bucks usd"
    " questions points people guests pages words items pieces steps times x k off price full"
    " done complete stars size each per apiece pack gallon pint dose tablet tablets pills"
    " reps sets",
)
rule("<measure>", "UNIT")
rule("<measure>", "time ><close>")
rule("<measure>", "of a|an|the|my !month|year")
kind(
    "<label>",
    "chapter ch page pages pg p room rm floor gate platform flight bus route line issue ticket bug"
    " pr version ver release build step part section episode season level lesson unit question"
    " problem exercise exercises item no no. number size score scored rated ratio grade verse"
    " psalm psalms genesis exodus proverbs romans corinthians isaiah"
    " leviticus deuteronomy ecclesiastes jeremiah galatians ephesians philippians colossians"
    " thessalonians hebrews revelation surah python ios apt suite table"
    " order invoice",
)

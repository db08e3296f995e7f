"""What holds for every line."""

import sys
from datetime import UTC, date, datetime, time
from itertools import islice, pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from reminders.core.phrases import languages, parse
from reminders.core.recurrence import Rule, RuleError, describe, start_series

seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)

NOW = datetime(2027, 1, 6)
WEEKDAYS = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"]


def vocabulary():
    """Every word that a language knows, so that random lines reach deep into its rules."""
    found = {"#home", "@tag", "+ann", '"', "(", ")", "0", "3", "15", "31", "99999", "2027", "2200"}
    found |= {"3:30", "24:00", "3/4", "2-5", "1.5", "0001-01-01", "9999-12-31"}
    for grammar in languages.grammars():
        found |= {word.text for word in grammar.lexicon}
        for production in grammar.productions:
            for slot in production.pattern.split():
                found |= set(slot.strip(">!?").split("|"))
    return sorted(word.replace("_", " ") for word in found if word and not word.isupper())


FRAGMENTS = [
    *("every", "每", "in", "at", "on the", "until", "starting", "remind me", "before", "after"),
    *(
        "后",
        "点",
        "月",
        "号",
        "周",
        "提前",
        "农历",
        "days",
        "hours",
        "years",
        "last",
        "Friday",
        "pm",
    ),
    *("0", "1", "2", "12", "30", "99999", "三", "十", "tomorrow", "and", "to", "of", "Feb"),
]
words = st.sampled_from(vocabulary()) | st.sampled_from(FRAGMENTS) | st.text(max_size=3)
lines = st.builds(str.join, st.sampled_from([" ", ""]), st.lists(words, max_size=9))
moments = st.datetimes(datetime(1900, 1, 1), datetime(2200, 12, 31))
zones = st.sampled_from([UTC, ZoneInfo("America/New_York"), ZoneInfo("Asia/Shanghai")])


@seeded
@given(lines | st.text(), moments, zones, st.booleans())
def test_any_text_gives_a_sound_reading(text, now, zone, day_first):
    reading = parse(text, now, zone=zone, day_first=day_first)

    assert all(0 <= span.start < span.end <= len(text) for span in reading.spans)
    assert all(first.end <= second.start for first, second in pairwise(reading.spans))
    remaining = iter(text)
    assert all(char in remaining for char in reading.title.replace(" ", ""))
    timed = any(span.field in ("due", "repeat") for span in reading.spans)
    assert timed == bool(reading.due or reading.refused)
    if reading.due:
        assert 1900 <= reading.due.year <= 2200
    if reading.repeat:
        assert str(Rule.parse(reading.repeat)) == reading.repeat


@seeded
@given(lines)
def test_a_line_that_is_ignored_whole_is_its_own_title(text):
    reading = parse(text, NOW, ignore=[(0, len(text))])
    assert (reading.title, reading.spans) == (text.strip(), ())


def some(values, most=3):
    return st.lists(values, min_size=1, max_size=most, unique=True).map(
        lambda chosen: ",".join(map(str, chosen))
    )


def parts(*pieces):
    strategies = [st.just(piece) if isinstance(piece, str) else piece for piece in pieces]
    return st.tuples(*strategies).map("".join)


weekdays = some(st.sampled_from(WEEKDAYS), 7)
places = st.sampled_from([1, 2, 3, 4, -1, -2])
nth_weekdays = some(parts(places.map(str), st.sampled_from(WEEKDAYS)))
monthdays = some(st.integers(1, 31) | st.sampled_from([-1, -2]))
months = some(st.integers(1, 12), 2)
month = st.integers(1, 12).map(str)
by_day = st.one_of(
    st.sampled_from(["DAILY", "WEEKLY", "MONTHLY", "YEARLY", "DAILY;X-WORKDAYS=CN"]),
    parts("WEEKLY;BYDAY=", weekdays),
    parts("MONTHLY;BYMONTHDAY=", monthdays),
    parts("MONTHLY;BYDAY=", nth_weekdays),
    parts("MONTHLY;X-WORKDAYS=CN;BYSETPOS=", some(places, 2)),
    parts("YEARLY;BYMONTH=", months, ";BYMONTHDAY=", monthdays),
    parts("YEARLY;BYMONTH=", months, ";BYDAY=", nth_weekdays),
    parts("YEARLY;BYYEARDAY=", some(st.integers(1, 365))),
    parts("YEARLY;BYWEEKNO=", some(st.integers(1, 52), 2), ";BYDAY=", weekdays),
    parts("YEARLY;RSCALE=CHINESE;BYMONTH=", month, ";BYMONTHDAY=", some(st.integers(1, 30), 2)),
    parts("MONTHLY;RSCALE=CHINESE;BYMONTHDAY=", some(st.integers(1, 30), 2)),
)
interval = st.sampled_from([1, 1, 2, 3, 10]).map(";INTERVAL={}".format)
ending = st.one_of(
    st.just(""),
    st.integers(1, 30).map(";COUNT={}".format),
    st.dates(date(2028, 6, 1), date(2035, 1, 1)).map(";UNTIL={:%Y%m%d}".format),
)
times = st.lists(st.builds(time, st.integers(0, 23), st.sampled_from([0, 15, 30])), max_size=3)


def occurrences(rule, start):
    series = start_series(rule, start, UTC)
    first = series.first()
    return list(islice(series.between(first, first.replace(year=2060, day=1)), 10))


@pytest.mark.parametrize("language", ["en", "zh-hans"])
@seeded
@given(parts("FREQ=", by_day, interval, ending), times)
def test_a_described_rule_reads_back_with_the_same_occurrences(language, text, clocks):
    try:
        rule = Rule.parse(text).at_times(clocks)
        expected = occurrences(rule, NOW if clocks else NOW.date())
    except RuleError:
        assume(False)
    description = describe(rule, language)

    reading = parse(description, NOW)

    assert reading.title == "", description
    assert occurrences(Rule.parse(reading.repeat), reading.due) == expected, description


@pytest.mark.parametrize("language", ["en", "zh-hans"])
@pytest.mark.parametrize(
    "text",
    [
        "FREQ=HOURLY",
        "FREQ=HOURLY;INTERVAL=2;COUNT=5",
        "FREQ=MINUTELY;INTERVAL=45",
        "FREQ=HOURLY;BYDAY=SA,SU",
        "FREQ=HOURLY;INTERVAL=2;BYHOUR=9,10,11,12",
        "FREQ=MINUTELY;INTERVAL=30;BYDAY=MO,TU,WE,TH,FR;BYHOUR=9,10,11",
    ],
)
def test_a_described_sub_daily_rule_reads_back_as_itself(language, text):
    rule = Rule.parse(text)
    reading = parse(describe(rule, language), NOW)
    assert (reading.title, reading.repeat) == ("", str(rule))


def calls_to_parse(text):
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        parse(text, NOW)
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize(
    "piece",
    ["mon, ", "1,", "1h ", "一", "周一", "8点", "在", "tomorrow x ", "@a ", "remind me ", "《"],
)
def test_work_grows_in_step_with_the_line(piece):
    parse("", NOW)
    half = piece * (300 // len(piece))
    assert calls_to_parse(half * 2) < 2.6 * calls_to_parse(half)

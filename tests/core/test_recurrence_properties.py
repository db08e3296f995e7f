from datetime import UTC, datetime, timedelta
from itertools import islice, pairwise
from zoneinfo import ZoneInfo

from dateutil.rrule import rrulestr
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from reminders.core.recurrence import (
    Rule,
    RuleError,
    Series,
    after_completion,
    describe,
    start_series,
)

quick = settings(
    derandomize=True, deadline=None, max_examples=150, suppress_health_check=list(HealthCheck)
)

FAR = datetime(2300, 1, 1, tzinfo=UTC)
DAYS = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"]
ZONES = ["Asia/Shanghai", "America/New_York", "America/Nuuk", "Australia/Lord_Howe"]


def some(*values):
    chosen = st.lists(st.sampled_from(values), min_size=1, max_size=3, unique=True)
    return chosen.map(lambda items: ",".join(map(str, items)))


def texts(frequency, **optional):
    parts = st.fixed_dictionaries(
        {"FREQ": st.just(frequency)},
        optional={"INTERVAL": st.sampled_from([1, 2, 3, 5, 45]), **optional},
    )
    return parts.map(lambda found: ";".join(f"{name}={value}" for name, value in found.items()))


def standard(**extra):
    """Rules with no day past the 28th, which dateutil reads as we do."""
    common = {
        "BYMONTH": some(1, 2, 3, 11, 12),
        "BYHOUR": some(0, 1, 2, 3, 23),
        "BYMINUTE": some(0, 15, 30),
        "COUNT": st.integers(1, 20),
        **extra,
    }
    plain, counted = some(*DAYS), some("1MO", "2TU", "5FR", "-1SU", "-2WE")
    dates, positions = some(1, 13, 28, -1, -3), some(1, 2, -1)
    return st.one_of(
        texts("MINUTELY", BYDAY=plain, **common),
        texts("HOURLY", BYDAY=plain, **common),
        texts("DAILY", BYDAY=plain, BYMONTHDAY=dates, BYSETPOS=positions, **common),
        texts("WEEKLY", BYDAY=plain, WKST=st.sampled_from(DAYS), **common),
        texts("MONTHLY", BYDAY=plain | counted, BYMONTHDAY=dates, BYSETPOS=positions, **common),
        texts("YEARLY", BYDAY=plain | counted, BYSETPOS=positions, **common),
        texts("YEARLY", BYYEARDAY=some(1, 60, 366, -1), BYMONTHDAY=dates),
        texts("YEARLY", BYWEEKNO=some(1, 12, 53, -1), BYDAY=plain, WKST=st.sampled_from(DAYS)),
    )


any_text = st.one_of(
    standard(),
    standard(**{"X-WORKDAYS": st.just("CN"), "UNTIL": st.sampled_from(["20280301", "20300101"])}),
    texts("WEEKLY", BYDAY=some(*DAYS), BYSETPOS=some(1, -1), **{"X-TIMES": some("0230", "2330")}),
    texts("MONTHLY;RSCALE=CHINESE", BYMONTHDAY=some(1, 30, -1), BYMONTH=some(1, "6L", 12)),
    texts("MONTHLY", BYMONTHDAY=some(29, 30, 31), BYMONTH=some(1, 2, 4)),
)
seconds = st.datetimes(datetime(2020, 1, 1), datetime(2030, 1, 1)).map(
    lambda moment: moment.replace(microsecond=0, fold=0)
)
eves_of_clock_changes = st.sampled_from(
    [datetime(2027, 3, 13, 23, 30), datetime(2027, 3, 27, 22), datetime(2027, 11, 6, 23, 30)]
)


def valid(text):
    try:
        return Rule.parse(text)
    except RuleError:
        return None


rules = any_text.map(valid).filter(bool)
zones = st.sampled_from(ZONES).map(ZoneInfo)


@quick
@given(rules, seconds | eves_of_clock_changes, zones, st.booleans())
def test_occurrences_rise_strictly_and_every_method_agrees(rule, anchor, zone, date_only):
    date_only = date_only and not rule.needs_time
    series = Series(rule, anchor.date() if date_only else anchor, zone)
    assume(series.first())
    found = list(islice(series.between(series.first(), FAR.date() if date_only else FAR), 12))
    tick = timedelta(days=1) if date_only else timedelta(seconds=1)
    assert found[0] == series.first()
    assert series.latest(found[0] - tick) is None
    for earlier, later in pairwise(found):
        assert earlier < later
        assert series.after(earlier) == series.after(later - tick) == later
        assert series.latest(later - tick) == series.latest(earlier) == earlier
    if len(found) < 12:
        assert series.after(found[-1]) is None


@quick
@given(standard().filter(valid), seconds.filter(lambda moment: moment.day <= 28))
def test_agrees_with_dateutil_where_nothing_clamps(text, anchor):
    series = Series(Rule.parse(text), anchor, UTC)
    ours = list(islice(series.between(anchor.replace(tzinfo=UTC), FAR), 25))
    assume(ours)  # dateutil would search to the year 9999
    wanted = 25 if series.rule.count and ours[-1].year < 2050 else len(ours)
    theirs = islice(rrulestr(text, dtstart=anchor), wanted)
    assert ours == [moment.replace(tzinfo=UTC) for moment in theirs if moment.year <= 2200]


@quick
@given(rules, seconds, zones)
def test_a_completion_is_followed_by_a_later_due(rule, start, zone):
    try:
        first = start_series(rule, start, zone).first()
    except RuleError:
        assume(False)
    assert first >= start.replace(tzinfo=zone).astimezone(UTC)
    following = after_completion(rule, first, first, zone)
    assert following is None or following > first


@quick
@given(rules, st.none() | seconds)
def test_every_rule_is_written_back_and_described(rule, anchor):
    assert Rule.parse(str(rule)) == rule
    assert describe(rule, "en", anchor).startswith("every ")
    assert "每" in describe(rule, "zh-hans", anchor)


@quick
@given(any_text, st.text(max_size=6) | st.text("=;,-+019LTZ{}", max_size=6), st.integers(0, 80))
def test_no_text_raises_anything_but_a_rule_error(text, noise, place):
    text = text[:place] + noise + text[place:]
    try:
        outcome = str(start_series(Rule.parse(text), datetime(2027, 1, 6, 16), UTC).rule)
    except RuleError as error:
        outcome = error.message("en") + error.message("zh-hans")
    assert outcome.startswith("FREQ=") or outcome.endswith("。")

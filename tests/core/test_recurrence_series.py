from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from reminders.core.moments import instant, spell
from reminders.core.recurrence import Rule, RuleError, Series, after_completion, start_series
from tests.support.common import SHANGHAI

NEW_YORK = ZoneInfo("America/New_York")


def wall(text):
    return datetime.fromisoformat(text) if " " in text else date.fromisoformat(text)


def due(text, zone=SHANGHAI):
    return instant(wall(text), zone) if " " in text else wall(text)


def series(rule, anchor, zone=SHANGHAI, **options):
    return Series(Rule.parse(f"FREQ={rule}"), wall(anchor), zone, **options)


def opening(found, count):
    """The first occurrences as local text, with the year and the zone's offset."""
    texts, current = [], found.first()
    while current and len(texts) < count:
        texts.append(spell(current, found.zone))
        current = found.after(current)
    return texts


def short(found, count):
    return ", ".join(text[5:16].replace("T", " ") for text in opening(found, count))


def test_the_wall_clock_holds_when_daylight_saving_starts():
    daily = series("DAILY", "2027-03-01 09:00", NEW_YORK)
    assert daily.after(due("2027-03-13 09:00", NEW_YORK)) == datetime(2027, 3, 14, 13, tzinfo=UTC)


@pytest.mark.parametrize(
    ("rule", "anchor", "expected"),
    [
        ("DAILY", "2027-03-13 02:30", "03-13 02:30, 03-14 03:30, 03-15 02:30"),
        ("DAILY;BYHOUR=2,3", "2027-03-14 02:30", "03-14 03:30, 03-15 02:30, 03-15 03:30"),
        ("DAILY;X-TIMES=0230,0310", "2027-03-14 00:00", "03-14 03:10, 03-14 03:30, 03-15 02:30"),
        ("HOURLY", "2027-03-14 01:00", "03-14 01:00, 03-14 03:00, 03-14 04:00"),
        ("HOURLY", "2027-11-07 01:00", "11-07 01:00, 11-07 01:00, 11-07 02:00"),
        ("HOURLY;INTERVAL=8", "2027-03-13 22:00", "03-13 22:00, 03-14 07:00, 03-14 15:00"),
        ("HOURLY;BYDAY=SU", "2027-11-07 01:00", "11-07 01:00, 11-07 02:00, 11-07 03:00"),
    ],
)
def test_clock_changes(rule, anchor, expected):
    assert short(series(rule, anchor, NEW_YORK), 3) == expected


def test_a_repeated_time_fires_once_at_the_first():
    assert opening(series("DAILY", "2027-11-07 01:30", NEW_YORK), 2) == [
        "2027-11-07T01:30:00-04:00",
        "2027-11-08T01:30:00-05:00",
    ]


def test_a_gap_at_midnight_keeps_the_order():
    nuuk = series("DAILY;X-TIMES=0010,2330", "2027-03-27 12:00", ZoneInfo("America/Nuuk"))
    assert short(nuuk, 3) == "03-28 00:10, 03-28 00:30, 03-28 23:30"


def test_the_same_anchor_follows_its_zone():
    hours = [
        series("DAILY", "2027-01-07 10:00", ZoneInfo(zone)).first().hour
        for zone in ("Asia/Tokyo", "Asia/Singapore")
    ]
    assert hours == [1, 2]


def test_weekdays_are_local_ones():
    weekdays = series("WEEKLY;BYDAY=MO,TU,WE,TH,FR", "2027-01-07 07:00:20")
    friday = due("2027-01-08 07:00:20")
    assert weekdays.after(friday) == datetime(2027, 1, 10, 23, 0, 20, tzinfo=UTC)


@pytest.mark.parametrize(
    ("rule", "anchor", "expected"),
    [
        ("MONTHLY", "2027-01-30", "01-30, 02-28, 03-30, 04-30"),
        ("MONTHLY;BYMONTHDAY=31", "2027-01-06", "01-31, 02-28, 03-31, 04-30"),
        ("MONTHLY;BYMONTHDAY=30,31", "2027-02-01", "02-28, 03-30, 03-31, 04-30"),
        ("YEARLY", "2028-02-29", "02-29, 02-28, 02-28, 02-28, 02-29"),
        ("YEARLY;BYMONTH=2;BYMONTHDAY=29", "2027-01-06", "02-28, 02-29, 02-28"),
        ("MONTHLY;BYDAY=1MO,FR", "2027-01-01", "01-01, 01-04, 01-08, 01-15"),
        ("WEEKLY;BYDAY=MO,FR;BYSETPOS=1", "2027-01-06", "01-11, 01-18"),
        ("DAILY;X-WORKDAYS=CN", "2025-04-26 08:25", "04-27 08:25, 04-28 08:25"),
        ("DAILY;X-WORKDAYS=CN", "2025-04-30", "04-30, 05-06"),
        ("MONTHLY;X-WORKDAYS=CN;BYSETPOS=1,-1", "2025-01-01", "01-02, 01-27, 02-05, 02-28"),
        (
            "MONTHLY;BYDAY=MO,TU;BYSETPOS=1;X-TIMES=0800,2030",
            "2027-01-01 00:00",
            "01-04 08:00, 01-04 20:30, 02-01 08:00",
        ),
    ],
)
def test_occurrences(rule, anchor, expected):
    assert short(series(rule, anchor), expected.count(",") + 1) == expected


def test_a_year_without_a_notice_is_monday_to_friday_plus_overrides():
    assert short(series("DAILY;X-WORKDAYS=CN", "2040-09-28"), 3) == "09-28, 10-01, 10-02"
    overrides = {date(2040, 9, 30): True, date(2040, 10, 1): False}
    overridden = series("DAILY;X-WORKDAYS=CN;COUNT=3", "2040-09-28", workdays=overrides)
    assert short(overridden, 9) == "09-28, 09-30, 10-02"


@pytest.mark.parametrize(
    ("end", "anchor", "last"),
    [
        ("COUNT=3", "2027-01-06", "2027-01-08"),
        ("COUNT=3", "2027-01-06 23:00", "2027-01-08 23:00"),
        ("UNTIL=20270108", "2027-01-06 23:00", "2027-01-08 23:00"),
        ("UNTIL=20270108T230000", "2027-01-06 23:00", "2027-01-08 23:00"),
        ("UNTIL=20270108T145959Z", "2027-01-06 23:00", "2027-01-07 23:00"),
        ("UNTIL=20270107T160000Z", "2027-01-06", "2027-01-08"),
        ("INTERVAL=1", "2200-12-01 23:00", "2200-12-31 23:00"),
    ],
)
def test_a_series_ends(end, anchor, last):
    daily = series(f"DAILY;{end}", anchor)
    far = datetime.max.replace(tzinfo=UTC) if " " in anchor else date.max
    assert daily.latest(far) == due(last)
    assert daily.after(due(last)) is None
    assert daily.after(far) is None


def test_between_includes_its_start_only():
    found = series("DAILY", "2017-01-06").between(date(2027, 1, 6), date(2027, 1, 8))
    assert list(found) == [date(2027, 1, 6), date(2027, 1, 7)]


def test_nothing_is_latest_before_the_first():
    daily = series("DAILY", "2027-01-06 09:00")
    assert daily.latest(daily.first() - timedelta(seconds=1)) is None


@pytest.mark.parametrize(
    ("rule", "anchor", "named"),
    [("HOURLY", "2027-01-06", "needs a due time"), ("DAILY", "0001-01-01 00:00", "1900 and 2200")],
)
def test_an_unusable_anchor_is_refused(rule, anchor, named):
    with pytest.raises(RuleError, match=named):
        series(rule, anchor)


@pytest.mark.parametrize(
    ("rule", "start", "expected"),
    [
        ("WEEKLY;INTERVAL=2;BYDAY=TU", "2027-01-06", "01-12, 01-26"),
        ("MONTHLY;INTERVAL=3;BYMONTHDAY=1", "2027-01-06", "02-01, 05-01"),
        ("MONTHLY;BYMONTHDAY=31", "2027-02-06", "02-28, 03-31"),
        ("MONTHLY;BYMONTH=2,3", "2027-01-31", "02-28, 03-31"),
        ("DAILY;INTERVAL=2;BYHOUR=9;BYMINUTE=0", "2027-01-06 16:00", "01-07 09:00, 01-09 09:00"),
        ("DAILY;BYHOUR=8,20", "2027-01-06", "01-06 08:00, 01-06 20:00"),
        ("WEEKLY;BYDAY=SU", "2027-03-10 02:30", "03-14 03:30, 03-21 02:30"),
    ],
)
def test_a_new_series_starts_at_its_first_match(rule, start, expected):
    started = start_series(Rule.parse(f"FREQ={rule}"), wall(start), NEW_YORK)
    stored = Series(Rule.parse(str(started.rule)), started.anchor, NEW_YORK)
    assert short(stored, 2) == expected


def test_listed_times_do_not_take_the_seconds_of_now():
    started = start_series(
        Rule.parse("FREQ=DAILY;X-TIMES=2030"), wall("2027-01-06 16:00:37"), SHANGHAI
    )
    assert started.anchor == wall("2027-01-06 20:30")


@pytest.mark.parametrize(
    "rule",
    [
        "DAILY;UNTIL=20270105",
        "YEARLY;BYMONTH=3;BYYEARDAY=1",
        "MONTHLY;BYDAY=1MO;BYMONTHDAY=20",
        "WEEKLY;BYDAY=MO;BYSETPOS=2",
    ],
)
def test_a_rule_that_never_fires_cannot_start(rule):
    with pytest.raises(RuleError, match="never fires"):
        start_series(Rule.parse(f"FREQ={rule}"), date(2027, 1, 6), SHANGHAI)


@pytest.mark.parametrize(
    ("rule", "done", "previous", "expected"),
    [
        ("DAILY;INTERVAL=3", "2027-01-06 07:00", "2027-01-01 09:00", "2027-01-09 09:00"),
        ("DAILY;INTERVAL=3", "2027-01-06 01:00", "2027-01-20", "2027-01-09"),
        ("DAILY;COUNT=1", "2027-01-06 16:00", "2027-01-07", "2027-01-07"),
        ("MONTHLY", "2027-01-31 16:00", "2027-01-10", "2027-02-28"),
        ("HOURLY;INTERVAL=8", "2027-01-06 16:20:05", "2027-01-06 09:00", "2027-01-07 00:20:05"),
        ("WEEKLY;BYDAY=FR", "2027-01-06 16:00", "2027-01-01", "2027-01-08"),
        ("WEEKLY;BYDAY=FR", "2027-01-06 16:00", "2027-01-08", "2027-01-15"),
        ("DAILY;INTERVAL=7;BYDAY=TU", "2027-01-06 16:00", "2027-01-05", "2027-01-12"),
        ("DAILY;X-WORKDAYS=CN", "2025-04-30 16:00", "2025-04-30", "2025-05-06"),
        ("DAILY;BYHOUR=8,20", "2027-01-06 08:05", "2027-01-06 08:00", "2027-01-06 20:00"),
        ("DAILY;BYHOUR=8,20", "2027-01-06 07:55", "2027-01-06 08:00", "2027-01-06 20:00"),
        ("DAILY;BYHOUR=8,20", "2027-01-06 07:00", "2027-01-05 20:00", "2027-01-06 08:00"),
        ("WEEKLY;UNTIL=20270112", "2027-01-06 16:00", "2027-01-01", None),
    ],
)
def test_repeating_from_completion(rule, done, previous, expected):
    found = after_completion(Rule.parse(f"FREQ={rule}"), due(done), due(previous), SHANGHAI)
    assert found == (expected and due(expected))

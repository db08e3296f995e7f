"""What `parse` gives beside a title and a date, and what its options change."""

import re
from datetime import date, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from reminders.core.moments import instant
from reminders.core.phrases import Reading, parse
from reminders.core.phrases.chart import Charter
from reminders.core.phrases.grammar import Grammar
from reminders.core.phrases.languages import grammars
from reminders.core.recurrence import Rule, start_series
from tests.support.common import SHANGHAI

NOW = datetime(2027, 1, 6, 16)  # a Wednesday
NEW_YORK = ZoneInfo("America/New_York")


def spanned(text, **options):
    return [(span.field, text[span.start : span.end]) for span in parse(text, NOW, **options).spans]


def test_every_field_is_read_with_its_span():
    text = (
        "💊 pay rent on the 1st of every month at 9am p1 #home @bills +ann, remind me 1 day before"
    )
    reading = parse(text, NOW)

    assert reading == Reading(
        title="💊 pay rent",
        due=datetime(2027, 2, 1, 9),
        repeat="FREQ=MONTHLY;BYMONTHDAY=1",
        priority=9,
        list="home",
        tags=("bills",),
        assignee="ann",
        leads=(1440,),
        spans=reading.spans,
    )
    assert spanned(text) == [
        ("repeat", "on the 1st of every month"),
        ("due", "at 9am"),
        ("priority", "p1"),
        ("list", "#home"),
        ("tags", "@bills"),
        ("assignee", "+ann"),
        ("remind", "remind me 1 day before"),
    ]


def test_spans_index_the_text_as_it_was_typed():
    assert spanned("İ ﬁ 開會 下週三１５：３０ ＃工作") == [
        ("due", "下週三１５：３０"),
        ("list", "＃工作"),
    ]


def test_a_marker_inside_a_date_splits_its_span():
    assert spanned("gym tomorrow #me 6pm") == [("due", "tomorrow"), ("list", "#me"), ("due", "6pm")]


@pytest.mark.parametrize(
    ("text", "title", "leads"),
    [
        ("dentist tomorrow 4pm remind me 30 min before", "dentist", (30,)),
        ("dentist tomorrow 4pm, 1 hour before", "dentist", (60,)),
        ("dentist tomorrow 4pm with a 30-minute reminder", "dentist", (30,)),
        ("dentist tomorrow 4pm (remind me 1h 30m before)", "dentist", (90,)),
        ("dentist tomorrow 4pm, remind me a day and 10 minutes before", "dentist", (1440, 10)),
        ("remind me 15 min before dentist tomorrow 4pm", "dentist", (15,)),
        ("tomorrow 4pm arrive 10 min early", "arrive 10 min early", ()),
        ("明天下午4点面试，提前15分钟提醒我", "面试", (15,)),
        ("提前半小时提醒我明天下午4点面试", "面试", (30,)),
        ("明天下午4点面试，提前一天和1小时提醒", "面试", (1440, 60)),
        ("明天下午4点面试，提前10分钟到", "面试，提前10分钟到", ()),
        ("明天下午4点面试，记得提醒我", "面试", ()),
    ],
)
def test_leads(text, title, leads):
    reading = parse(text, NOW)
    assert (reading.title, reading.due, reading.leads) == (title, datetime(2027, 1, 7, 16), leads)


def test_a_lead_of_over_ten_years_is_not_taken():
    assert parse("x tomorrow, remind me 11 years before", NOW).leads == ()


@pytest.mark.parametrize(
    ("text", "title", "priority"),
    [
        ("fix tap p1", "fix tap", 9),
        ("P2 fix tap", "fix tap", 7),
        ("fix p3 tap", "fix tap", 5),
        ("fix tap p4", "fix tap", 3),
        ("urgent: fix tap", "fix tap", 9),
        ("fix tap urgent tomorrow", "fix tap", 9),
        ("fix tap, high priority", "fix tap", 7),
        ("fix tap (low priority)", "fix tap", 3),
        ("fix tap, not urgent", "fix tap", 3),
        ("【紧急】修水管", "修水管", 9),
        ("修水管，緊急", "修水管", 9),
        ("修水管 高优先级", "修水管", 7),
        ("修水管p1", "修水管", 9),
        ("修水管，不急", "修水管", 3),
    ],
)
def test_priorities(text, title, priority):
    reading = parse(text, NOW)
    assert (reading.title, reading.priority) == (title, priority)


@pytest.mark.parametrize(
    "text",
    [
        *("urgent care forms", "answer the urgent emails", "sort the high priority bugs"),
        *("resize p1.png", "buy an mp3 player", "find my P45", "更新紧急联系人", "紧急联系人表格"),
        *("fix #123", "learn C# and C++", "give it a +1", "call +44 20 7946 0000", "买牛奶+面包"),
        *("mail ann@example.com", "open https://example.com/#top", "paint it #ff8800", "1 + 1"),
    ],
)
def test_lookalikes_stay_in_the_title(text):
    assert parse(text, NOW) == Reading(text)


def test_known_names_match_in_any_case_and_the_longest_wins():
    reading = parse("plan #home office +ANN", NOW, lists=["Home", "Home Office"], people=["ann"])
    assert (reading.title, reading.list, reading.assignee) == ("plan", "Home Office", "ann")


def test_a_known_name_needs_no_spaces_in_chinese():
    reading = parse("#工作明天开会+小王", NOW, lists=["工作"], people=["小王"])
    assert (reading.title, reading.list, reading.assignee) == ("开会", "工作", "小王")
    assert reading.due == date(2027, 1, 7)


def test_unknown_names_stay_in_the_title():
    text = "post #homework +anna"
    assert parse(text, NOW, lists=["home"], people=["ann"]) == Reading(text)


def test_an_unknown_name_is_not_read_as_a_date():
    assert parse("post #friday", NOW, lists=[]) == Reading("post #friday")


def test_tags_are_kept_once_and_in_order():
    assert parse("shop @town @Errand @errand", NOW).tags == ("town", "Errand")


def test_an_ignored_range_stays_in_the_title():
    reading = parse("watch tomorrow #tv on Friday", NOW, ignore=[(6, 14), (15, 18), (90, 99)])
    assert (reading.title, reading.due, reading.list) == (
        "watch tomorrow #tv",
        date(2027, 1, 8),
        None,
    )


@pytest.mark.parametrize(
    ("text", "day_first", "due"),
    [
        ("tax 3/4", False, date(2027, 3, 4)),
        ("tax 3/4", True, date(2027, 4, 3)),
        ("tax 25/4", False, date(2027, 4, 25)),
        ("tax 2027-03-04", True, date(2027, 3, 4)),
    ],
)
def test_date_order(text, day_first, due):
    assert parse(text, NOW, day_first=day_first).due == due


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("at 9", datetime(2027, 1, 6, 21)),
        ("at 3", datetime(2027, 1, 7, 15)),
        ("this afternoon", date(2027, 1, 6)),
        ("早上", datetime(2027, 1, 7, 9)),
        ("Wednesday", date(2027, 1, 13)),
        ("this Wednesday", date(2027, 1, 6)),
        ("every Wednesday at 9am", datetime(2027, 1, 13, 9)),
        ("every 3 days at 9am", datetime(2027, 1, 7, 9)),
        ("yesterday", date(2027, 1, 5)),
    ],
)
def test_a_date_needs_no_title_and_counts_from_now(text, due):
    reading = parse(text, NOW)
    assert (reading.title, reading.due) == ("", due)


@pytest.mark.parametrize(
    "text",
    ["x 1 Jan 1899", "x 2201-01-01", "x in 999 years", "x Feb 29 2027 9am", "13月1日上午交表"],
)
def test_an_impossible_date_stays_whole(text):
    assert parse(text, NOW) == Reading(text)


def test_hours_elapse_over_a_clock_change():
    spring = parse("in 2 hours", datetime(2027, 3, 14, 1, 30), zone=NEW_YORK).due
    autumn = parse("in 1 hour", datetime(2027, 11, 7, 1, 30), zone=NEW_YORK).due
    hourly = parse("every hour", datetime(2027, 11, 7, 1, 30), zone=NEW_YORK).due

    assert spring == datetime(2027, 3, 14, 4, 30)
    assert (autumn, autumn.fold) == (hourly, hourly.fold) == (datetime(2027, 11, 7, 1, 30), 1)


def test_a_series_keeps_a_time_that_the_clocks_skip_on_its_first_day():
    reading = parse("every day at 2:30am", datetime(2027, 3, 13, 12), zone=NEW_YORK)
    assert reading.due == datetime(2027, 3, 14, 2, 30)


def test_a_named_zone_is_converted():
    assert parse("call tomorrow 9am EST", NOW, zone=SHANGHAI).due == datetime(2027, 1, 7, 22)


def test_the_rule_names_a_day_that_the_first_month_lacks():
    reading = parse("rent every month on the 31st", datetime(2027, 2, 10))
    assert (reading.due, reading.repeat) == (date(2027, 2, 28), "FREQ=MONTHLY;BYMONTHDAY=31")


def test_statutory_workdays_include_make_up_days():
    reading = parse("每个工作日8:25打卡", datetime(2025, 4, 26, 16), zone=SHANGHAI)
    series = start_series(Rule.parse(reading.repeat), reading.due, SHANGHAI)

    assert (reading.title, reading.due) == ("打卡", datetime(2025, 4, 27, 8, 25))
    before_holiday = instant(datetime(2025, 4, 30, 9), SHANGHAI)
    assert series.after(before_holiday) == instant(datetime(2025, 5, 6, 8, 25), SHANGHAI)


@pytest.mark.parametrize("text", ["每个工作日8:25打卡", "下个工作日8:25打卡"])
def test_workday_overrides_apply(text):
    reading = parse(text, NOW, workdays={date(2027, 1, 7): False})
    assert reading.due == datetime(2027, 1, 8, 8, 25)


@pytest.mark.parametrize(
    "text", ["water every 3 days after completion", "water every! 3 days", "完成后每3天water"]
)
def test_a_repeat_can_count_from_completion(text):
    reading = parse(text, NOW)
    assert (reading.title, reading.repeat) == ("water", "FREQ=DAILY;INTERVAL=3")
    assert reading.repeat_from == "completion"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("blink every minute", "too_often"),
        ("每30秒眨眼", "too_often"),
        ("party every Feb 30 at 8pm", "no_such_day"),
        ("swim every Friday until 2020-01-01", "never"),
    ],
)
def test_a_refused_repeat_is_not_half_read_and_can_be_ignored(text, cause):
    reading = parse(text, NOW)

    assert (reading.title, reading.due, reading.repeat) == (text, None, None)
    assert reading.refused.cause == cause
    assert parse(text, NOW, ignore=[span[1:] for span in reading.spans]) == Reading(text)


def test_a_new_language_composes_with_the_others(monkeypatch):
    german = Grammar()
    german.words("WEEKDAY", {"freitag": 4})
    german.rule("CLOCK", "um HOUR uhr")
    german.rule("EVERY", "jeden EACH")
    monkeypatch.setattr(
        "reminders.core.phrases.parser._charter", lambda _: Charter([*grammars(), german])
    )

    reading = parse("Müll jeden Freitag um 19 Uhr", NOW)

    assert (reading.title, reading.due) == ("Müll", datetime(2027, 1, 8, 19))
    assert reading.repeat == "FREQ=WEEKLY;BYDAY=FR"


def test_every_category_that_a_rule_uses_is_defined():
    productions = [production for grammar in grammars() for production in grammar.productions]
    figures = Path(parse.__code__.co_filename).with_name("figures.py").read_text(encoding="utf-8")
    defined = {production.category for production in productions}
    defined |= {word.category for grammar in grammars() for word in grammar.lexicon}
    defined |= {"<end>", "<glued>", "<latin>", "<letter>", "<capitalised>"}
    defined |= {*re.findall(r'"([A-Z_<].*?)"', figures)}

    used = {
        name for rule in productions for name in re.findall(r"[A-Z_]{2,}|<[\w-]+>", rule.pattern)
    }

    assert used - defined == set()


@pytest.mark.parametrize(
    ("text", "zone", "due"),
    [
        ("call every Monday at 9am PST", NEW_YORK, datetime(2027, 1, 11, 12)),
        ("每周一东京时间9点", SHANGHAI, datetime(2027, 1, 11, 8)),
        ("call every day at 11pm UTC", SHANGHAI, datetime(2027, 1, 7, 7)),
        # The gap changes in summer; the weekday is another one.
        ("call every day at 9am EST", SHANGHAI, None),
        ("call every Monday at 11pm UTC", SHANGHAI, None),
    ],
)
def test_a_repeat_in_another_zone_is_converted_only_if_that_holds_all_year(text, zone, due):
    reading = parse(text, NOW, zone=zone)
    assert reading.due == due
    assert due or reading.title == text


@pytest.mark.parametrize(
    ("line", "day"),
    [("2051年春分去踏青", date(2051, 3, 20)), ("冬至吃饺子", date(2027, 12, 22))],
)
def test_solar_terms_fall_on_the_almanacs_day(line, day):
    assert parse(line, NOW).due == day

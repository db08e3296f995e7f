from datetime import date, datetime, time

import pytest

from reminders.core.recurrence import Rule, RuleError, describe

TWICE = [time(20, 30), time(8)]


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("rrule:byday=tu;interval=2;freq=weekly", "FREQ=WEEKLY;INTERVAL=2;BYDAY=TU"),
        (" FREQ=WEEKLY;INTERVAL=1;BYDAY=SU,MO,SU;WKST=MO;\n", "FREQ=WEEKLY;BYDAY=MO,SU"),
        ("FREQ=MONTHLY;BYDAY=-1FR,+2FR", "FREQ=MONTHLY;BYDAY=2FR,-1FR"),
        ("FREQ=MONTHLY;BYMONTHDAY=-1,15,01", "FREQ=MONTHLY;BYMONTHDAY=1,15,-1"),
        ("RSCALE=CHINESE;FREQ=YEARLY;SKIP=BACKWARD", "FREQ=YEARLY;RSCALE=CHINESE"),
        ("UNTIL=20270301T000000Z;FREQ=DAILY;BYSECOND=0", "FREQ=DAILY;UNTIL=20270301T000000Z"),
        ("FREQ=MINUTELY;BYMINUTE=30,0", "FREQ=MINUTELY;BYMINUTE=0,30"),
    ],
)
def test_a_rule_has_one_spelling(text, canonical):
    assert str(Rule.parse(text)) == canonical
    assert len({Rule.parse(text), Rule.parse(canonical)}) == 1


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("", "needs a FREQ"),
        ("every day", "NAME=VALUE"),
        ("FREQ=DAILY;COUNT=３", "NAME=VALUE"),
        ("FREQ=DAILY;" + " " * 600, "500 characters"),
        ("FREQ=DAILY;TT_SKIP=HOLIDAY", "TT_SKIP is not supported"),
        ("FREQ=DAILY;FREQ=WEEKLY", "FREQ appears more than once"),
        ("FREQ=FORTNIGHTLY", "FREQ must be"),
        ("FREQ=DAILY;INTERVAL=0", "INTERVAL must be 1..9999"),
        ("FREQ=DAILY;COUNT=1001", "COUNT must be 1..1000"),
        ("FREQ=DAILY;UNTIL=20270230", "UNTIL must be"),
        ("FREQ=DAILY;UNTIL=22010101", "UNTIL must be"),
        ("FREQ=DAILY;BYHOUR=24", "BYHOUR must be 0..23"),
        ("FREQ=DAILY;X-TIMES=2460", "X-TIMES must be"),
        ("FREQ=DAILY;X-WORKDAYS=US", "X-WORKDAYS must be CN"),
        ("FREQ=MONTHLY;BYMONTHDAY=0", "BYMONTHDAY must be"),
        ("FREQ=MONTHLY;BYDAY=6MO", "BYDAY must be"),
        ("FREQ=YEARLY;BYMONTH=6L", "BYMONTH must be"),
        ("FREQ=WEEKLY;BYDAY=1MO", "BYDAY=1MO cannot be used with FREQ=WEEKLY"),
        ("FREQ=DAILY;COUNT=2;UNTIL=20280101", "COUNT cannot be used with UNTIL"),
        ("FREQ=WEEKLY;RSCALE=CHINESE", "RSCALE cannot be used with FREQ=WEEKLY"),
        ("FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30", "no such day"),
        ("FREQ=YEARLY;BYMONTH=4,6;BYMONTHDAY=31", "no such day"),
        ("FREQ=MONTHLY;RSCALE=CHINESE;BYMONTHDAY=31", "no such day"),
        ("FREQ=DAILY;BYSETPOS=2", "never fires"),
        ("FREQ=SECONDLY", "five minutes"),
        ("FREQ=MINUTELY;INTERVAL=4", "five minutes"),
        ("FREQ=HOURLY;BYMINUTE=1,58", "five minutes"),
        ("FREQ=DAILY;BYMINUTE=0,4", "five minutes"),
        ("FREQ=DAILY;X-TIMES=0001,2358", "five minutes"),
    ],
)
def test_a_refusal_names_its_cause(text, named):
    with pytest.raises(RuleError) as refusal:
        Rule.parse(text)
    assert named in refusal.value.message("en")
    assert refusal.value.message("zh-hans").endswith("。")


@pytest.mark.parametrize(
    ("text", "needed"),
    [("FREQ=DAILY", False), ("FREQ=HOURLY", True), ("FREQ=WEEKLY;X-TIMES=0800", True)],
)
def test_needs_time(text, needed):
    assert Rule.parse(text).needs_time is needed


@pytest.mark.parametrize(
    ("text", "times", "spelt"),
    [
        ("FREQ=DAILY", [time(8), time(20)], "FREQ=DAILY;BYHOUR=8,20;BYMINUTE=0"),
        ("FREQ=DAILY", TWICE, "FREQ=DAILY;BYHOUR=8,20;BYMINUTE=0,30;BYSETPOS=1,4"),
        ("FREQ=WEEKLY;BYHOUR=1", TWICE, "FREQ=WEEKLY;X-TIMES=0800,2030"),
        ("FREQ=DAILY;BYHOUR=8,20;BYMINUTE=0,30;BYSETPOS=1,4", [], "FREQ=DAILY"),
        (
            "FREQ=MONTHLY;BYDAY=MO,TU;BYSETPOS=1",
            [time(8), time(20)],
            "FREQ=MONTHLY;BYDAY=MO,TU;BYSETPOS=1;X-TIMES=0800,2000",
        ),
    ],
)
def test_times_of_day_use_standard_parts_where_they_can(text, times, spelt):
    assert str(Rule.parse(text).at_times(times)) == spelt


@pytest.mark.parametrize(
    ("text", "english", "chinese"),
    [
        ("MINUTELY;INTERVAL=45", "every 45 minutes", "每45分钟"),
        (
            "HOURLY;BYHOUR=9,10,11",
            "every hour from 9:00 to 11:59",
            "每小时（9:00至11:59）",
        ),
        (
            "DAILY;BYHOUR=8,20;BYMINUTE=0,30;BYSETPOS=1,4;COUNT=10",
            "every day at 8:00 and 20:30, 10 times",
            "每天8:00和20:30，共10次",
        ),
        (
            "DAILY;X-WORKDAYS=CN;BYHOUR=6;BYMINUTE=25",
            "every statutory workday at 06:25",
            "每个工作日06:25",
        ),
        ("WEEKLY;INTERVAL=2;BYDAY=TU", "every other week on Tuesday", "每2周的周二"),
        (
            "WEEKLY;BYDAY=MO,TU,WE,TH,FR;UNTIL=20270301",
            "every weekday until March 1, 2027",
            "每周一至周五，直到2027年3月1日",
        ),
        ("WEEKLY;BYDAY=SA;BYMONTH=7", "every week on Saturday in July", "每周六（限7月）"),
        ("MONTHLY;BYMONTHDAY=-1", "every month on the last day", "每月最后一天"),
        ("MONTHLY;BYDAY=2WE", "every month on the second Wednesday", "每月第二个周三"),
        (
            "MONTHLY;X-WORKDAYS=CN;BYSETPOS=-1",
            "every month on the last statutory workday",
            "每月最后一个工作日",
        ),
        (
            "MONTHLY;BYDAY=FR;BYMONTHDAY=13",
            "every month on the 13th if it is Friday",
            "每月13号（须是周五）",
        ),
        ("YEARLY;BYMONTH=5;BYMONTHDAY=22", "every year on May 22nd", "每年5月22日"),
        (
            "YEARLY;RSCALE=CHINESE;BYMONTH=6L;BYMONTHDAY=21",
            "every lunar year on the 21st of the leap 6th month",
            "每年农历闰六月廿一",
        ),
        (
            "MONTHLY;RSCALE=CHINESE;BYMONTHDAY=1,10,15,20,30",
            "every lunar month on the 1st, 10th, 15th, 20th and 30th",
            "农历每月初一、初十、十五、二十和三十",
        ),
    ],
)
def test_a_rule_reads_in_plain_words(text, english, chinese):
    rule = Rule.parse(f"FREQ={text}")
    assert (describe(rule, "en"), describe(rule, "zh-hans")) == (english, chinese)


@pytest.mark.parametrize(
    ("text", "anchor", "words"),
    [
        ("FREQ=WEEKLY", date(2027, 1, 6), "every week on Wednesday"),
        ("FREQ=MONTHLY", datetime(2027, 1, 31, 9), "every month on the 31st"),
        ("FREQ=DAILY;BYHOUR=8,20", datetime(2027, 1, 6, 8, 15), "every day at 8:15 and 20:15"),
        (
            "FREQ=YEARLY;RSCALE=CHINESE",
            date(2027, 9, 15),
            "every lunar year on the 15th of the 8th month",
        ),
    ],
)
def test_an_anchor_fills_in_what_the_rule_leaves_unsaid(text, anchor, words):
    assert describe(Rule.parse(text), "en", anchor) == words

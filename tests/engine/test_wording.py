import re
from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reminders.engine.gathering import NEWS
from reminders.wording import Subject, Wording
from tests.support.common import SHANGHAI

pytestmark = pytest.mark.standalone

NOW = datetime(2027, 1, 6, 8, tzinfo=UTC)
TOMORROW_AFTERNOON = datetime(2027, 1, 7, 7, 30, tzinfo=UTC)


def wording(channel, language):
    return Wording(channel, language, SHANGHAI, NOW)


@pytest.mark.parametrize(
    ("channel", "language", "count", "text"),
    [
        ("standard", "zh-hans", 3, "您有3条待办事项"),
        ("mobile", "zh-hans", 3, "【待办】3项"),
        ("voice", "zh-hans", 3, "您当前有3个待处理任务"),
        ("standard", "en", 0, "You have 0 to-dos"),
        ("standard", "en", 1, "You have 1 to-do"),
        ("mobile", "en", 3, "[To-do] 3"),
        ("voice", "en", 3, "You currently have 3 things to do"),
        ("voice", "en", 1, "You currently have 1 thing to do"),
    ],
)
def test_counts(channel, language, count, text):
    assert wording(channel, language).count(count) == text


@pytest.mark.parametrize(
    ("channel", "language", "priority", "due", "text"),
    [
        ("standard", "en", 6, TOMORROW_AFTERNOON, "[Urgent] Tax, due tomorrow 15:30"),
        ("standard", "en", 5, date(2027, 1, 8), "To-do: Tax, due Friday"),
        ("standard", "en", 0, date(2026, 12, 30), "[Urgent] Tax, was due Dec 30, 2026"),
        ("standard", "zh-hans", 6, TOMORROW_AFTERNOON, "【紧急】Tax，明天 15:30截止"),
        ("standard", "zh-hans", 0, None, "待办：Tax"),
        ("mobile", "en", 0, date(2027, 3, 1), "To-do: Tax · Mar 1"),
        (
            "voice",
            "en",
            9,
            TOMORROW_AFTERNOON,
            "This is urgent. Tax, due tomorrow at 3 30 in the afternoon.",
        ),
        ("voice", "zh-hans", 9, TOMORROW_AFTERNOON, "有一件紧急的事，Tax，明天下午3点半截止。"),
    ],
)
def test_one_todo(channel, language, priority, due, text):
    assert wording(channel, language).todo(Subject(1, "Tax", priority, due)) == text


@pytest.mark.parametrize(
    ("language", "title", "said"),
    [
        ("en", "Q&A *draft* [v2] 💊 at https://example.org/a?b=c", "Q and A draft v2 at a link"),
        (
            "en",
            "Take 1/2 tablet, pay $50.20 by 3/4",
            "Take half tablet, pay 50.20 dollars by 3 slash 4",
        ),
        ("zh-hans", "8:30吃1/2片药，降价50%", "8点30吃二分之一片药，降价百分之50"),
        ("en", "💊", "a to-do"),
    ],
)
def test_voice_keeps_a_titles_meaning_without_its_symbols(language, title, said):
    assert said in wording("voice", language).todo(Subject(1, title, 0, None))


todos = st.builds(
    Subject,
    id=st.just(1),
    title=st.text(min_size=1, max_size=500) | st.just("x" * 500),
    priority=st.integers(0, 10),
    due=st.none() | st.dates(date(1900, 1, 1), date(2200, 1, 1)) | st.just(TOMORROW_AFTERNOON),
    nag=st.sampled_from([0, 3, 12]),
    nags=st.just(12),
    assignee=st.sampled_from(["", "", "b.e_n@" * 25]),
    news=st.sampled_from(["", "", "", *NEWS]),
    sender=st.just("a.d_a@" * 25),
)


@given(
    kind=st.sampled_from(["deadline", "unblocked", "morning", "bundle", "test", "assigned"]),
    language=st.sampled_from(["en", "zh-hans"]),
    todos=st.lists(todos, min_size=1, max_size=8),
    late=st.booleans(),
)
def test_mobile_fits_a_lock_screen_and_voice_has_no_symbols(kind, language, todos, late):
    assert len(wording("mobile", language).notification(kind, todos, late=late)) <= 160
    spoken = wording("voice", language).notification(kind, todos, late=late)
    assert not re.search(r"[\[\]【】(){}<>*#@_/:|\n]", spoken)

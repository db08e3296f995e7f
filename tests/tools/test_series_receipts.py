"""The due value that a tick leaves is the next one, and must not read as the one just done."""

import pytest


@pytest.mark.parametrize(
    ("language", "channel", "mark", "start"),
    [
        ("en", "standard", "done", "Done: Pills, next due tomorrow 20:00\n"),
        ("en", "standard", "skipped", "Skipped: Pills, next due tomorrow 20:00\n"),
        ("en", "mobile", "done", "Done: Pills · next due tomorrow 20:00\n"),
        ("en", "voice", "done", "Done. Pills. The next is due tomorrow at 8 in the evening. "),
        ("zh-hans", "standard", "done", "已完成：Pills，下一次明天 20:00截止\n"),
        ("zh-hans", "mobile", "done", "已完成：Pills · 下一次明天 20:00\n"),
        ("zh-hans", "voice", "done", "已完成。Pills。下一次是明天晚上8点。"),
    ],
)
def test_a_receipt_calls_the_next_occurrence_the_next(owner, language, channel, mark, start):
    owner.patch("me/", language=language)
    todo = owner.add("Pills", due="2027-01-07T08:00", repeat="FREQ=DAILY;BYHOUR=8,20;BYMINUTE=0")
    response = owner.use("complete-todos", f"channel={channel}", ids=[todo["id"]], mark=mark)
    assert response["template"]["text"].startswith(start)

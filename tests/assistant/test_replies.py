"""How a reply to a plain command reads. The lines are model-written."""

import pytest


@pytest.mark.parametrize(
    ("message", "start"),
    [
        ("find leeks", "You currently have 1 thing to do. Number 1. "),
        ("查找leeks", "您当前有1个待处理任务。 第1个。"),
    ],
)
def test_a_spoken_count_ends_before_the_listing_begins(owner, message, start):
    owner.add("leeks")
    assert owner.post("chat/", message=message, channel="voice")["reply"].startswith(start)


@pytest.mark.parametrize(
    ("request_", "refusal", "reply"),
    [
        ("delete leeks", "no", "All right. Nothing was changed."),
        ("删除leeks", "算了", "好的，没有做任何更改。"),
    ],
)
def test_no_is_understood_after_a_proposal(owner, request_, refusal, reply):
    owner.add("leeks")
    conversation = owner.post("chat/", message=request_)["conversation"]
    assert owner.post("chat/", message=refusal, conversation=conversation)["reply"] == reply
    assert owner.titles() == ["leeks"]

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
    asked = owner.post("chat/", message=request_)
    assert (
        owner.post("chat/", message=refusal, conversation=asked["conversation"])["reply"] == reply
    )
    confirmation = asked["results"][0]["data"]["confirmation"]
    assert owner.get(f"confirmations/{confirmation}/")["state"] == "declined"
    assert owner.titles() == ["leeks"]


@pytest.mark.parametrize(
    ("approved", "words", "reply"),
    [
        (True, "no", "You have approved that already."),
        (True, "yes", "You have approved that already."),
        (False, "no", "All right. Nothing was changed."),
        (False, "yes", "Nothing was changed. That was declined or has expired, so ask again."),
    ],
)
def test_words_after_the_button_are_answered_by_what_it_did(owner, approved, words, reply):
    owner.add("leeks")
    asked = owner.post("chat/", message="delete leeks")
    owner.approve(asked["results"][0], approved)
    assert owner.post("chat/", message=words, conversation=asked["conversation"])["reply"] == reply
    assert owner.titles() == ([] if approved else ["leeks"])

"""With a model set, plain commands take only what is unmistakable. The lines are model-written."""

import pytest

from tests.support.model_server import says


@pytest.fixture
def say(owner, model):
    model.always = says("Noted.")
    owner.add("Call the plumber")
    owner.add("Call the bank")
    body = {}

    def say(message):
        answer = owner.post("chat/", message=message, **body)
        body["conversation"] = answer["conversation"]
        return answer

    return say


@pytest.mark.parametrize(
    "message",
    [
        "add buy stamps tomorrow",
        "add dentist tomorrow 3pm, remind me 30 minutes before",
        "what's due today?",
        "what's on my list",
        "complete call the bank",
        "move the plumber to Friday",
        "delete call the bank",
        "what should I do next",
        "提醒我明天还书",
        "今天有什么待办",
    ],
)
def test_what_is_unmistakable_needs_no_model(say, model, message):
    assert say(message)["results"]
    assert model.requests == []


@pytest.mark.parametrize(
    "message",
    [
        "do laundry",
        "yes",
        "complete the gardening",
        "complete call the dentist",
        "find a good time for the bank",
        "move the plumber to after the bank",
        "add eggs, flour and butter",
        "add three steps for the move",
        "add leeks to my grocery list",
        "add eggs and delete call the bank",
        "remind me to leave if it snows",
        "mute the reminders for the plumber",
        "stop reminding me about the bank",
        "which of my tasks would be quickest?",
        "添加鸡蛋、面粉和黄油",
        "我的待办里哪个最费时间",
    ],
)
def test_anything_else_goes_to_the_model_untouched(say, message):
    answer = say(message)
    assert (answer["source"], answer["results"]) == ("model", [])


def test_a_model_gets_no_chance_to_claim_a_pause(say, model):
    assert "I cannot" in say("pause everything until Monday")["reply"]
    assert model.requests == []


def test_two_matches_are_still_asked_about_here(owner, say, model):
    say("complete call")
    say("the second one")
    assert owner.titles("state=done") == ["Call the bank"]
    assert model.requests == []


def test_numbers_lapse_once_the_model_has_spoken(owner, say):
    say("list")
    say("put those in a better order")
    assert say("complete the first one")["source"] == "model"
    assert owner.titles("state=done") == []

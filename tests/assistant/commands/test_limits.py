"""What is declined, and what holds for every reply. The lines are model-written."""

import time

import pytest

from tests.assistant.commands.talking import Talk, tools


@pytest.mark.parametrize(
    "message",
    [
        "will it snow on Friday",
        "set a timer for ten minutes",
        "set an alarm for 6am tomorrow",
        "add this tune to my running playlist",
        "add 17 and 25",
        "add two and two",
        "add 3.5, 6 and 4.25 together",
        "add 15% to 80",
        "add 12 + 30",
        "add 50 dollars to savings",
        "add these numbers: 4 8 15",
        "add this one to Spotify",
        "add me on Facebook",
        "add Sam as a friend",
        "add Sam to our group chat",
        "添加2和2",
        "添加张三为好友",
        "添加这张照片到相册",
        "order two pizzas",
        "notify me if the price drops tomorrow",
        "put this album on my favourites list",
        "remind me how to poach an egg",
        "remind me what the capital of Peru is",
        "don't delete the dentist",
        "do not remind me to call the bank",
        "the dentist is not done",
        "dentist is done?",
        "everything is done",
        "I need to complete file taxes",
        "should I move the dentist to Monday?",
        "move the sofa to the window",
        "add eggs and delete the dentist",
        "complete dentist, then move taxes to Friday",
        "add eggs\nadd flour",
        "明天会下雪吗",
        "定一个七点的闹钟",
        "把这首歌添加到播放列表",
        "不要删除交水电费",
        "交水电费还没完成",
        "添加买菜然后删除交水电费",
        "???",
    ],
)
def test_what_is_not_a_plain_command_runs_no_tool(say, week, message):
    assert tools(say(message)) == []


@pytest.mark.parametrize(
    "message",
    [
        "add quiet hours 10pm to 7am",
        "I want to set quiet hours",
        "turn off do not disturb",
        "please pause my reminders until Monday",
        "mute notifications for a week",
        "resume reminders",
        "don't remind me between 10pm and 7am",
        "remind me only between 9am and 5pm",
        "添加免打扰时段 22:00-07:00",
        "明天开始暂停提醒我",
        "晚上十点以后别打扰我",
    ],
)
def test_quiet_hours_and_the_pause_are_declined_and_not_offered_as_a_todo(owner, say, message):
    assert say(message)["reply"].startswith(
        ("Nothing was changed. I cannot", "没有做任何更改。我无法")
    )
    say("yes")
    assert owner.titles() == []


def test_a_request_for_something_else_is_told_what_can_be_done(say):
    assert "No model is set" in say("what is the tallest tree")["reply"]


@pytest.mark.parametrize("message", ["find call", "complete call", "fix [the] gate", "删除<门>"])
def test_voice_has_no_symbols(owner, week, message):
    assert not set(Talk(owner, "voice")(message)["reply"]) & set("[]<>“”\n")


@pytest.mark.parametrize("length", [590, 3990])
@pytest.mark.parametrize("piece", ["move a to ", "add x and ", "on my ", "把在加到", "设一个", "a"])
def test_long_messages_are_answered_quickly(owner, say, piece, length):
    Talk(owner)("add milk tomorrow")  # A process's first message loads the grammars.
    started = time.process_time()
    say((piece * length)[:length])
    assert time.process_time() - started < 2

"""Which to-do a title, a number or “it” means. The lines are model-written."""

import pytest


@pytest.mark.parametrize("choice", ["the second one", "2", "the bank one", "第二个", "tomorrow's"])
def test_two_matches_get_a_question_whose_answer_continues(owner, say, week, choice):
    question = say("complete call")
    assert "2. To-do: Call the bank" in question["reply"]
    assert not question["results"]
    assert not say("yes")["results"]
    assert not say("number 7")["results"]
    say(choice)
    assert owner.titles("state=done") == ["Call the bank"]


def test_a_question_may_be_answered_in_the_other_language(owner, say, week):
    say("把call推迟两天")
    say("the second one")
    assert owner.read(week["Call the bank"])["due"] == "2027-01-09T10:00:00+08:00"


def test_a_whole_title_beats_a_longer_one(owner, say):
    owner.add("Call mum about the trip")
    owner.add("Call mum")
    say("complete call mum")
    assert owner.titles("state=done") == ["Call mum"]


def test_a_whole_title_is_found_behind_many_that_only_contain_its_words(owner, say):
    owner.add("Pay tax on the car")
    owner.use("add-todos", todos=[{"title": "Pay taxi"}] * 200)
    owner.add("Pay tax")
    say("complete pay tax")
    assert owner.titles("state=done") == ["Pay tax"]


@pytest.mark.parametrize("message", ["complete pay taxes", "complete tax", "finish file taxes"])
def test_a_loose_match_is_asked_about(owner, say, week, message):
    question = say(message)
    assert "File taxes" in question["reply"]
    assert not question["results"]
    say("yes")
    assert owner.titles("state=done") == ["File taxes"]


def test_no_match_says_so_and_other_peoples_todos_never_match(say, outsider):
    outsider.add("Walk the dog")
    answer = say("complete walk the dog")
    assert answer["reply"].startswith("No open to-do matches")
    assert not answer["results"]


def test_numbers_outlast_the_commands_that_use_them(owner, say, week):
    for message in ("upcoming", "complete the first one", "第三个", "把它改到周五"):
        say(message)
    assert owner.titles("state=done") == ["Call the bank"]
    assert owner.read(week["交水电费"])["due"] == "2027-01-08"


def test_it_is_what_was_just_added(owner, say, week):
    say("add buy stamps")
    say("move it to Friday")
    assert owner.get("todos/?q=stamps")["results"][0]["due"] == "2027-01-08"


@pytest.mark.parametrize("between", ["do laundry", "who won the match", "delete the yoga task"])
def test_it_lapses_when_the_talk_moves_on(say, week, between):
    say("find dentist")
    say(between)
    assert not say("move it to Monday")["results"]


def test_it_is_not_guessed_among_several_nor_once_deleted(owner, say, week):
    say("find call")
    assert not say("complete it")["results"]
    say("find dentist")
    owner.trash(week["Dentist"])
    assert not say("complete it")["results"]

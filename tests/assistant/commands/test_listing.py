"""Asking what there is to do. The lines are model-written."""

import pytest

from tests.assistant.commands.talking import tools


@pytest.mark.parametrize(
    ("message", "listed"),
    [
        ("what's due today?", ["Call the plumber"]),
        ("what is on my agenda today", ["Call the plumber"]),
        ("show overdue", ["File taxes"]),
        ("what do I have tomorrow", ["Call the bank"]),
        ("anything on my calendar on Friday?", ["Dentist"]),
        ("show my tasks for this week", ["Call the plumber", "Call the bank", "Dentist"]),
        ("what do I have on Friday", ["Dentist"]),
        ("upcoming", ["Call the bank", "Dentist", "交水电费"]),
        ("list", ["File taxes", "Call the plumber", "Call the bank", "Dentist", "交水电费"]),
        ("find call", ["Call the plumber", "Call the bank"]),
        ("when is the dentist?", ["Dentist"]),
        ("is the dentist on my list", ["Dentist"]),
        ("明天有什么安排", ["Call the bank"]),
        ("下周的待办", ["交水电费"]),
        ("有哪些逾期的任务", ["File taxes"]),
        ("查找水电", ["交水电费"]),
    ],
)
def test_listing(say, week, message, listed):
    answer = say(message)
    numbered = [line for line in answer["reply"].splitlines() if line[:1].isdigit()]
    assert [title for line in numbered for title in week if title in line] == listed
    assert str(len(listed)) in answer["reply"].splitlines()[0]
    assert set(tools(answer)) == {"find-todos"}


def test_a_day_is_found_behind_any_number_of_earlier_todos(owner, say):
    for _ in range(3):
        owner.use("add-todos", todos=[{"title": "Earlier", "when": "tomorrow"}] * 170)
    owner.add("Dentist", due="2027-01-08")
    assert say("what do I have on Friday")["reply"].startswith(
        "You have 1 to-do\n1. To-do: Dentist"
    )
    say("move everything on Friday to Monday")
    assert owner.get("todos/?q=dentist")["results"][0]["due"] == "2027-01-11"


@pytest.mark.parametrize("message", ["What should I do next?", "我接下来该做什么"])
def test_what_to_do_next(owner, say, week, message):
    assert tools(say(message)) == ["plan-day"]
    say("complete the first one")
    assert owner.titles("state=done") == ["File taxes"]

"""Completing, moving, snoozing and deleting. The lines are model-written."""

import pytest

from tests.assistant.commands.talking import Talk


@pytest.mark.parametrize(
    ("message", "title"),
    [
        ("complete dentist", "Dentist"),
        ("mark the plumber as done", "Call the plumber"),
        ("cross taxes off my list", "File taxes"),
        ("I've finished file taxes", "File taxes"),
        ("tick off tomorrow's call", "Call the bank"),
        ("水电费搞定了", "交水电费"),
        ("把交水电费标记为已完成", "交水电费"),
        ("完成交水电费", "交水电费"),
        ("complete 交水电费", "交水电费"),
        ("完成 dentist", "Dentist"),
    ],
)
def test_completing_and_undoing(owner, say, week, message, title):
    say(message)
    assert owner.titles("state=done") == [title]
    say("undo")
    assert owner.titles("state=done") == []


@pytest.mark.parametrize(
    ("message", "title", "due"),
    [
        ("move dentist to Monday", "Dentist", "2027-01-11T15:00:00+08:00"),
        ("move the dentist to 4pm", "Dentist", "2027-01-08T16:00:00+08:00"),
        ("move the dentist to today 6pm", "Dentist", "2027-01-06T18:00:00+08:00"),
        ("postpone dentist by 2 days", "Dentist", "2027-01-10T15:00:00+08:00"),
        ("push the dentist back an hour", "Dentist", "2027-01-08T16:00:00+08:00"),
        ("reschedule taxes for next Friday", "File taxes", "2027-01-15"),
        ("move everything overdue to today", "File taxes", "2027-01-06"),
        ("把交水电费改到周五", "交水电费", "2027-01-08"),
        ("交水电费推迟两天", "交水电费", "2027-01-14"),
    ],
)
def test_moving(owner, say, week, message, title, due):
    say(message)
    dues = {name: todo["due"] for name, todo in week.items()} | {title: due}
    assert {name: owner.read(todo)["due"] for name, todo in week.items()} == dues


def test_a_move_with_no_date_asks_for_one(owner, say, week):
    assert not say("reschedule the dentist")["results"]
    say("Monday")
    assert owner.read(week["Dentist"])["due"] == "2027-01-11T15:00:00+08:00"


@pytest.mark.parametrize(
    ("message", "until"),
    [
        ("snooze", "16:10"),
        ("snooze it for 2 hours", "18:00"),
        ("snooze the plumber until 7pm", "19:00"),
        ("remind me again in 30 minutes", "16:30"),
        ("半小时后再提醒我", "16:30"),
        ("稍后提醒我", "16:10"),
    ],
)
def test_snoozing(owner, say, week, message, until):
    say("find plumber")
    say(message)
    todo = owner.read(week["Call the plumber"])
    assert (todo["due"], todo["next_reminder"]) == ("2027-01-06", f"2027-01-06T{until}:00+08:00")


@pytest.mark.parametrize(
    "message", ["delete the dentist", "take dentist off my list", "删除水电费"]
)
def test_only_the_confirmation_approves_a_deletion(owner, say, week, message):
    (proposal,) = say(message)["results"]
    assert "button or link" in say("yes")["reply"]
    assert len(owner.titles()) == len(week)
    owner.approve(proposal)
    assert len(owner.titles()) == len(week) - 1


def test_a_viewer_is_told_why_nothing_changed(owner, teammate):
    list_id = teammate.post("lists/", name="Rota")["id"]
    teammate.post(f"lists/{list_id}/members/", user="ada", role="viewer")
    teammate.add("Mop the hall", list=list_id)
    answer = Talk(owner)("complete mop the hall")
    assert "not change it" in answer["reply"]
    assert not answer["changed"]

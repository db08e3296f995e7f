"""Adding to-dos and lists. The lines are model-written."""

import pytest

from tests.assistant.commands.talking import only_todo, tools


@pytest.mark.parametrize(
    ("message", "title", "due"),
    [
        ("add buy stamps", "buy stamps", None),
        ("add 2 apples and 3 pears", "2 apples and 3 pears", None),
        ("add this Friday dentist", "dentist", "2027-01-08"),
        ("add ask the landlord about quiet hours", "ask the landlord about quiet hours", None),
        ("remind me to pause the gym membership", "pause the gym membership", None),
        ("提醒我明天设置免打扰", "设置免打扰", "2027-01-07"),
        ("Remind me to phone Ida tomorrow at 9am.", "phone Ida", "2027-01-07T09:00:00+08:00"),
        ("could you put descale the kettle on my to-do list?", "descale the kettle", None),
        ("set a reminder for Friday to return the drill", "return the drill", "2027-01-08"),
        ("new task: Paint the 3rd bedroom", "Paint the 3rd bedroom", None),
        ("don't forget to feed the cat tonight", "feed the cat", "2027-01-06T20:00:00+08:00"),
        ("remind me to wash and move the car", "wash and move the car", None),
        ("remind me to delete old backups", "delete old backups", None),
        ("remind me to check if the oven is off", "check if the oven is off", None),
        ("add review the to-do app", "review the to-do app", None),
        ('add "cut and delete scene four"', "cut and delete scene four", None),
        ("提醒我明天下午三点取快递", "取快递", "2027-01-07T15:00:00+08:00"),
        ("周五提醒我取消健身卡", "取消健身卡", "2027-01-08"),
        ("帮我把修自行车加到待办里", "修自行车", None),
        ("添加待办：买一点水果", "买一点水果", None),
        ("添加任务 完成年终总结", "完成年终总结", None),
        ("添加待办：把旧照片删除", "把旧照片删除", None),
        ("待办：问问几点开门", "问问几点开门", None),
        ("remind me to check the bread is done", "check the bread is done", None),
        ("记得明天还书", "还书", "2027-01-07"),
    ],
)
def test_adding(owner, say, message, title, due):
    assert say(message)["changed"]
    todo = only_todo(owner)
    assert (todo["title"], todo["due"]) == (title, due)


@pytest.mark.parametrize(
    ("message", "reminder"),
    [
        ("add dentist tomorrow 3pm, remind me 30 minutes before", "2027-01-07T14:30:00+08:00"),
        ("add dentist tomorrow 3pm and remind me 30 min before", "2027-01-07T14:30:00+08:00"),
        ("dentist tomorrow 3pm, remind me 30 minutes before", "2027-01-07T14:30:00+08:00"),
        ("明天下午4点面试，提前15分钟提醒我", "2027-01-07T15:45:00+08:00"),
    ],
)
def test_a_lead_is_stored_and_sent(owner, say, clock, message, reminder):
    say(message)
    assert only_todo(owner)["title"] in ("dentist", "面试")
    assert only_todo(owner)["next_reminder"] == reminder
    clock.tick(reminder)
    assert len(owner.feed("deadline")) == 1


def test_adding_keeps_all_that_quick_add_reads(owner, say, shared):
    line = "bins out every Tuesday 7pm p2 #Home @weekly +ben"
    say(f"add {line}")
    said, typed = only_todo(owner), owner.post("todos/", text=line)
    fields = ("title", "due", "repeat", "priority", "list", "tags", "assignee")
    assert [said[name] for name in fields] == [typed[name] for name in fields]
    assert all(said[name] for name in fields)


@pytest.mark.parametrize("message", ["add leeks to my grocery list", "add leeks to Groceries"])
def test_adding_to_a_named_list(owner, say, message):
    groceries = owner.post("lists/", name="Groceries")["id"]
    say(message)
    assert owner.titles(f"list={groceries}") == ["leeks"]


def test_a_list_that_is_not_there_is_made(owner, say):
    assert tools(say("把酱油加到购物清单")) == ["manage-lists", "add-todos"]
    assert "酱油" in say("购物清单里有什么")["reply"]


def test_a_reminder_with_no_subject_asks_for_one(owner, say):
    assert not say("remind me tomorrow at 8am")["results"]
    say("water the ferns")
    todo = only_todo(owner)
    assert (todo["title"], todo["due"]) == ("water the ferns", "2027-01-07T08:00:00+08:00")


@pytest.mark.parametrize(("phrase", "yes"), [("do laundry", "Yes please"), ("洗衣服", "好的")])
def test_a_bare_phrase_is_offered_and_saved_only_after_yes(owner, say, phrase, yes):
    assert phrase in say(phrase)["reply"]
    assert owner.titles() == []
    say(yes)
    assert owner.titles() == [phrase]


@pytest.mark.parametrize("between", ["no", "what's due today"])
def test_an_offer_lapses(owner, say, between):
    for message in ("do laundry", between, "yes"):
        say(message)
    assert owner.titles() == []


def test_a_repeat_that_cannot_be_kept_is_refused_with_the_reason(owner, say):
    line = "stretch every 30 seconds"
    (reason,) = owner.request("POST", "todos/", {"text": line}).json()["errors"]["repeat"]
    assert reason in say(f"add {line}")["reply"]
    assert owner.titles() == []


def test_lists_are_made_named_and_deleted(owner, say):
    say("create a new list")
    say("Camping")
    assert "Inbox, Camping" in say("what lists do I have?")["reply"]
    owner.approve(say("delete my camping list")["results"][0])
    assert "Camping" not in say("my lists")["reply"]

"""Plain commands, through the chat endpoint with no model. The lines are model-written."""

import time

import pytest


class Talk:
    """One conversation."""

    def __init__(self, person, channel="standard"):
        self.person, self.body = person, {"channel": channel}

    def __call__(self, message):
        answer = self.person.post("chat/", message=message, **self.body)
        self.body["conversation"] = answer["conversation"]
        assert answer["source"] == "local"
        return answer


@pytest.fixture
def say(owner):
    return Talk(owner)


def tools(answer):
    return [result["metadata"]["tool"] for result in answer["results"]]


def only_todo(person):
    (todo,) = person.get("todos/")["results"]
    return todo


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


@pytest.fixture
def week(owner):
    dues = {
        "File taxes": "2027-01-04",
        "Call the plumber": "2027-01-06",
        "Call the bank": "2027-01-07T10:00",
        "Dentist": "2027-01-08T15:00",
        "交水电费": "2027-01-12",
    }
    return {title: owner.add(title, due=due) for title, due in dues.items()}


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


def test_it_is_not_guessed_among_several_nor_once_deleted(owner, say, week):
    say("find call")
    assert not say("complete it")["results"]
    say("find dentist")
    owner.trash(week["Dentist"])
    assert not say("complete it")["results"]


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


def test_a_viewer_is_told_why_nothing_changed(owner, teammate):
    list_id = teammate.post("lists/", name="Rota")["id"]
    teammate.post(f"lists/{list_id}/members/", user="ada", role="viewer")
    teammate.add("Mop the hall", list=list_id)
    answer = Talk(owner)("complete mop the hall")
    assert "not change it" in answer["reply"]
    assert not answer["changed"]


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

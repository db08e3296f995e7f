"""What the commands say in their own words, and the question that is left open."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Literal

from reminders.services.todo_views import TodoView
from reminders.wording import LISTED, Subject, titles
from todo_ai.assistant.commands.shapes import Command
from todo_ai.assistant.turns import Turn

Awaited = Literal["todo", "what", "when", "yes", "approval"]
MOST_LISTED = 20

SENTENCES = {
    "en": {
        "which": "Which one do you mean?",
        "this_one": "Do you mean this one?",
        "which_todo": "Which to-do do you mean?",
        "what": "Which to-do should I add? Say what there is to do.",
        "what_list": "Which name should the list have?",
        "which_list": "Which list do you mean?",
        "when": "To which day or time?",
        "no_match": "No open to-do matches {}.",
        "nothing": "No open to-do matches that.",
        "no_list": "No list matches {}.",
        "offer": "Shall I add {} as a to-do?",
        "dropped": "All right. Nothing was changed.",
        "several": "Nothing was changed. No model is set, so give me one instruction at a time.",
        "approval": "Nothing was changed. Use the confirmation's button or link to approve it.",
        "approved": "You have approved that already.",
        "lapsed": "Nothing was changed. That was declined or has expired, so ask again.",
        "hush": "Nothing was changed. I cannot see or set quiet hours, or pause all reminders."
        " Both are in Settings, under Reminders.",
        "more": "And {} more.",
        "quoted": "“{}”",
        "spoken_number": "Number {}.",
    },
    "zh-hans": {
        "which": "你指的是哪一个？",
        "this_one": "你指的是这一个吗？",
        "which_todo": "你指的是哪一项待办？",
        "what": "要添加哪一项待办？请说出要做的事。",
        "what_list": "清单要用哪个名字？",
        "which_list": "你指的是哪个清单？",
        "when": "要改到哪一天或几点？",
        "no_match": "没有找到与{}匹配的待办。",
        "nothing": "没有找到匹配的待办。",
        "no_list": "没有找到与{}匹配的清单。",
        "offer": "要把{}添加为待办吗？",
        "dropped": "好的，没有做任何更改。",
        "several": "没有做任何更改。尚未设置模型，请一次只说一件事。",
        "approval": "没有做任何更改。请用确认按钮或链接来批准。",
        "approved": "你已经批准过了。",
        "lapsed": "没有做任何更改。该请求已被拒绝或已过期，请重新提出。",
        "hush": "没有做任何更改。我无法查看或设置免打扰时段，也不能暂停全部提醒。"
        "请到设置中的提醒页面操作。",
        "more": "还有{}项。",
        "quoted": "“{}”",
        "spoken_number": "第{}个。",
    },
}


def say(turn: Turn, sentence: str, name: str = "") -> None:
    sentences = SENTENCES[turn.language]
    name = titles.fit(name, turn.channel, turn.language, crowded=True)
    if turn.channel != "voice":
        name = sentences["quoted"].format(name)
    turn.say(sentences[sentence].format(name))


def ask(turn: Turn, sentence: str, command: Command, awaited: Awaited, name: str = "") -> None:
    say(turn, sentence, name)
    wait(turn, command, awaited)


def wait(turn: Turn, command: Command, awaited: Awaited) -> None:
    turn.memory["pending"] = {"command": asdict(command), "awaited": awaited}


def enumerate_todos(turn: Turn, todos: Sequence[TodoView], count: int | None = None) -> None:
    """Numbers them, and remembers the numbers for "the second one"."""
    sentences = SENTENCES[turn.language]
    number = sentences["spoken_number"] if turn.channel == "voice" else "{}."
    listed = todos[: MOST_LISTED if turn.channel == "standard" else LISTED]
    for position, todo in enumerate(listed, 1):
        turn.say(f"{number.format(position)} {in_words(turn, todo)}")
    if more := (count or len(todos)) - len(listed):
        turn.say(sentences["more"].format(more))
    turn.memory["shown"] = turn.memory["numbered"] = [todo.id for todo in listed]


def in_words(turn: Turn, todo: TodoView) -> str:
    return turn.wording.todo(Subject(int(todo.id), todo.title, todo.priority, todo.occurrence))

"""Adds a to-do or a list, or offers to."""

from dataclasses import replace
from typing import Any

from reminders.core.ranking import priority_word
from reminders.services.quick_add import Understood
from todo_ai.assistant.commands import replies
from todo_ai.assistant.commands.hearing import Hearing
from todo_ai.assistant.commands.shapes import Command


def add(command: Command, hearing: Hearing) -> bool:
    turn = hearing.turn
    command = _with_bare_list(command, hearing)
    text = f"{command.what} {command.when}".strip()
    line, title = hearing.read(text), hearing.title_of(text)
    list_name = line.list or command.list_name
    list_id = hearing.list_id(list_name) if list_name else None
    guesses_list = bool(list_name) and not (list_id or line.list)
    if turn.has_model and (
        not title or guesses_list or hearing.language.needs_thought.search(title)
    ):
        return False
    if not title:
        when = _words_of(line, text, "due", "repeat", "remind", "nag_minutes")
        replies.ask(turn, "what", replace(command, what="", when=when), "what")
        return True
    if list_name and not list_id:
        made = turn.call("manage-lists", {"action": "create", "name": list_name})
        if made.status != "SUCCESS":
            return True
    fields: dict[str, Any] = {
        "title": title,
        "when": _when(line, text, hearing),
        "remind_minutes_before": [each["before_minutes"] for each in line.remind or ()],
        "nag_minutes": line.nag_minutes,
        "priority": line.priority and priority_word(line.priority),
        "list": str(list_id or list_name),
        "tags": line.tags,
        "assignee": line.assignee,
    }
    turn.call("add-todos", {"todos": [{name: value for name, value in fields.items() if value}]})
    return True


def offer(command: Command, hearing: Hearing) -> bool:
    """It may as well be a request for something else, so the answer also says what can be done."""
    turn, title = hearing.turn, hearing.title_of(command.what)
    if not any(map(str.isalpha, title)) or hearing.language.ordinal.fullmatch(title):
        return False
    turn.memory["shown"] = []
    turn.say(turn.wording.phrase("no_model"))
    replies.ask(turn, "offer", replace(command, verb="add"), "yes", title)
    return True


def make_list(command: Command, hearing: Hearing) -> bool:
    if name := command.what.strip('"“”'):
        hearing.turn.call("manage-lists", {"action": "create", "name": name})
    else:
        replies.ask(hearing.turn, "what_list", command, "what")
    return True


def _with_bare_list(command: Command, hearing: Hearing) -> Command:
    """In "add milk to Groceries", the last word is a list only if the person has one so named."""
    found = None if command.ours else hearing.language.bare_place.fullmatch(command.what)
    if found and hearing.list_id(found["list"]):
        return replace(command, what=found["what"], list_name=found["list"])
    return command


def _when(line: Understood, text: str, hearing: Hearing) -> str | None:
    """The person's own words, unless they read differently without the rest of the line."""
    if line.due is None:
        return None
    words = _words_of(line, text, "due", "repeat")
    alone = hearing.read(words)
    return (
        words if line.repeat or (alone.due, alone.title) == (line.due, "") else line.due.isoformat()
    )


def _words_of(line: Understood, text: str, *fields: str) -> str:
    return " ".join(text[span.start : span.end] for span in line.spans if span.field in fields)

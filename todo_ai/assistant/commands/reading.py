"""The commands that only read."""

from dataclasses import replace

from reminders.core import limits
from todo_ai.assistant.commands import matching, replies
from todo_ai.assistant.commands.hearing import Hearing, Period
from todo_ai.assistant.commands.shapes import Command
from todo_ai.assistant.turns import todo_ids_in


def list_todos(command: Command, hearing: Hearing) -> bool:
    turn, search = hearing.turn, {}
    if list_id := _list_meant(command, hearing):
        search["list"] = str(list_id)
    elif command.list_name:
        if turn.has_model:
            return False
        replies.say(turn, "no_list", command.list_name)
        return name_lists(command, hearing)
    _rest, period = hearing.split_period(command.what)
    _search(search, period, hearing)
    return True


def find(command: Command, hearing: Hearing) -> bool:
    """Words that are neither in a to-do nor about to-dos are a search of something else."""
    if not command.list_name and hearing.list_id(command.what):
        return list_todos(replace(command, what="", list_name=command.what), hearing)
    language = hearing.language
    text, period = hearing.split_period(command.what)
    words = matching.keywords(
        language.everything.sub(" ", language.generic.sub(" ", text)), hearing
    )
    search = {"query": " ".join(words or matching.keywords(text, hearing))[: limits.SEARCH]}
    if list_id := _list_meant(command, hearing):
        search["list"] = str(list_id)
    found = matching.is_mentioned(search["query"], list_id, hearing)
    if not found and hearing.turn.has_model:
        return False
    if not (found or command.ours):
        if not command.loose:
            replies.say(hearing.turn, "no_match", command.what)
        return False
    if not (found or words):
        return list_todos(command, hearing)
    _search(search, period, hearing)
    return True


def name_lists(command: Command, hearing: Hearing) -> bool:
    turn = hearing.turn
    overview = turn.run("get-overview", {}, step="plain.lists")
    if overview.status != "SUCCESS":
        turn.tell(overview)
        return True
    names = ", ".join(each["name"] for each in overview.data["lists"])
    turn.say(turn.wording.prose(turn.wording.phrase("lists", lists=names)))
    turn.memory["shown"] = []
    return True


def plan(command: Command, hearing: Hearing) -> bool:
    memory = hearing.turn.memory
    memory["shown"] = memory["numbered"] = todo_ids_in(hearing.turn.call("plan-day", {}))
    return True


def _list_meant(command: Command, hearing: Hearing) -> int | None:
    return hearing.list_id(command.list_name) if command.list_name else None


def _search(search: dict[str, str], period: Period | None, hearing: Hearing) -> None:
    found = hearing.turn.call("find-todos", search | (period.filters if period else {}))
    todos = matching.by_ids(todo_ids_in(found), hearing)
    replies.enumerate_todos(hearing.turn, todos, found.data.get("count"))

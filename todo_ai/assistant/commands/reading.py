"""The commands that only read."""

from dataclasses import replace
from datetime import date
from typing import Any

from reminders.core import limits
from reminders.services.todo_views import TodoView
from todo_ai.assistant.commands import matching, replies
from todo_ai.assistant.commands.hearing import Hearing, Period
from todo_ai.assistant.commands.shapes import Command
from todo_ai.assistant.turns import todo_ids_in
from tools.runtime import ToolResponse

LARGEST_PAGE = 100
MOST_PAGES = 5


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
    if period:
        _list_period(period, search, hearing)
    else:
        _search(search, hearing)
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
    found = matching.mentioning(search["query"].split(), list_id, hearing)
    if not found and hearing.turn.has_model:
        return False
    if not (found or command.ours):
        if not command.loose:
            replies.say(hearing.turn, "no_match", command.what)
        return False
    if not (found or words):
        return list_todos(command, hearing)
    if period:
        _list_period(period, search, hearing)
    else:
        _search(search, hearing)
    return True


def name_lists(command: Command, hearing: Hearing) -> bool:
    turn = hearing.turn
    overview = _quietly("get-overview", {}, hearing)
    names = ", ".join(each["name"] for each in overview.data.get("lists", ()))
    turn.say(turn.wording.prose(turn.wording.phrase("lists", lists=names)))
    turn.memory["shown"] = []
    return True


def plan(command: Command, hearing: Hearing) -> bool:
    memory = hearing.turn.memory
    memory["shown"] = memory["numbered"] = todo_ids_in(hearing.turn.call("plan-day", {}))
    return True


def _list_meant(command: Command, hearing: Hearing) -> int | None:
    return hearing.list_id(command.list_name) if command.list_name else None


def _search(search: dict[str, str], hearing: Hearing) -> None:
    found = hearing.turn.call("find-todos", search)
    todos = matching.by_ids(todo_ids_in(found), hearing)
    replies.enumerate_todos(hearing.turn, todos, found.data.get("count"))


def _list_period(period: Period, search: dict[str, str], hearing: Hearing) -> None:
    turn = hearing.turn
    views = matching.views_of(period, hearing)
    if period.overdue or period.last in (hearing.today, date.max):
        _search(search | {"view": views[0]}, hearing)
        return
    # The tool counts a whole view, which is more than these days.
    todos = [todo for view in views for todo in _until(period, search | {"view": view}, hearing)]
    within = [todo for todo in todos if matching.falls_in(todo, period, hearing)]
    turn.say(turn.wording.count(len(within)))
    replies.enumerate_todos(turn, within)


def _until(period: Period, search: dict[str, str], hearing: Hearing) -> list[TodoView]:
    todos: list[TodoView] = []
    cursor = None
    for _page in range(MOST_PAGES):
        found = _quietly("find-todos", {**search, "limit": LARGEST_PAGE, "cursor": cursor}, hearing)
        todos += matching.by_ids(todo_ids_in(found), hearing)
        cursor = found.data.get("next_cursor")
        if not cursor or (todos[-1].due and hearing.day_of(todos[-1].due) > period.last):
            break
    return todos


def _quietly(tool: str, arguments: dict[str, Any], hearing: Hearing) -> ToolResponse:
    """A call whose receipt is told only if it fails."""
    turn = hearing.turn
    response = turn.run(tool, arguments, step=f"plain.{len(turn.results)}")
    if response.status != "SUCCESS":
        turn.tell(response)
    return response

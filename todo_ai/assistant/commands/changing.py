"""The commands that change to-dos which are already there."""

from dataclasses import replace
from datetime import datetime, time
from typing import Any

from reminders.core.moments import instant_on
from reminders.services.todo_views import TodoView
from todo_ai.assistant.commands import matching, replies
from todo_ai.assistant.commands.hearing import Hearing
from todo_ai.assistant.commands.shapes import Command

TOOLS = {
    "complete": "complete-todos",
    "move": "reschedule-todos",
    "snooze": "snooze-reminders",
    "delete": "delete-todos",
}


def change(command: Command, hearing: Hearing) -> bool:
    turn = hearing.turn
    if command.verb in ("move", "snooze") and not command.when:
        what, when = hearing.split_when(command.what)
        command = replace(command, what=what, when=when)
    if command.what or command.verb not in ("move", "snooze"):
        found = matching.match(command, hearing)
    else:
        shown = matching.by_ids(turn.memory.get("shown", []), hearing)
        found = matching.Match(shown, sure=len(shown) == 1, unnamed=not shown)
    # "Finish the report" may as well be a new to-do, or "finish setup" about something else.
    if found.sure and not (command.loose and command.verb == "complete"):
        return act(command, found.todos, hearing)
    if turn.has_model and not (found.alike and len(found.todos) > 1):
        return False
    if found.todos:
        replies.ask(turn, "which" if len(found.todos) > 1 else "this_one", command, "todo")
        replies.enumerate_todos(turn, found.todos)
    elif found.unnamed:
        replies.ask(turn, "which_todo", command, "what")
    elif command.list_name and not hearing.list_id(command.list_name):
        replies.say(turn, "no_list", command.list_name)
    else:
        turn.memory["shown"] = []
        replies.say(turn, "no_match" if command.what else "nothing", command.what)
        return command.ours
    return True


def act(command: Command, todos: list[TodoView], hearing: Hearing) -> bool:
    turn, ids = hearing.turn, [todo.id for todo in todos]
    if command.verb == "move" and not command.when:
        if turn.has_model:
            return False
        turn.memory["shown"] = ids
        replies.ask(turn, "when", command, "when")
        return True
    if command.verb == "move":
        dates = {_new_date(command.when, todo, hearing) for todo in todos}
        if len(dates) > 1:
            # Several calls would each escape the approval of large changes, and undo apart.
            replies.ask(turn, "which", command, "todo")
            replies.enumerate_todos(turn, todos)
            return True
        _call(command, TOOLS["move"], {"ids": ids, "when": dates.pop()}, hearing)
    else:
        until = {"until": hearing.from_now(command.when)} if command.when else {}
        _call(command, TOOLS[command.verb], {"ids": ids, **until}, hearing)
    turn.memory["shown"] = ids
    return True


def delete_list(command: Command, hearing: Hearing) -> bool:
    turn, name = hearing.turn, command.what or command.list_name
    if list_id := hearing.list_id(name):
        _call(command, "manage-lists", {"action": "delete", "list": str(list_id)}, hearing)
    elif turn.has_model:
        return False
    elif name:
        replies.say(turn, "no_list", name)
    else:
        replies.ask(turn, "which_list", command, "what")
    return True


def undo(command: Command, hearing: Hearing) -> bool:
    response = hearing.turn.call("undo", {})
    hearing.turn.memory["shown"] = response.data.get("reverted", [])
    return True


def decline_to_hush(command: Command, hearing: Hearing) -> bool:
    """No tool sets quiet hours or the pause, so that no model can silence every reminder."""
    replies.say(hearing.turn, "hush")
    return True


def _call(command: Command, tool: str, arguments: dict[str, Any], hearing: Hearing) -> None:
    response = hearing.turn.call(tool, arguments)
    if response.status == "NEEDS_CONFIRMATION":
        replies.wait(hearing.turn, command, "approval")
        hearing.turn.memory["proposal"] = response.data["confirmation"]


def _new_date(when: str, todo: TodoView, hearing: Hearing) -> str:
    """For a to-do that is still ahead, "by a day" counts from it and "to 4pm" keeps its day."""
    due, zone, words = todo.occurrence, hearing.turn.user.zone, hearing.from_now(when)
    if due is None or hearing.day_of(due) < hearing.today:
        return words
    day = hearing.day_of(due)
    if words != when:
        start = due if isinstance(due, datetime) else instant_on(day, time.min, zone)
        moved = hearing.read(words, max(start, hearing.turn.now)).due
        return moved.isoformat() if moved else words
    # Only a time with no day means this day in its first minute and the next in its last.
    early, late = (hearing.read(when, instant_on(day, at, zone)) for at in (time.min, time.max))
    if day > hearing.today and early.due and late.due and not early.repeat:
        days_on = [(hearing.day_of(each) - day).days for each in (early.due, late.due)]
        on_that_day = f"{day.isoformat()} {when}"
        if days_on == [0, 1] and hearing.is_when(on_that_day):
            return on_that_day
    return when

"""Carries out a command, or goes on with the one that a question interrupted."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from todo_ai.assistant.commands import adding, changing, matching, reading, replies
from todo_ai.assistant.commands.hearing import Hearing
from todo_ai.assistant.commands.recognising import recognise, without_courtesies
from todo_ai.assistant.commands.shapes import Command, Verb
from todo_ai.assistant.turns import Turn
from tools.runtime import approvals

HANDLERS: dict[Verb, Callable[[Command, Hearing], bool]] = {
    "add": adding.add,
    "offer": adding.offer,
    "make_list": adding.make_list,
    "list": reading.list_todos,
    "lists": reading.name_lists,
    "find": reading.find,
    "next": reading.plan,
    "complete": changing.change,
    "move": changing.change,
    "snooze": changing.change,
    "delete": changing.change,
    "delete_list": changing.delete_list,
    "undo": changing.undo,
    "hush": changing.decline_to_hush,
}


def execute(command: Command, hearing: Hearing) -> bool:
    return HANDLERS[command.verb](command, hearing)


def resume(pending: dict[str, Any], text: str, hearing: Hearing) -> bool:
    """False if the text does not answer the open question."""
    turn, language = hearing.turn, hearing.language
    command, awaited = Command(**pending["command"]), pending["awaited"]
    agrees = bool(language.yes.fullmatch(text))
    refuses = bool(language.no.fullmatch(text))
    if awaited == "approval":
        if agrees or refuses:
            _answer_proposal(command, turn, agrees=agrees)
        return agrees or refuses
    if refuses:
        replies.say(turn, "dropped")
        return True
    if awaited == "yes":
        return agrees and execute(command, hearing)
    text = without_courtesies(text, language)
    if awaited == "todo":
        return _choose(command, text, hearing, agrees=agrees)
    if awaited == "when":
        rest, when = hearing.split_when(text)
        todos = matching.by_ids(turn.memory["shown"], hearing)
        answered = bool(when and todos and not rest)
        return answered and changing.act(replace(command, when=when), todos, hearing)
    answered = not agrees and _is_bare_phrase(text, hearing)
    return answered and execute(replace(command, what=text, ours=True), hearing)


def single_out(text: str, hearing: Hearing) -> bool:
    """After a listing, "the second one" on its own makes that to-do the "it" of what follows."""
    turn = hearing.turn
    text = without_courtesies(text, hearing.language)
    found = matching.pointed_at(text, hearing) if hearing.language.ordinal.fullmatch(text) else None
    if not (found and found.sure):
        return False
    turn.say(replies.in_words(turn, found.todos[0]))
    turn.memory["shown"] = [found.todos[0].id]
    return True


def _answer_proposal(command: Command, turn: Turn, *, agrees: bool) -> None:
    """Words can decline it, but only its button approves. That may have been pressed since."""
    proposal = approvals.get(turn.user, turn.memory["proposal"], turn.now)
    if proposal.state == "approved":
        replies.say(turn, "approved")
    elif proposal.state != "waiting":
        replies.say(turn, "lapsed" if agrees else "dropped")
    elif agrees:
        replies.ask(turn, "approval", command, "approval")
    else:
        approvals.answer(turn.user, proposal.id, turn.now, approve=False)
        replies.say(turn, "dropped")


def _choose(command: Command, text: str, hearing: Hearing, *, agrees: bool) -> bool:
    options = matching.by_ids(hearing.turn.memory["numbered"], hearing)
    if agrees:
        chosen = matching.Match(options, sure=len(options) == 1)
    elif pointed := matching.pointed_at(text, hearing):
        chosen = pointed
    else:
        rest, period = hearing.split_period(text)
        named = matching.titled(text, options, hearing)
        if period and not named and not matching.keywords(rest, hearing):
            named = [each for each in options if matching.falls_in(each, period, hearing)]
        if not named:
            return False
        chosen = matching.Match(named, sure=len(named) == 1)
    if chosen.sure:
        return changing.act(command, chosen.todos, hearing)
    replies.ask(hearing.turn, "which", command, "todo")
    replies.enumerate_todos(hearing.turn, options)
    return True


def _is_bare_phrase(text: str, hearing: Hearing) -> bool:
    command = recognise(text, hearing)
    return command is not None and command.verb == "offer"

"""Plain commands, which need no model.

`english` and `chinese` are tables of shapes. `recognising` reads a message by them, and
`executor` carries the command out through the tools.
"""

from itertools import chain

from reminders.errors import InvalidError
from todo_ai.assistant.commands import executor, replies
from todo_ai.assistant.commands.hearing import LANGUAGES, Hearing
from todo_ai.assistant.commands.recognising import has_several_instructions, recognise
from todo_ai.assistant.turns import Turn

# Room for the longest title and its date. It also bounds the work of matching shapes.
LONGEST_COMMAND = 600
CLOSING_MARKS = " .!?。！？"


def respond(turn: Turn) -> bool:
    """Whether the message was handled. If it was not, no tool was called."""
    try:
        handled = _respond(turn)
    except InvalidError as refusal:
        # The grammar refuses a repeat that it cannot keep.
        handled = bool(turn.results) or not turn.has_model
        if handled:
            turn.say(turn.wording.prose(" ".join(chain(*refusal.errors.values()))))
            turn.say(turn.wording.phrase("refused"))
    if not handled:
        # The talk has moved on, so "it" is no longer what was shown before.
        turn.memory["shown"] = []
        if turn.has_model:
            turn.memory.pop("numbered", None)
    return handled


def _respond(turn: Turn) -> bool:
    pending = turn.memory.pop("pending", None)
    if len(turn.message) > LONGEST_COMMAND or len(turn.message.splitlines()) > 1:
        return False
    text = " ".join(turn.message.replace("’", "'").split()).rstrip(CLOSING_MARKS)
    hearing = _hearing(turn, text)
    if (pending and executor.resume(pending, text, hearing)) or executor.single_out(text, hearing):
        return True
    if hearing.language.yes.fullmatch(text) or hearing.language.no.fullmatch(text):
        return False
    command = recognise(text, hearing)
    if command is None or (turn.has_model and command.loose):
        return False
    # "The report is done?" asks; it does not tell.
    if command.verb == "complete" and _is_bare_question(turn.message, hearing):
        return False
    if has_several_instructions(text, hearing):
        if not turn.has_model:
            replies.say(turn, "several")
        return not turn.has_model
    return executor.execute(command, hearing)


def _hearing(turn: Turn, text: str) -> Hearing:
    """An English command may name a Chinese title, and is then answered in Chinese."""
    if turn.language != "en" and text[:1].isascii():
        in_english = Hearing(turn, LANGUAGES["en"])
        if (command := recognise(text, in_english)) and command.verb != "offer":
            return in_english
    return Hearing(turn, LANGUAGES[turn.language])


def _is_bare_question(message: str, hearing: Hearing) -> bool:
    return message.endswith(("?", "？")) and not hearing.language.courtesy.match(message)

"""Reads a message as a command, by its language's table. Looks at no to-do."""

import re
from dataclasses import replace

from todo_ai.assistant.commands.hearing import Hearing
from todo_ai.assistant.commands.shapes import Command, Guess, Language, Shape

QUOTED = re.compile(r'"[^"]*"|“[^”]*”|「[^」]*」|《[^》]*》')
MOST_CLAUSES = 8


def recognise(text: str, hearing: Hearing) -> Command | None:
    text = without_courtesies(text, hearing.language)
    wished = hearing.language.wish.sub("", text)
    command = _by_shape(wished, hearing)
    if command is None:
        return None
    if wished != text:
        if not (command.ours or command.verb in ("add", "make_list", "hush")):
            return _offer(text)
        command = replace(command, loose=command.loose or command.verb in ("add", "complete"))
    if _is_for_something_else(command, text, hearing):
        return _offer(command.what) if command.verb == "add" else None
    return command


def has_several_instructions(text: str, hearing: Hearing) -> bool:
    language = hearing.language
    text = QUOTED.sub("…", without_courtesies(text, language))
    if opening := language.place.match(text):
        text = text[opening.end() :].strip()
    first, *later = language.clause_break.split(text, MOST_CLAUSES)
    command = recognise(first, hearing)
    instructions = sum(_is_instruction(clause, hearing) for clause in later if clause)
    return instructions + bool(command and command.verb != "offer") > 1


def without_courtesies(text: str, language: Language) -> str:
    for _outer_then_inner in range(2):
        text = language.courtesy.sub(lambda found: found.groupdict().get("kept") or "", text)
    return text.strip()


def _by_shape(text: str, hearing: Hearing) -> Command | None:
    language = hearing.language
    place = language.place.search(text)
    rest = f"{text[: place.start()]}{text[place.end() :]}".strip() if place else text
    rest = without_courtesies(rest, language)
    ours = bool(place or language.ours.search(text))
    has = {"place": place, "source": place and place["source"], "ours": ours, None: True}
    for shape in language.shapes:
        found = re.fullmatch(shape.source, rest, re.IGNORECASE)
        if found and (hearing.read(rest).due if shape.needs == "date" else has[shape.needs]):
            groups = (place.groupdict() if place else {}) | found.groupdict()
            return None if shape.verb == "none" else _command(shape, groups, ours, language)
    return None


def _command(
    shape: Shape, groups: dict[str, str | None], ours: bool, language: Language
) -> Command:
    parts = [words.strip() for name, words in groups.items() if name.startswith("what") and words]
    if "all" in groups:
        parts.insert(0, language.word_for_all)
    name = language.general_list.sub("", groups.get("list") or groups.get("of") or "").strip()
    ours = ours or "ours" in groups or "list" in groups
    return Command(
        shape.verb, " ".join(parts), list_name=name, ours=ours, loose=isinstance(shape, Guess)
    )


def _offer(text: str) -> Command:
    return Command("offer", text, loose=True)


def _is_for_something_else(command: Command, text: str, hearing: Hearing) -> bool:
    """Whether it is rather about an alarm, a playlist or the like."""
    language = hearing.language
    if command.list_name:
        is_new = hearing.list_id(command.list_name) is None
        return is_new and bool(language.elsewhere.search(text))
    if command.verb in ("add", "offer") and (command.loose or not command.ours):
        line = hearing.read(command.what)
        # These marks are said only of a to-do.
        if line.list or line.tags or line.assignee or line.priority:
            return False
        goes_astray = command.verb == "add" and language.other_adding.search(line.title)
        return bool(language.elsewhere.search(line.title) or (goes_astray and not command.ours))
    guessed = command.loose and command.verb in ("list", "lists", "find", "make_list")
    return guessed and not language.place.search(text) and bool(language.elsewhere.search(text))


def _is_instruction(clause: str, hearing: Hearing) -> bool:
    if hearing.language.request.match(clause):
        return True
    command = recognise(clause, hearing)
    if command is None or command.loose:
        return False
    if command.verb == "add":
        # "And remind me an hour before" belongs to the to-do before it.
        return bool(hearing.title_of(command.what))
    # "Wash and move the car" is a to-do.
    if command.verb == "move":
        return bool(hearing.split_when(command.what)[1])
    return command.verb != "find" and (command.verb != "list" or command.ours)

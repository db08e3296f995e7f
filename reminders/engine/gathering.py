"""Gathers one person's due reminders into as few messages as is kind."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from reminders.engine.claims import DueReminder
from reminders.wording import Subject

MOST_SEPARATE_MESSAGES = 3
MOST_MORNING_TODOS = 100
# The kinds that say more than that a to-do is due, the weightiest first.
NEWS = ("escalation", "nudge", "assigned", "unblocked")


class Gathered(NamedTuple):
    kind: str
    reminders: Sequence[DueReminder]
    todos: Sequence[Subject]
    unlisted: int = 0
    sender: str = ""


def gather(
    reminders: Sequence[DueReminder], subjects: Mapping[int, Subject], agenda: Sequence[Subject]
) -> list[Gathered]:
    """`subjects` is by reminder. `agenda` is what the person's morning message would name."""
    mornings = [each for each in reminders if each.kind == "morning"]
    others = [each for each in reminders if each.kind != "morning"]
    others.sort(key=lambda each: (each.fire_at, each.todo_id))
    # What was held comes as one, with whatever else is due as it is let go.
    as_one = any(each.held_from for each in reminders)
    messages = []
    if mornings and agenda:
        messages.append(_morning(mornings[0], others, subjects, agenda, takes_all=as_one))
        told = {each.id for each in messages[0].reminders}
        others = [each for each in others if each.id not in told]
    separate = _separately(others, subjects)
    if len(separate) <= (1 if as_one else MOST_SEPARATE_MESSAGES):
        return messages + separate
    return [*messages, Gathered("bundle", others, list(_todos(others, subjects).values()))]


def _separately(others: Sequence[DueReminder], subjects: Mapping[int, Subject]) -> list[Gathered]:
    """A message each, but one for all that the same teammate assigned or nudged."""
    messages = [Gathered(e.kind, [e], [subjects[e.id]]) for e in others if not e.sender]
    if len(messages) == len(others):
        return messages
    from_people = defaultdict(list)
    for each in (each for each in others if each.sender):
        from_people[each.kind, each.sender].append(each)
    return messages + [
        Gathered(kind, group, [subjects[each.id] for each in group], sender=sender)
        for (kind, sender), group in from_people.items()
    ]


def _todos(reminders: Sequence[DueReminder], subjects: Mapping[int, Subject]) -> dict[int, Subject]:
    """Each once, as its deadline reminder has it. A teammate's word leads, as few are listed."""
    todos = {each.todo_id: subjects[each.id] for each in reminders}
    todos |= {e.todo_id: subjects[e.id] for e in reminders if e.kind == "deadline"}
    news: dict[int, Subject] = {}
    for each in sorted((e for e in reminders if e.kind in NEWS), key=lambda e: NEWS.index(e.kind)):
        todo = todos[each.todo_id]._replace(news=each.kind, sender=each.sender)
        news.setdefault(todo.id, todo)
    return {todo.id: todo for todo in news.values() if todo.sender} | todos | news


def _morning(
    morning: DueReminder,
    others: Sequence[DueReminder],
    subjects: Mapping[int, Subject],
    agenda: Sequence[Subject],
    *,
    takes_all: bool,
) -> Gathered:
    """A date-only to-do rings at the morning time, so the morning message is its reminder."""
    by_date = {todo for todo in agenda if todo.due and not isinstance(todo.due, datetime)}
    folded = [
        each
        for each in others
        if takes_all or (each.kind == "deadline" and subjects[each.id] in by_date)
    ]
    ringing = _todos(folded, subjects)
    everything = {todo.id: todo for todo in agenda} | ringing
    if takes_all:
        everything = ringing | everything
    todos = [
        todo
        for place, todo in enumerate(everything.values())
        if place < MOST_MORNING_TODOS or todo.id in ringing
    ]
    return Gathered("morning", [morning, *folded], todos, len(everything) - len(todos))

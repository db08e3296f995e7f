"""Gathers one person's due reminders into as few messages as is kind."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from reminders.engine.claims import DueReminder
from reminders.wording import Subject

MOST_SEPARATE_MESSAGES = 3
MOST_MORNING_TODOS = 100


class Gathered(NamedTuple):
    kind: str
    reminders: Sequence[DueReminder]
    todos: Sequence[Subject]
    unlisted: int = 0


def gather(
    reminders: Sequence[DueReminder], subjects: Mapping[int, Subject], agenda: Sequence[Subject]
) -> list[Gathered]:
    """`subjects` is by reminder. `agenda` is what the person's morning message would name."""
    mornings = [each for each in reminders if each.kind == "morning"]
    others = [each for each in reminders if each.kind != "morning"]
    others.sort(key=lambda each: (each.fire_at, each.todo_id))
    messages = []
    if mornings and agenda:
        messages.append(_morning(mornings[0], others, subjects, agenda))
        told = {each.id for each in messages[0].reminders}
        others = [each for each in others if each.id not in told]
    if len(others) <= MOST_SEPARATE_MESSAGES:
        return messages + [Gathered(each.kind, [each], [subjects[each.id]]) for each in others]
    todos = {each.todo_id: subjects[each.id] for each in others}
    return [*messages, Gathered("bundle", others, list(todos.values()))]


def _morning(
    morning: DueReminder,
    others: Sequence[DueReminder],
    subjects: Mapping[int, Subject],
    agenda: Sequence[Subject],
) -> Gathered:
    """A date-only to-do rings at the morning time, so the morning message is its reminder."""
    by_date = {todo for todo in agenda if todo.due and not isinstance(todo.due, datetime)}
    folded = [each for each in others if each.kind == "deadline" and subjects[each.id] in by_date]
    ringing = {each.todo_id for each in folded}
    rest = [todo for todo in agenda[MOST_MORNING_TODOS:] if todo.id in ringing]
    todos = [*agenda[:MOST_MORNING_TODOS], *rest]
    return Gathered("morning", [morning, *folded], todos, len(agenda) - len(todos))

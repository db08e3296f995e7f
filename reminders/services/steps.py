"""Adds several subtasks at once, with what each waits for."""

from datetime import datetime
from typing import Annotated

from django.db import transaction
from django.utils.translation import gettext as _
from pydantic import Field

from reminders.errors import InvalidError
from reminders.models import User
from reminders.services import todos
from reminders.services.inputs import Input
from reminders.services.todo_inputs import NewTodo, Title, TodoPatch

MOST_STEPS = 30


class Step(Input):
    title: Title
    after: Annotated[
        list[int], Field(max_length=MOST_STEPS, description="Steps, counted from 1")
    ] = []


class Steps(Input):
    steps: Annotated[list[Step], Field(min_length=1, max_length=MOST_STEPS)]


@transaction.atomic
def add(user: User, parent_id: int, steps: list[Step], now: datetime) -> list[int]:
    if any(not 1 <= number <= len(steps) for step in steps for number in step.after):
        raise InvalidError("steps", _("A step can only come after another of these steps."))
    ids = todos.add(
        user, [NewTodo.model_construct(title=each.title, parent=parent_id) for each in steps], now
    )
    waiting = {
        todo_id: TodoPatch.model_construct(blocked_by=[ids[number - 1] for number in step.after])
        for todo_id, step in zip(ids, steps, strict=True)
        if step.after
    }
    todos.update(user, waiting, now)
    return ids

"""To-dos as tools show them, and receipts for what was done to them."""

import builtins
from collections.abc import Sequence

from pydantic import BaseModel

from reminders.core.moments import spell
from reminders.core.ranking import priority_word
from reminders.services import todo_views
from reminders.services.todo_views import TodoView
from reminders.wording import LISTED, Progress, Subject
from tools.runtime import Output, Telling, ToolContext

LONGEST_NOTES = 300


class Todo(BaseModel):
    id: str
    title: str
    notes: str
    list: str
    list_name: str
    tags: builtins.list[str]
    priority: str
    due: str | None
    repeat: str | None
    next_reminder: str | None
    done: bool
    parent: str | None
    blocked_by: builtins.list[str]
    assignee: str | None


class Todos(Output):
    todos: list[Todo]


def shown(views: Sequence[TodoView], context: ToolContext) -> list[Todo]:
    """Long notes are cut short, unless there is only one to-do."""
    zone = context.user.zone
    whole = len(views) == 1
    return [
        Todo(
            id=view.id,
            title=view.title,
            notes=view.notes
            if whole or len(view.notes) <= LONGEST_NOTES
            else view.notes[:LONGEST_NOTES] + "…",
            list=view.list,
            list_name=view.list_name,
            tags=view.tags,
            priority=priority_word(view.priority),
            due=spell(view.due, zone),
            repeat=view.repeat,
            next_reminder=spell(view.next_reminder, zone),
            done=view.done,
            parent=view.parent,
            blocked_by=view.blocked_by,
            assignee=view.assignee,
        )
        for view in views
    ]


def current(ids: Sequence[int], context: ToolContext) -> list[TodoView]:
    return todo_views.get(context.user, list(dict.fromkeys(ids)), context.now)


def receipt(
    deed: str,
    views: Sequence[TodoView],
    context: ToolContext,
    *,
    hints: Sequence[str] = (),
    progress: Progress | None = None,
) -> Todos:
    """Told from the stored to-dos, never from what was asked for."""
    subjects = [
        Subject(
            int(view.id),
            view.title,
            view.priority,
            None if view.done or deed == "deleted" else view.due,
            reminder=view.next_reminder,
        )
        for view in views
    ]
    telling = Telling(
        summary=f"{deed.capitalize()}: {named(views)}.",
        template=(f"todo_{deed}", context.wording.receipt(deed, subjects, progress)),
        next_hints=list(hints),
    )
    return Todos(todos=shown(views, context)).told(telling)


def named(views: Sequence[TodoView]) -> str:
    more = f" and {len(views) - LISTED} more" if len(views) > LISTED else ""
    return ", ".join(f'"{view.title}"' for view in views[:LISTED]) + more

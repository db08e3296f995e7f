from django.urls import path

from reminders.services import (
    finding,
    history,
    occurrences,
    progress,
    quick_add,
    repeats,
    todo_views,
    todos,
    trash,
)
from reminders.services.access import Access
from reminders.services.finding import TodoQuery
from reminders.services.history import ChangeView
from reminders.services.occurrences import OccurrenceView
from reminders.services.paging import Page, PageQuery
from reminders.services.quick_add import ParseRequest, Understood
from reminders.services.todo_inputs import Completion, Move, NewTodo, NewTodos, Snooze, TodoPatch
from reminders.services.todo_views import TodoView
from todo_ai.api.endpoint import Call, Endpoint, operation


def _shown(call: Call, todo_id: int) -> TodoView:
    return todo_views.get(call.user, [todo_id], call.now)[0]


class Todos(Endpoint):
    @operation(query=TodoQuery, answer=Page[TodoView])
    def get(self, call: Call, query: TodoQuery) -> Page[TodoView]:
        """Open to-dos, unless `state` says otherwise. `q` finds all of its words, anywhere."""
        return finding.find(Access(call.user), query, call.now)

    @operation(body=NewTodo, answer=TodoView, status=201)
    def post(self, call: Call, fields: NewTodo) -> TodoView:
        """Adds a to-do, to the Inbox by default. `next_reminder` says when it will remind."""
        return _shown(call, quick_add.add(call.user, [fields], call.now)[0])


class TodoBatch(Endpoint):
    @operation(body=NewTodos, answer=Page[TodoView], status=201)
    def post(self, call: Call, batch: NewTodos) -> Page[TodoView]:
        """Adds all of these to-dos, or none."""
        return Page(
            todo_views.get(call.user, quick_add.add(call.user, batch.todos, call.now), call.now)
        )


class Todo(Endpoint):
    @operation(answer=TodoView)
    def get(self, call: Call, id: int) -> TodoView:
        return _shown(call, id)

    @operation(body=TodoPatch, answer=TodoView)
    def patch(self, call: Call, patch: TodoPatch, id: int) -> TodoView:
        todos.update(call.user, {id: patch}, call.now)
        return _shown(call, id)

    @operation()
    def delete(self, call: Call, id: int) -> None:
        """Moves it to the trash, with its subtasks."""
        trash.delete(call.user, [id], call.now)


class Complete(Endpoint):
    @operation(body=Completion, answer=TodoView)
    def post(self, call: Call, completion: Completion, id: int) -> TodoView:
        """Finishes it, with its subtasks. A series goes on to its next occurrence."""
        progress.complete(call.user, [id], call.now, completion.due)
        return _shown(call, id)


class Skip(Endpoint):
    @operation(body=Completion, answer=TodoView)
    def post(self, call: Call, completion: Completion, id: int) -> TodoView:
        """Passes over the occurrence that a tick would finish."""
        progress.skip(call.user, [id], call.now, completion.due)
        return _shown(call, id)


class MoveOne(Endpoint):
    @operation(body=Move, answer=TodoView)
    def post(self, call: Call, move: Move, id: int) -> TodoView:
        """Moves the due value alone, and leaves a series as it is."""
        repeats.move(call.user, {id: move.due}, call.now)
        return _shown(call, id)


class Occurrences(Endpoint):
    @operation(query=PageQuery, answer=Page[OccurrenceView])
    def get(self, call: Call, query: PageQuery, id: int) -> Page[OccurrenceView]:
        """Those done, skipped or missed, newest first."""
        return occurrences.of_todo(call.user, id, query)


class Parse(Endpoint):
    reading_methods = ("POST",)

    @operation(body=ParseRequest, answer=Understood)
    def post(self, call: Call, request: ParseRequest) -> Understood:
        """Reads a line as quick-add would, and saves nothing."""
        return quick_add.understand(call.user, request, call.now)


class Reopen(Endpoint):
    @operation(answer=TodoView)
    def post(self, call: Call, id: int) -> TodoView:
        """For a series, takes back the last tick or skip."""
        progress.reopen(call.user, [id], call.now)
        return _shown(call, id)


class SnoozeReminder(Endpoint):
    @operation(body=Snooze, answer=TodoView)
    def post(self, call: Call, snooze: Snooze, id: int) -> TodoView:
        """Moves your reminder, never the due date."""
        progress.snooze(call.user, [id], snooze.until, call.now)
        return _shown(call, id)


class History(Endpoint):
    @operation(query=PageQuery, answer=Page[ChangeView])
    def get(self, call: Call, query: PageQuery, id: int) -> Page[ChangeView]:
        """Each change, newest first."""
        return history.of_todo(Access(call.user), id, query)


class Trash(Endpoint):
    @operation(query=PageQuery, answer=Page[TodoView])
    def get(self, call: Call, query: PageQuery) -> Page[TodoView]:
        return finding.in_trash(call.user, query, call.now)


class Restore(Endpoint):
    @operation(answer=TodoView)
    def post(self, call: Call, id: int) -> TodoView:
        """Brings it back from the trash."""
        trash.restore(call.user, [id], call.now)
        return _shown(call, id)


class Erase(Endpoint):
    @operation()
    def delete(self, call: Call, id: int) -> None:
        """Removes it from the trash for good."""
        trash.erase(call.user, [id], call.now)


urlpatterns = [
    path("todos/", Todos.as_view()),
    path("todos/batch/", TodoBatch.as_view()),
    path("todos/<id:id>/", Todo.as_view()),
    path("todos/<id:id>/complete/", Complete.as_view()),
    path("todos/<id:id>/reopen/", Reopen.as_view()),
    path("todos/<id:id>/snooze/", SnoozeReminder.as_view()),
    path("todos/<id:id>/restore/", Restore.as_view()),
    path("todos/<id:id>/history/", History.as_view()),
    path("todos/<id:id>/skip/", Skip.as_view()),
    path("todos/<id:id>/move/", MoveOne.as_view()),
    path("todos/<id:id>/occurrences/", Occurrences.as_view()),
    path("parse/", Parse.as_view()),
    path("trash/", Trash.as_view()),
    path("trash/<id:id>/", Erase.as_view()),
]

"""Ticking, snoozing and deleting one to-do."""

from collections.abc import Sequence

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from reminders.core.moments import Due, as_due
from reminders.services import progress, todo_views, todos, trash
from reminders.services.editing import Saved, watching
from reminders.services.inputs import parse
from reminders.services.todo_inputs import Completion, TodoPatch
from todo_ai.web import undoing
from todo_ai.web.visits import Visit, signed_in


@signed_in("POST")
def complete(visit: Visit, id: int) -> HttpResponse:
    with watching() as saved:
        if not progress.complete(visit.user, [id], visit.now, _meant(visit)):
            return visit.done(_("That was already done or moved, so nothing changed."))
    return visit.done(_("Done.") + _next_time(visit, id, saved), undo=undoing.address(saved))


@signed_in("POST")
def skip(visit: Visit, id: int) -> HttpResponse:
    with watching() as saved:
        if not progress.skip(visit.user, [id], visit.now, _meant(visit)):
            return visit.done(_("That was already done or moved, so nothing changed."))
    return visit.done(_("Skipped.") + _next_time(visit, id, saved), undo=undoing.address(saved))


@signed_in("POST")
def pause(visit: Visit, id: int, paused: bool) -> HttpResponse:
    with watching() as saved:
        todos.update(visit.user, {id: TodoPatch(paused=paused)}, visit.now)
    message = _("Paused.") if paused else _("Resumed. %s") % promise(visit, id)
    return visit.done(message, undo=undoing.address(saved))


@signed_in("POST")
def reopen(visit: Visit, id: int) -> HttpResponse:
    with watching() as saved:
        progress.reopen(visit.user, [id], visit.now)
    return visit.done(_("Reopened. %s") % promise(visit, id), undo=undoing.address(saved))


@signed_in("POST")
def snooze(visit: Visit, id: int) -> HttpResponse:
    with watching() as saved:
        progress.snooze(visit.user, [id], None, visit.now, _meant(visit))
    return visit.done(promise(visit, id), undo=undoing.address(saved))


@signed_in("POST")
def delete(visit: Visit, id: int) -> HttpResponse:
    with watching() as saved:
        trash.delete(visit.user, [id], visit.now)
    if not visit.is_htmx:
        return redirect("trash")
    return visit.done(_("Moved to the trash."), undo=undoing.address(saved))


@signed_in("POST")
def restore(visit: Visit, id: int) -> HttpResponse:
    with watching() as saved:
        trash.restore(visit.user, [id], visit.now)
    return visit.done(_("Restored. %s") % promise(visit, id), undo=undoing.address(saved))


@signed_in("POST")
def erase(visit: Visit, id: int) -> HttpResponse:
    trash.erase(visit.user, [id], visit.now)
    return visit.done(_("Erased for good.")) if visit.is_htmx else redirect("trash")


def promise(visit: Visit, todo_id: int) -> str:
    """When it will next remind, or that it will not."""
    [todo] = todo_views.get(visit.user, [todo_id], visit.now)
    if todo.next_reminder is None:
        return _("It will not remind you.")
    return _("Next reminder: %(when)s.") % {"when": visit.when(todo.next_reminder)}


def _meant(visit: Visit) -> Due | None:
    return as_due(parse(Completion, {"due": visit.form.get("due") or None}).due, visit.user.zone)


def _next_time(visit: Visit, todo_id: int, saved: Sequence[Saved]) -> str:
    [todo] = (draft.todo for draft in saved[-1].changes if draft.todo.id == todo_id)
    if todo.done_at or todo.due is None:
        return ""
    return " " + _("Next: %(when)s.") % {"when": visit.when(todo.due)}

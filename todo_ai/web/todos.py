"""Ticking, editing and deleting a to-do from a page."""

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from reminders.core.moments import Due
from reminders.services import (
    lists,
    members,
    occurrences,
    progress,
    repeats,
    todo_views,
    todos,
    trash,
)
from reminders.services.inputs import parse
from reminders.services.paging import PageQuery
from reminders.services.todo_inputs import Completion, Move, TodoPatch
from reminders.wording import dates
from todo_ai.web import todo_forms
from todo_ai.web.visits import Visit, signed_in

RECORD_SHOWN = 7


@signed_in("GET", "POST")
def edit(visit: Visit, id: int) -> HttpResponse:
    if visit.request.method == "POST":
        _save(visit, id)
        return visit.done(_("Saved. %s") % promise(visit, id)) if visit.is_htmx else redirect("/")
    [todo] = todo_views.get(visit.user, [id], visit.now)
    context = {
        "todo": todo,
        "values": todo_forms.values_of(todo),
        "leads": todo_forms.LEADS,
        "record": occurrences.of_todo(visit.user, id, PageQuery(limit=RECORD_SHOWN)).results,
        "members": members.of_list(visit.user, int(todo.list)),
    }
    if visit.is_htmx:
        return visit.partial("partials/editor.html", lists=lists.all_of(visit.user), **context)
    return visit.page("pages/edit.html", title=todo.title, **context)


@signed_in("POST")
def complete(visit: Visit, id: int) -> HttpResponse:
    if not progress.complete(visit.user, [id], visit.now, _meant(visit)):
        return visit.done(_("That was already done or moved, so nothing changed."))
    return visit.done(_("Done.") + _next_time(visit, id), undo=reverse("reopen-todo", args=[id]))


@signed_in("POST")
def skip(visit: Visit, id: int) -> HttpResponse:
    if not progress.skip(visit.user, [id], visit.now, _meant(visit)):
        return visit.done(_("That was already done or moved, so nothing changed."))
    return visit.done(_("Skipped.") + _next_time(visit, id), undo=reverse("reopen-todo", args=[id]))


@signed_in("POST")
def pause(visit: Visit, id: int, paused: bool) -> HttpResponse:
    todos.update(visit.user, {id: TodoPatch(paused=paused)}, visit.now)
    return visit.done(_("Paused.") if paused else _("Resumed. %s") % promise(visit, id))


@signed_in("POST")
def reopen(visit: Visit, id: int) -> HttpResponse:
    progress.reopen(visit.user, [id], visit.now)
    return visit.done(_("Reopened. %s") % promise(visit, id))


@signed_in("POST")
def snooze(visit: Visit, id: int) -> HttpResponse:
    progress.snooze(visit.user, [id], None, visit.now, _meant(visit))
    return visit.done(promise(visit, id))


@signed_in("POST")
def delete(visit: Visit, id: int) -> HttpResponse:
    trash.delete(visit.user, [id], visit.now)
    if not visit.is_htmx:
        return redirect("trash")
    return visit.done(_("Moved to the trash."), undo=reverse("restore-todo", args=[id]))


@signed_in("POST")
def restore(visit: Visit, id: int) -> HttpResponse:
    trash.restore(visit.user, [id], visit.now)
    return visit.done(_("Restored. %s") % promise(visit, id))


def promise(visit: Visit, todo_id: int) -> str:
    """When it will next remind, or that it will not."""
    [todo] = todo_views.get(visit.user, [todo_id], visit.now)
    if todo.next_reminder is None:
        return _("It will not remind you.")
    when = dates.written(todo.next_reminder, visit.user.language, visit.user.zone, visit.now)
    return _("Next reminder: %(when)s.") % {"when": when}


@transaction.atomic
def _save(visit: Visit, todo_id: int) -> None:
    form = visit.form
    changes = todo_forms.changes_in(form, visit)
    only_this_time = (
        form.get("applies") == "once" and changes.get("due") and "repeat" not in changes
    )
    move = parse(Move, {"due": changes.pop("due")}) if only_this_time else None
    todos.update(visit.user, {todo_id: parse(TodoPatch, changes)}, visit.now)
    if move:
        repeats.move(visit.user, {todo_id: move.due}, visit.now)


def _meant(visit: Visit) -> Due | None:
    return parse(Completion, {"due": visit.form.get("due") or None}).due


def _next_time(visit: Visit, todo_id: int) -> str:
    [todo] = todo_views.get(visit.user, [todo_id], visit.now)
    if todo.done or todo.due is None:
        return ""
    when = dates.written(todo.due, visit.user.language, visit.user.zone, visit.now)
    return " " + _("Next: %(when)s.") % {"when": when}

"""Adding, ticking, editing and deleting a to-do from a page."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from reminders.services import feed, lists, members, progress, todo_views, todos, trash
from reminders.services.inputs import parse
from reminders.services.todo_inputs import Completion, NewTodo, TodoPatch
from reminders.wording import dates
from todo_ai.web import todo_forms
from todo_ai.web.visits import Visit, signed_in


@signed_in("POST")
def add(visit: Visit) -> HttpResponse:
    form = visit.form
    if not form.get("date") and not form.get("time"):
        form["date"] = form.get("day", "")
    fields = parse(NewTodo, todo_forms.fields_from(form, visit))
    [todo_id] = todos.add(visit.user, [fields], visit.now)
    undo = reverse("delete-todo", args=[todo_id])
    return visit.done(_("Added. %s") % _promise(visit, todo_id), undo=undo)


@signed_in("GET", "POST")
def edit(visit: Visit, id: int) -> HttpResponse:
    if visit.request.method == "POST":
        changes = todo_forms.fields_from(todo_forms.edited(visit.form), visit)
        todos.update(visit.user, {id: parse(TodoPatch, changes)}, visit.now)
        return visit.done(_("Saved. %s") % _promise(visit, id)) if visit.is_htmx else redirect("/")
    [todo] = todo_views.get(visit.user, [id], visit.now)
    context = {
        "todo": todo,
        "values": todo_forms.values_of(todo),
        "leads": todo_forms.LEADS,
        "members": members.of_list(visit.user, int(todo.list)),
    }
    if visit.is_htmx:
        return visit.partial("partials/editor.html", lists=lists.all_of(visit.user), **context)
    return visit.page("pages/edit.html", title=todo.title, **context)


@signed_in("POST")
def complete(visit: Visit, id: int) -> HttpResponse:
    completion = parse(Completion, {"due": visit.form.get("due") or None})
    progress.complete(visit.user, [id], visit.now, completion.due)
    if not todo_views.get(visit.user, [id], visit.now)[0].done:
        return visit.done(_("This to-do was rescheduled, so it is still open."))
    return visit.done(_("Done."), undo=reverse("reopen-todo", args=[id]))


@signed_in("POST")
def reopen(visit: Visit, id: int) -> HttpResponse:
    progress.reopen(visit.user, [id], visit.now)
    return visit.done(_("Reopened. %s") % _promise(visit, id))


@signed_in("POST")
def snooze(visit: Visit, id: int) -> HttpResponse:
    progress.snooze(visit.user, [id], None, visit.now)
    if notification := visit.form.get("notification"):
        feed.dismiss(visit.user, notification)
    return visit.done(_promise(visit, id))


@signed_in("POST")
def delete(visit: Visit, id: int) -> HttpResponse:
    trash.delete(visit.user, [id], visit.now)
    if not visit.is_htmx:
        return redirect("trash")
    return visit.done(_("Moved to the trash."), undo=reverse("restore-todo", args=[id]))


@signed_in("POST")
def restore(visit: Visit, id: int) -> HttpResponse:
    trash.restore(visit.user, [id], visit.now)
    return visit.done(_("Restored. %s") % _promise(visit, id))


def _promise(visit: Visit, todo_id: int) -> str:
    """When it will next remind, or that it will not."""
    [todo] = todo_views.get(visit.user, [todo_id], visit.now)
    if todo.next_reminder is None:
        return _("It will not remind you.")
    when = dates.written(todo.next_reminder, visit.user.language, visit.user.zone, visit.now)
    return _("Next reminder: %(when)s.") % {"when": when}

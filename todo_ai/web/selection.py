"""Acting on to-dos that were selected, dragged or picked for a menu."""

from urllib.parse import urlencode

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from reminders.core import limits
from reminders.errors import InvalidError
from reminders.services import orders, progress, repeats, rescheduling, todos, trash
from reminders.services.editing import watching
from reminders.services.inputs import parse, row_id
from reminders.services.todo_inputs import Move, Snooze, TodoPatch
from todo_ai.web import todo_forms, undoing
from todo_ai.web.todos import promise
from todo_ai.web.visits import Visit, signed_in


def chosen(visit: Visit) -> list[int]:
    """The `ids` of the form or of the address, in order."""
    named = visit.request.POST.getlist("ids") or visit.request.GET.getlist("ids")
    if not named:
        raise InvalidError("ids", _("Tick at least one."))
    if len(named) > limits.BATCH:
        raise InvalidError("ids", _("Select at most %s at once.") % limits.BATCH)
    return list(dict.fromkeys(map(row_id, named)))


@signed_in("POST")
def complete(visit: Visit) -> HttpResponse:
    with watching() as saved:
        count = len(progress.complete(visit.user, chosen(visit), visit.now))
    message = ngettext("%s to-do done.", "%s to-dos done.", count) % count
    return visit.done(message, undo=undoing.address(saved))


@signed_in("POST")
def reschedule(visit: Visit) -> HttpResponse:
    """A series moves this once, and a time of day is kept. No `due` takes the date away."""
    ids, user = chosen(visit), visit.user
    with watching() as saved:
        if asked := visit.form.get("due"):
            due = parse(Move, {"due": asked}).due
            repeats.move(user, dict.fromkeys(ids, due), visit.now)
            message = _("Moved to %s.") % visit.when(due)
        else:
            todos.update(user, dict.fromkeys(ids, TodoPatch(due=None)), visit.now)
            message = _("The date was removed.")
    return visit.done(_with_promise(visit, message, ids), undo=undoing.address(saved))


@signed_in("POST")
def change(visit: Visit) -> HttpResponse:
    ids, form = chosen(visit), visit.form
    asked: dict[str, str] = {name: form[name] for name in ("list", "priority") if name in form}
    patch = parse(TodoPatch, todo_forms.fields_from(asked, visit))
    with watching() as saved:
        todos.update(visit.user, dict.fromkeys(ids, patch), visit.now)
    name = visit.browser.access.names.get(patch.list)
    message = _("Moved to “%s”.") % name if name else _with_promise(visit, _("Saved."), ids)
    return visit.done(message, undo=undoing.address(saved))


@signed_in("POST")
def snooze(visit: Visit) -> HttpResponse:
    ids, until = chosen(visit), parse(Snooze, {"until": visit.form.get("until")}).until
    with watching() as saved:
        progress.snooze(visit.user, ids, until, visit.now)
    return visit.done(promise(visit, ids[0]), undo=undoing.address(saved))


@signed_in("POST")
def delete(visit: Visit) -> HttpResponse:
    with watching() as saved:
        trash.delete(visit.user, chosen(visit), visit.now)
    return visit.done(_("Moved to the trash."), undo=undoing.address(saved))


@signed_in("POST")
def arrange(visit: Visit) -> HttpResponse:
    before = orders.arrange(visit.user, chosen(visit))
    if "ids" in visit.query:
        return visit.done(_("Undone."))
    undo = f"{reverse('order-selection')}?{urlencode({'ids': before}, doseq=True)}"
    return visit.done(_("Reordered."), undo=undo)


@signed_in("POST")
def move_overdue(visit: Visit) -> HttpResponse:
    with watching() as saved:
        count = rescheduling.overdue_to_today(visit.user, visit.now)
    message = ngettext("%s to-do moved to today.", "%s to-dos moved to today.", count) % count
    return visit.done(message, undo=undoing.address(saved))


def _with_promise(visit: Visit, message: str, ids: list[int]) -> str:
    return f"{message} {promise(visit, ids[0])}" if len(ids) == 1 else message

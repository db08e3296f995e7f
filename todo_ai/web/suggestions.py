"""Proposed to-dos and steps, to edit and accept."""

from functools import partial

from django.http import HttpResponse
from django.utils.translation import gettext as _

from reminders.errors import InvalidError, RefusedError
from reminders.services import steps, todo_views, todos
from reminders.services.inputs import parse
from reminders.services.steps import Steps
from reminders.services.todo_inputs import NewTodos
from todo_ai.assistant import suggestions
from todo_ai.assistant.suggestions import Pasted
from todo_ai.statuses import as_refused
from todo_ai.web import problems, todo_forms
from todo_ai.web.visits import Visit, signed_in


@signed_in("GET", "POST")
def from_text(visit: Visit) -> HttpResponse:
    text = visit.form.get("text", "")
    page = partial(visit.page, "pages/paste.html", title=_("To-dos from text"), text=text)
    if visit.request.method != "POST":
        return page(found=None, trouble="")
    try:
        found = suggestions.todos_in(visit.user, parse(Pasted, {"text": text}), visit.now)
    except RefusedError as refusal:
        return as_refused(page(found=None, trouble=problems.in_words(refusal)), refusal)
    return page(found=found, trouble="")


@signed_in("POST")
def accept_todos(visit: Visit) -> HttpResponse:
    wanted = []
    for row in _kept_rows(visit, "title", "date", "time", "priority", "repeat").values():
        wanted.append(todo_forms.fields_from(row, visit) | {"repeat": row["repeat"] or None})
    todos.add(visit.user, parse(NewTodos, {"todos": wanted}).todos, visit.now)
    return visit.go_to("inbox")


@signed_in("POST")
def into_steps(visit: Visit, id: int) -> HttpResponse:
    [todo] = todo_views.get(visit.user, [id], visit.now)
    found = suggestions.steps_for(visit.user, id, visit.now)
    return visit.page("pages/steps.html", title=todo.title, todo=todo, found=found)


@signed_in("POST")
def accept_steps(visit: Visit, id: int) -> HttpResponse:
    rows = _kept_rows(visit, "title", "after")
    # Steps are numbered afresh without those left out.
    numbers = {old: new for new, old in enumerate(rows, 1)}
    wanted = [
        {
            "title": row["title"],
            "after": [numbers[each] for each in row["after"].split(",") if each in numbers],
        }
        for row in rows.values()
    ]
    steps.add(visit.user, id, parse(Steps, {"steps": wanted}).steps, visit.now)
    return visit.go_to("list", todo_views.get(visit.user, [id], visit.now)[0].list)


def _kept_rows(visit: Visit, *names: str) -> dict[str, dict[str, str]]:
    form, kept = visit.form, visit.request.POST.getlist("keep")
    if not kept:
        raise InvalidError("keep", _("Tick at least one."))
    return {number: {name: form.get(f"{name}-{number}", "") for name in names} for number in kept}

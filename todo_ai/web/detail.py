"""The detail panel. Each of its fields is a small form that is saved by itself."""

from typing import Any

from django.db import transaction
from django.http import HttpResponse
from django.utils.translation import gettext as _

from reminders.core import limits
from reminders.services import history, members, occurrences, repeats, todo_views, todos
from reminders.services.editing import watching
from reminders.services.inputs import parse
from reminders.services.paging import PageQuery
from reminders.services.todo_inputs import Move, TodoPatch
from reminders.services.todo_views import TodoView
from todo_ai.web import search, stories, todo_forms, undoing
from todo_ai.web.todos import promise
from todo_ai.web.visits import Visit, signed_in

RECORD_SHOWN = PageQuery(limit=7)
HISTORY_SHOWN = PageQuery(limit=30)
RELATIVES_SHOWN = PageQuery(limit=limits.PAGE)


@signed_in("GET", "POST")
def edit(visit: Visit, id: int) -> HttpResponse:
    [todo] = todo_views.get(visit.user, [id], visit.now)
    if visit.request.method == "POST":
        return _save(visit, todo, todo_forms.changes_in(visit.form, todo, visit))
    context = _about(visit, todo)
    if visit.is_htmx:
        return visit.partial("partials/detail/panel.html", lists=visit.lists, **context)
    return visit.page("pages/edit.html", title=todo.title, **context)


@signed_in("POST")
def change_reminders(visit: Visit, id: int) -> HttpResponse:
    """Adds the rule in `add` or takes away the one in `remove`: minutes before, or a time."""
    [todo] = todo_views.get(visit.user, [id], visit.now)
    form = visit.form
    rules = [rule for rule in todo.remind if form.get("remove", "") not in map(str, rule.values())]
    if added := form.get("add"):
        rules.append(todo_forms.rule_from(added))
    return _save(visit, todo, {"remind": rules})


@signed_in("GET", "POST")
def blockers(visit: Visit, id: int) -> HttpResponse:
    """Suggests to-dos to wait for; a post adds the one in `add` or drops the one in `remove`."""
    [todo] = todo_views.get(visit.user, [id], visit.now)
    if visit.request.method != "POST":
        others = [e for e in search.suggested(visit) if e.id not in (todo.id, *todo.blocked_by)]
        return visit.partial("partials/detail/candidates.html", todo=todo, candidates=others)
    form = visit.form
    kept = [each for each in todo.blocked_by if each != form.get("remove")]
    return _save(visit, todo, {"blocked_by": [*kept, form["add"]] if "add" in form else kept})


def _about(visit: Visit, todo: TodoView) -> dict[str, Any]:
    user, browser, todo_id = visit.user, visit.browser, int(todo.id)
    subtasks = browser.subtasks(RELATIVES_SHOWN, todo_id).results
    links = [*todo.blocked_by, *filter(None, [todo.parent])]
    linked = browser.among(RELATIVES_SHOWN, links).results if links else []
    changes = history.of_todo(browser.access, todo_id, HISTORY_SHOWN).results
    return {
        "todo": todo,
        "values": todo_forms.values_of(todo),
        "choices": todo_forms.choices_for(todo),
        "members": members.of_list(browser.access, int(todo.list)),
        "parent": next((each for each in linked if each.id == todo.parent), None),
        "blockers": [each for each in linked if each.id in todo.blocked_by],
        "dependents": browser.waiting_for(RELATIVES_SHOWN, todo_id).results,
        "subtasks": subtasks,
        "steps": browser.steps(subtasks) if subtasks else {},
        "record": occurrences.of_todo(user, todo_id, RECORD_SHOWN).results if todo.repeat else [],
        "history": [(change, stories.told(change, visit)) for change in changes],
    }


def _save(visit: Visit, todo: TodoView, changes: dict[str, Any]) -> HttpResponse:
    todo_id = int(todo.id)
    only_this_time = (
        visit.form.get("applies") == "once" and changes.get("due") and "repeat" not in changes
    )
    move = parse(Move, {"due": changes.pop("due")}) if only_this_time else None
    # The version covers the moment between reading the to-do here and locking it.
    patch = parse(TodoPatch, changes | {"version": todo.version})
    with watching() as saved, transaction.atomic():
        todos.update(visit.user, {todo_id: patch}, visit.now)
        if move:
            repeats.move(visit.user, {todo_id: move.due}, visit.now)
    return visit.done(_("Saved. %s") % promise(visit, todo_id), undo=undoing.address(saved))

"""The pages that list to-dos."""

from functools import partial
from itertools import groupby

from django.http import HttpResponse
from django.utils.translation import gettext as _

from reminders.services import destinations, lists, ranking
from reminders.services.inputs import parse
from reminders.services.reasons import why_next
from todo_ai.web import boards, days
from todo_ai.web.boards import Group
from todo_ai.web.visits import Visit, signed_in


@signed_in("GET")
def today(visit: Visit) -> HttpResponse:
    found = visit.browser.found
    overdue = boards.load(visit, "overdue", partial(found, view="earlier"), _("Overdue"))
    due = boards.load(visit, "today", partial(found, view="today"))
    due.day = visit.today
    if overdue.todos:
        due.heading = _("Today")
    empty, reached = _("Nothing is due today."), destinations.reaches(visit.user)
    return boards.show(visit, "today", _("Today"), [overdue, due], empty, reached=reached)


@signed_in("GET")
def next_up(visit: Visit) -> HttpResponse:
    ranked = boards.load(visit, "next", partial(visit.browser.found, view="next"))
    frees = ranking.unblocks(visit.browser.access)
    reasons = {
        todo.id: why_next(todo, frees[int(todo.id)], visit.user, visit.now) for todo in ranked.todos
    }
    empty = _("There is nothing to start on.")
    return boards.show(visit, "next", _("Next"), [ranked], empty, reasons=reasons)


@signed_in("GET")
def assigned(visit: Visit) -> HttpResponse:
    dated = boards.load(visit, "dated", partial(visit.browser.assigned, dated=True))
    undated = boards.load(
        visit, "undated", partial(visit.browser.assigned, dated=False), _("No date")
    )
    empty = _("Nothing is assigned to you.")
    return boards.show(visit, "assigned", _("Assigned to me"), [dated, undated], empty)


@signed_in("GET")
def one_list(visit: Visit, id: int | None = None) -> HttpResponse:
    list_id = id or visit.browser.access.inbox_id
    group = boards.load(visit, "list", partial(visit.browser.on_list, list_id=list_id))
    left_over = partial(visit.browser.left_over, list_id=list_id)
    groups = [
        group,
        boards.load(visit, "left", left_over, _("Subtasks of finished to-dos"), after=group),
    ]
    shown = lists.pick(visit.lists, list_id)
    return boards.show(visit, "list", shown.name, groups, _("This list is clear."), shown=shown)


@signed_in("POST")
def add_list(visit: Visit) -> HttpResponse:
    return visit.go_to("list", lists.create(visit.user, parse(lists.NewList, visit.form)))


@signed_in("GET")
def done(visit: Visit) -> HttpResponse:
    latest = boards.load(visit, "done", visit.browser.done)
    groups = [
        Group(f"done-{day}", list(todos), days.heading(day, visit.today, visit.user.language))
        for day, todos in groupby(latest.todos, lambda todo: (todo.done_at or visit.now).date())
    ]
    if groups:
        groups[-1].more = latest.more
    return boards.show(visit, "done", _("Done"), groups, _("What you finish will show here."))


@signed_in("GET")
def trash(visit: Visit) -> HttpResponse:
    group = boards.load(visit, "trash", visit.browser.in_trash)
    return boards.show(visit, "trash", _("Trash"), [group], _("The trash is empty."))

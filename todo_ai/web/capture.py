"""The add box: chips for what a line says while it is typed, and saving it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db import transaction
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from reminders.core.moments import local_day
from reminders.errors import InvalidError
from reminders.services import quick_add, todos
from reminders.services.inputs import parse
from reminders.services.quick_add import ParseRequest, Reader, Understood
from reminders.services.todo_inputs import NewTodo
from reminders.wording import dates, labels
from todo_ai.web import problems
from todo_ai.web.todos import promise
from todo_ai.web.visits import Visit, signed_in

MOST_KEPT_AS_TYPED = 50


class Chip(NamedTuple):
    icon: str
    label: str
    # The words that a click turns back into text.
    typed: list[str]


@signed_in("POST")
def add(visit: Visit) -> HttpResponse:
    """The page's own day or list counts only where the line names none."""
    form, reader = visit.form, Reader(visit.user)
    line = _read(visit, reader)
    defaults: dict[str, Any] = {}
    if form.get("today") and not line.due:
        defaults["due"] = local_day(visit.now, visit.user.zone)
    if form.get("list") and not line.list:
        defaults["list"] = form["list"]
    with transaction.atomic():
        fields = quick_add.fill_in(reader, line, parse(NewTodo, defaults))
        [todo_id] = todos.add(visit.user, [fields], visit.now)
    undo = reverse("delete-todo", args=[todo_id])
    return visit.done(_("Added. %s") % promise(visit, todo_id), undo=undo)


@signed_in("POST")
def chips(visit: Visit) -> HttpResponse:
    try:
        found, trouble = list(_chips(visit, _read(visit, Reader(visit.user)))), ""
    except InvalidError as refusal:
        found, trouble = [], problems.in_words(refusal)
    context = {"chips": found, "trouble": trouble, "as_typed": _as_typed(visit)}
    return visit.partial("partials/chips.html", **context)


def _read(visit: Visit, reader: Reader) -> Understood:
    request = parse(ParseRequest, {"text": visit.form.get("text", "")})
    return reader.read(request.text, visit.now, _as_typed(visit))


def _as_typed(visit: Visit) -> list[str]:
    """Kept as words rather than places, which would shift as the person types."""
    posted, text = visit.request.POST, visit.request.POST.get("text", "")
    asked = dict.fromkeys(posted.getlist("as_typed") + posted.getlist("also_as_typed"))
    return [words for words in asked if words and words in text][:MOST_KEPT_AS_TYPED]


def _chips(visit: Visit, line: Understood) -> Iterator[Chip]:
    user, text = visit.user, visit.form.get("text", "")

    def typed(*fields: str) -> list[str]:
        return [text[span.start : span.end] for span in line.spans if span.field in fields]

    if line.due:
        when = dates.written(line.due, user.language, user.zone, visit.now)
        yield Chip("calendar", when, typed("due") or typed("repeat"))
    if line.repeat_text:
        yield Chip("repeat", line.repeat_text, typed("repeat"))
    if line.remind:
        leads = ", ".join(labels.lead(rule["before_minutes"]) for rule in line.remind)
        yield Chip("bell", leads, typed("remind"))
    if line.priority:
        yield Chip("flag", labels.priority(line.priority), typed("priority"))
    if line.list:
        name = line.list if line.list_id else _("New list: %(name)s") % {"name": line.list}
        yield Chip("list", name, typed("list"))
    for words in typed("tags"):
        yield Chip("tag", words[1:], [words])
    if line.assignee:
        yield Chip("user", line.assignee, typed("assignee"))

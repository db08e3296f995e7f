"""The add box: chips for what a line says while it is typed, and saving it."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial
from typing import Any, NamedTuple

from django.db import transaction
from django.http import HttpResponse
from django.utils.translation import gettext as _

from reminders.core.moments import local_day
from reminders.errors import ConflictError, InvalidError
from reminders.services import ledger, quick_add, todos
from reminders.services.editing import watching
from reminders.services.inputs import parse
from reminders.services.quick_add import ParseRequest, Reader, Understood
from reminders.services.todo_inputs import NewTodo
from reminders.wording import labels
from todo_ai.web import problems, spans, undoing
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
    """A line with a `key` is added once, however often it is sent."""
    form = visit.form
    if form.get("owner", visit.owner) != visit.owner:
        raise ConflictError("owner", _("This page has expired. Reload it and try again."))
    if key := form.get("key"):
        line, ledger_key = form.get("text", ""), f"capture:{ledger.callers_key(key)}"
        receipt = ledger.once(visit.user, ledger_key, line, partial(_add, visit), visit.now).result
    else:
        receipt = _add(visit)
    return visit.done(receipt["message"], undo=receipt["undo"])


@signed_in("POST")
def chips(visit: Visit) -> HttpResponse:
    try:
        found, trouble = list(_chips(visit, _read(visit, Reader(visit.user)))), ""
    except InvalidError as refusal:
        found, trouble = [], problems.in_words(refusal)
    context = {"chips": found, "trouble": trouble, "as_typed": _as_typed(visit)}
    return visit.partial("partials/chips.html", **context)


@transaction.atomic
def _add(visit: Visit) -> dict[str, Any]:
    """The page's own day, list or parent counts only where the line names none."""
    form, reader = visit.form, Reader(visit.user)
    line = _read(visit, reader)
    defaults: dict[str, Any] = {}
    if form.get("day") and not line.due:
        today = local_day(_typed_at(visit), visit.user.zone)
        # Named rather than dated, since a page may stay open past midnight.
        named = {"today": today, "tomorrow": today + timedelta(days=1)}
        defaults["due"] = named.get(form["day"], form["day"])
    if not line.list:
        defaults |= {name: form[name] for name in ("list", "parent") if form.get(name)}
    if form.get("tag"):
        defaults["tags"] = [*line.tags, form["tag"]]
    with watching() as saved:
        fields = quick_add.fill_in(reader, line, parse(NewTodo, defaults))
        [todo_id] = todos.add(visit.user, [fields], visit.now)
    return {"message": _("Added. %s") % promise(visit, todo_id), "undo": undoing.address(saved)}


def _read(visit: Visit, reader: Reader) -> Understood:
    request = parse(ParseRequest, {"text": visit.form.get("text", "")})
    return reader.read(request.text, _typed_at(visit), _as_typed(visit))


def _typed_at(visit: Visit) -> datetime:
    """Dates count from then. An age in seconds is sent, as a device's clock may be wrong."""
    age = visit.form.get("age", "")
    return visit.now - timedelta(seconds=int(age) if re.fullmatch("[0-9]{1,8}", age) else 0)


def _as_typed(visit: Visit) -> list[str]:
    """Kept as words rather than places, which would shift as the person types."""
    posted, text = visit.request.POST, visit.request.POST.get("text", "")
    asked = dict.fromkeys(posted.getlist("as_typed") + posted.getlist("also_as_typed"))
    return [words for words in asked if words and words in text][:MOST_KEPT_AS_TYPED]


def _chips(visit: Visit, line: Understood) -> Iterator[Chip]:
    text = visit.form.get("text", "")

    def typed(*fields: str) -> list[str]:
        return [text[span.start : span.end] for span in line.spans if span.field in fields]

    if line.due:
        yield Chip("calendar", visit.when(line.due), typed("due") or typed("repeat"))
    if line.repeat_text:
        yield Chip("repeat", line.repeat_text, typed("repeat"))
    if line.remind:
        leads = ", ".join(labels.lead(rule["before_minutes"]) for rule in line.remind)
        yield Chip("bell", leads, typed("remind"))
    if line.nag_minutes:
        yield Chip("bell-ring", spans.nagging(line.nag_minutes), typed("nag_minutes"))
    if line.priority:
        yield Chip("flag", labels.priority(line.priority), typed("priority"))
    if line.list:
        name = line.list if line.list_id else _("New list: %(name)s") % {"name": line.list}
        yield Chip("hash", name, typed("list"))
    for words in typed("tags"):
        yield Chip("tag", words[1:], [words])
    if line.assignee:
        yield Chip("user", line.assignee, typed("assignee"))

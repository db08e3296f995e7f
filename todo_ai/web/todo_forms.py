"""Between a to-do and the text fields of its editor."""

import re
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from django.utils.translation import gettext as _

from reminders.core.moments import Due
from reminders.core.repeating import parse_rule
from reminders.errors import InvalidError
from reminders.services import quick_add
from reminders.services.inputs import parse
from reminders.services.todo_views import TodoView
from todo_ai.web.visits import Visit

LEADS = (0, 5, 10, 30, 60, 24 * 60)
NO_REMINDER = "none"
# Stands for reminders that the one menu cannot show. It is never sent as a change.
SEVERAL_REMINDERS = "several"


def values_of(todo: TodoView) -> dict[str, str]:
    due = todo.occurrence.isoformat() if todo.occurrence else ""
    return {
        "title": todo.title,
        "notes": todo.notes.replace("\r\n", "\n"),
        "date": due[:10],
        "time": due[11:16],
        "priority": str(todo.priority),
        "list": todo.list,
        "tags": ", ".join(todo.tags),
        "assignee": todo.assignee or "",
        "repeat": todo.repeat_text or "",
        "pinned": todo.repeat_zone or "",
        "remind": _remind_choice(todo),
    }


def changes_in(form: Mapping[str, str], visit: Visit) -> dict[str, Any]:
    """Only what the person changed, so that a teammate's edit of another field stands."""
    changed = {name for name in form if form.get(f"was-{name}", form[name]) != form[name]}
    if changed & {"date", "time"}:
        changed |= {"date", "time"}
    fields = fields_from({name: form.get(name, "") for name in changed | {"version"}}, visit)
    if "repeat" in changed:
        fields |= _repeat(form["repeat"], form.get("date", ""), form.get("time", ""), visit)
    return fields


def fields_from(form: Mapping[str, str], visit: Visit) -> dict[str, Any]:
    """What does not convert goes on as it is, to be refused by the service."""
    fields: dict[str, Any] = {
        name: form[name] for name in ("title", "notes", "list") if name in form
    }
    fields |= {name: _number(form[name]) for name in ("priority", "version") if form.get(name)}
    if "date" in form:
        fields["due"] = _due(form["date"], form["time"], visit)
    if "pinned" in form:
        fields["repeat_zone"] = form["pinned"] or None
    if "tags" in form:
        fields["tags"] = [tag for tag in re.split("[,，、]", form["tags"]) if tag.strip()]
    if "assignee" in form:
        fields["assignee"] = form["assignee"] or None
    if "remind" in form:
        lead = {"before_minutes": _number(form["remind"])}
        fields["remind"] = [] if form["remind"] == NO_REMINDER else [lead]
    return fields


def _repeat(text: str, day: str, clock: str, visit: Visit) -> dict[str, Any]:
    """From words as in quick-add, or an RRULE. The form's date and time fill in the rest."""
    if not text.strip() or "=" in text:
        return {"repeat": text.strip() or None}

    def read(words: str, as_of: str | None = None) -> quick_add.Understood:
        request = parse(quick_add.ParseRequest, {"text": words, "now": as_of})
        return quick_add.understand(visit.user, request, visit.now)

    line = read(text)
    said = [read(text[span.start : span.end]).due for span in line.spans if span.field == "due"]
    names_a_start = any(not isinstance(each, datetime) for each in said)
    if day and not names_a_start:
        line = read(text, f"{day}T00:00")
    if line.title or not (line.repeat and line.due):
        example = _("Write it as in “every other Tuesday” or “monthly on the 1st”.")
        raise InvalidError("repeat", example)
    due: Due | str | None = line.due
    if not isinstance(due, datetime) or (
        clock and not said and not parse_rule(line.repeat).names_times
    ):
        due = _due(line.due.isoformat()[:10], clock, visit)
    return {"repeat": line.repeat, "repeat_from": line.repeat_from, "due": due}


def _remind_choice(todo: TodoView) -> str:
    if not todo.remind:
        return NO_REMINDER
    if len(todo.remind) == 1 and "before_minutes" in todo.remind[0]:
        return str(todo.remind[0]["before_minutes"])
    return SEVERAL_REMINDERS


def _due(day: str, clock: str, visit: Visit) -> str | None:
    """A time with no date is the next time that the clock shows it."""
    if clock and not day:
        local = visit.now.astimezone(visit.user.zone)
        day = (local.date() + timedelta(days=clock < f"{local:%H:%M}")).isoformat()
    return f"{day}T{clock}" if clock else day or None


def _number(text: str) -> int | str:
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else text

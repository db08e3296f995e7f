"""Between a to-do and the text fields of its panel."""

import re
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from django.utils.translation import gettext as _

from reminders.core.moments import Due
from reminders.core.repeating import parse_rule
from reminders.errors import ConflictError, InvalidError
from reminders.services import quick_add
from reminders.services.inputs import parse
from reminders.services.todo_views import TodoView
from todo_ai.web.visits import Visit

LEADS = (0, 5, 10, 30, 60, 2 * 60, 24 * 60, 7 * 24 * 60)
NAG_GAPS = (5, 10, 15, 30, 60, 2 * 60)
ESCALATION_WAITS = (10, 30, 60, 4 * 60, 24 * 60)
# Fields that are read together, so that a change to one is a change to both.
PAIRS = ({"date", "time"}, {"escalate", "escalate_minutes"})
TYPED = ("title", "notes", "date", "time", "tags", "repeat")


def values_of(todo: TodoView) -> dict[str, str]:
    due = todo.occurrence.isoformat() if todo.occurrence else ""
    return {
        "title": todo.title,
        "notes": re.sub("\r\n?", "\n", todo.notes),
        "date": due[:10],
        "time": due[11:16],
        "priority": str(todo.priority),
        "list": todo.list,
        "tags": ", ".join(todo.tags),
        "assignee": todo.assignee or "",
        "repeat": todo.repeat_text or "",
        "pinned": todo.repeat_zone or "",
        "nag_minutes": "" if todo.nag_minutes is None else str(todo.nag_minutes),
        "nag_times": str(todo.nag_times or ""),
        "escalate": todo.escalate.user if todo.escalate else "",
        "escalate_minutes": str(todo.escalate.after_minutes if todo.escalate else 30),
        "muted": "yes" if todo.muted else "",
        "following": "yes" if todo.following else "",
    }


def choices_for(todo: TodoView) -> dict[str, list[int]]:
    """The minutes that its menus offer, among them any that were set some other way."""
    return {
        "leads": [each for each in LEADS if {"before_minutes": each} not in todo.remind],
        "nag_gaps": sorted({*NAG_GAPS, todo.nag_minutes or NAG_GAPS[0]}),
        "waits": sorted({*ESCALATION_WAITS, int(values_of(todo)["escalate_minutes"])}),
    }


def changes_in(form: Mapping[str, str], todo: TodoView, visit: Visit) -> dict[str, Any]:
    """Only what the person changed, so that a teammate's edit of another field stands.

    Each field comes with the value that it started from, as `was-NAME`.
    """
    current = values_of(todo)
    was = {name: form[f"was-{name}"] for name in current if f"was-{name}" in form}
    # A box that is not ticked is not posted.
    typed = {name: form.get(name, "") for name in was if form.get(name, "") != was[name]}
    for name, value in typed.items():
        if current[name] not in (was[name], value) and "overwrite" not in form:
            raise _conflict(name, current[name])
    wanted = current | typed
    changed = set(typed).union(*(pair for pair in PAIRS if pair & typed.keys()))
    fields = fields_from({name: wanted[name] for name in changed}, visit)
    if "repeat" in changed:
        fields |= _repeat(wanted["repeat"], wanted["date"], wanted["time"], visit)
    return fields


def fields_from(form: Mapping[str, str], visit: Visit) -> dict[str, Any]:
    """What does not convert goes on as it is, to be refused by the service."""
    fields: dict[str, Any] = {
        name: form[name] for name in ("title", "notes", "list") if name in form
    }
    fields |= {name: bool(form[name]) for name in ("muted", "following") if name in form}
    for name in form.keys() & {"nag_minutes", "nag_times"}:
        fields[name] = _number(form[name]) if form[name] else None
    if form.get("priority"):
        fields["priority"] = _number(form["priority"])
    if "date" in form:
        fields["due"] = _due(form["date"], form["time"], visit)
    if "pinned" in form:
        fields["repeat_zone"] = form["pinned"] or None
    if "tags" in form:
        fields["tags"] = [tag for tag in re.split("[,，、]", form["tags"]) if tag.strip()]
    if "assignee" in form:
        fields["assignee"] = form["assignee"] or None
    if "escalate" in form:
        escalate = {"user": form["escalate"], "after_minutes": _number(form["escalate_minutes"])}
        fields["escalate"] = escalate if form["escalate"] else None
    return fields


def rule_from(text: str) -> dict[str, int | str]:
    lead = _number(text)
    return {"before_minutes": lead} if isinstance(lead, int) else {"at": text}


def _conflict(name: str, theirs: str) -> ConflictError:
    if name in TYPED and theirs:
        return ConflictError("", _("While you were editing, this was changed to “%s”.") % theirs)
    return ConflictError("", _("Someone changed this since you opened it."))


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


def _due(day: str, clock: str, visit: Visit) -> str | None:
    """A time with no date is the next time that the clock shows it."""
    if clock and not day:
        local = visit.now.astimezone(visit.user.zone)
        day = (local.date() + timedelta(days=clock < f"{local:%H:%M}")).isoformat()
    return f"{day}T{clock}" if clock else day or None


def _number(text: str) -> int | str:
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else text

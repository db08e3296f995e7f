"""Says in the person's words exactly what a rehearsed call changed."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from reminders.core.moments import from_iso
from reminders.core.repeating import Repeat
from reminders.models import User
from reminders.services.drafts import Draft
from reminders.services.editing import Saved
from reminders.wording import dates, labels
from reminders.wording.repeats import in_words
from tools.runtime.context import ToolContext


def lines(saved: Sequence[Saved], context: ToolContext) -> list[str]:
    """One for each to-do, oldest first."""
    changed = [(draft, fields) for each in saved for draft, fields in each.changes.items()]
    changed.sort(key=lambda change: change[0].todo.id)
    words = _Words(context, [fields for _draft, fields in changed])
    return [
        f"{draft.before['title'] or draft.todo.title} — {words.of(draft, fields)}"
        for draft, fields in changed
    ]


class _Words:
    def __init__(self, context: ToolContext, changes: Sequence[dict[str, Any]]) -> None:
        def ids(name: str) -> list[Any]:
            return [each for fields in changes for each in fields.get(name, ()) if each]

        linked = [*ids("parent"), *(each for some in ids("blocked_by") for each in some)]
        self.context = context
        self.lists = context.access.names
        self.people = dict(
            User.objects.filter(id__in=ids("assignee")).values_list("id", "username")
        )
        self.titles = dict(context.access.todos().filter(id__in=linked).values_list("id", "title"))

    def of(self, draft: Draft, fields: dict[str, Any]) -> str:
        if "deleted_at" in fields:
            return _("move to the trash") if draft.todo.deleted_at else _("restore")
        if fields.get("title", [None])[0] == "":
            return _("add") + (f", {self._when(draft.todo.due)}" if draft.todo.due else "")
        states, names = labels.occurrence_states(), labels.fields()
        said = [f"{self._when(due)} {states[state]}" for due, state in draft.settled[-1:]]
        if "done_at" in fields:
            said.append(_("mark as done") if draft.todo.done_at else _("reopen"))
        for name in (each for each in fields if each in names):
            before, after = (self._value(name, value) for value in fields[name])
            if before != after:
                said.append(
                    _("%(field)s: %(message)s")
                    % {"field": names[name], "message": f"{before} → {after}"}
                )
        return "; ".join(said)

    def _value(self, name: str, value: Any) -> str:
        if name == "priority":
            return labels.priority(value)
        if name == "remind" and value is None:
            return labels.lead(0)
        if isinstance(value, bool):
            return _("yes") if value else _("no")
        if not value:
            return _("none")
        if isinstance(value, list):
            return ", ".join(self._one(name, each) for each in value)
        return self._one(name, value)

    def _one(self, name: str, value: Any) -> str:
        known = {
            "list": self.lists,
            "assignee": self.people,
            "parent": self.titles,
            "blocked_by": self.titles,
        }
        if name in known:
            return known[name].get(value, "…")
        if name == "repeat":
            return in_words(Repeat(**value), self.context.user.language)
        if name == "remind":
            return (
                self._when(from_iso(value["at"]))
                if "at" in value
                else labels.lead(value["before_minutes"])
            )
        return self._when(from_iso(value)) if name in ("due", "snoozed_until") else str(value)

    def _when(self, due: Any) -> str:
        user = self.context.user
        return dates.written(due, user.language, user.zone, self.context.now)

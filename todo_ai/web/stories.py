"""A to-do's history in words."""

from typing import Any

from django.utils.translation import gettext as _

from reminders.core.moments import from_iso
from reminders.services.drafts import TIME_FIELDS
from reminders.services.history import ChangeView
from reminders.wording import labels
from todo_ai.web.visits import Visit

# Their values are too long for a line, or mean nothing to a reader.
NAMED_ONLY = frozenset({"notes", "repeat", "parent", "blocked_by"})


def told(change: ChangeView, visit: Visit) -> list[str]:
    if change.version == 1:
        return [_("Added")]
    fields, names, lines = change.fields, labels.fields(), []
    if "deleted_at" in fields:
        lines.append(_("Moved to the trash") if fields["deleted_at"].after else _("Restored"))
    if ticked := fields.get("done_at") or fields.get("last_done_at"):
        lines.append(_("Done") if (ticked.after or "") > (ticked.before or "") else _("Reopened"))
    for name, field in fields.items():
        if name not in names or (name == "repeat" and field.before == field.after):
            continue
        if name in NAMED_ONLY:
            lines.append(_("Changed: %s") % names[name])
        else:
            before, after = (_in_words(name, each, visit) for each in (field.before, field.after))
            line = {"field": names[name], "message": f"{before} → {after}"}
            lines.append(_("%(field)s: %(message)s") % line)
    return lines


def rule_in_words(rule: dict[str, Any], visit: Visit) -> str:
    if "at" in rule:
        return _in_words("due", rule["at"], visit)
    return labels.lead(rule["before_minutes"])


def _in_words(name: str, value: Any, visit: Visit) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if value is None and name in ("remind", "nag_minutes", "nag_times"):
        return _("as usual")
    if value is None or value == []:
        return _("none")
    if name in TIME_FIELDS:
        return visit.when(from_iso(value))
    match name:
        case "priority":
            return labels.priority(value)
        case "list":
            return visit.browser.access.names[int(value)]
        case "tags":
            return ", ".join(value)
        case "remind":
            return ", ".join(rule_in_words(rule, visit) for rule in value)
        case "escalate":
            return value["user"] or _("none")
    return str(value)

"""Why a to-do ranks where it does among those to do next."""

from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from reminders.core.moments import is_overdue
from reminders.models import User
from reminders.services.todo_views import TodoView
from reminders.wording import dates, labels


def why_next(todo: TodoView, unblocks: int, user: User, now: datetime) -> list[str]:
    reasons = []
    if due := todo.occurrence:
        when = dates.written(due, user.language, user.zone, now)
        overdue = is_overdue(due, user.zone, now)
        reasons.append((_("overdue since %s") if overdue else _("due %s")) % when)
    if todo.priority:
        reasons.append(_("priority: %s") % labels.priority(todo.priority).lower())
    if unblocks:
        reasons.append(ngettext("unblocks %s to-do", "unblocks %s to-dos", unblocks) % unblocks)
    return reasons or [_("has waited longest")]

"""The menus for some to-dos. They are made when opened, so that the times they offer are fresh."""

from datetime import date, datetime, time, timedelta

from dateutil.relativedelta import MO, SA, relativedelta
from django.http import HttpResponse
from django.utils.translation import gettext as _

from reminders.core.moments import instant_on
from reminders.errors import NotFoundError
from reminders.services import todo_views
from reminders.services.progress import SNOOZE_BUTTON
from todo_ai.web.selection import chosen
from todo_ai.web.visits import Visit, signed_in

MENUS = ("all", "date", "snooze", "priority", "list", "erase")
EVENING = time(19)


@signed_in("GET")
def menu(visit: Visit) -> HttpResponse:
    name, ids = visit.query.get("menu", "all"), chosen(visit)
    if name not in MENUS:
        raise NotFoundError("menu", _("There is nothing at this address."))
    todos = [] if name == "erase" else todo_views.get(visit.user, ids, visit.now)
    context = {
        "menu": name,
        "ids": ids,
        "todos": todos,
        "may_edit": all(visit.may_edit(todo.list) for todo in todos),
        "days": _days(visit.today),
        "snoozes": _snoozes(visit),
    }
    if visit.is_htmx:
        return visit.partial("partials/menu.html", lists=visit.lists, **context)
    return visit.page("pages/menu.html", title=_("Actions"), **context)


def _days(today: date) -> list[tuple[str, str, date]]:
    """Each with an icon and a name."""
    tomorrow = today + timedelta(days=1)
    saturday = tomorrow + relativedelta(weekday=SA)
    weekend = _("This weekend") if today.weekday() < saturday.weekday() else _("Next weekend")
    days = [
        ("sun", _("Today"), today),
        ("sunrise", _("Tomorrow"), tomorrow),
        ("sofa", weekend, saturday),
        ("calendar-arrow-up", _("Next week"), tomorrow + relativedelta(weekday=MO)),
    ]
    return sorted(days, key=lambda each: each[2])


def _snoozes(visit: Visit) -> list[tuple[str, datetime]]:
    user, now = visit.user, visit.now.replace(microsecond=0)
    tomorrow, in_an_hour = visit.today + timedelta(days=1), now + timedelta(hours=1)
    presets = [(_("10 minutes"), now + SNOOZE_BUTTON), (_("1 hour"), in_an_hour)]
    later = [
        (_("This morning"), instant_on(visit.today, user.morning, user.zone)),
        (_("This evening"), instant_on(visit.today, EVENING, user.zone)),
        (_("Tomorrow"), instant_on(tomorrow, user.morning, user.zone)),
        (_("Next week"), instant_on(tomorrow + relativedelta(weekday=MO), user.morning, user.zone)),
    ]
    return presets + [(name, when) for name, when in later if when > in_an_hour]

"""What is coming, by day and by month."""

from collections import defaultdict
from datetime import date, timedelta
from functools import partial

from dateutil.relativedelta import relativedelta
from django.http import HttpResponse
from django.utils.translation import gettext as _

from reminders.core.moments import local_day, sort_key
from reminders.services import forecast, months
from reminders.services.entries import Entry
from reminders.services.inputs import parse
from reminders.services.todo_inputs import Move
from reminders.services.todo_views import TodoView
from todo_ai.web import boards
from todo_ai.web.boards import Group
from todo_ai.web.days import heading
from todo_ai.web.visits import Visit, signed_in

# These are shown even when they are free, so that there is somewhere to drop a to-do.
DAYS_ALWAYS_SHOWN = 7


@signed_in("GET")
def days(visit: Visit) -> HttpResponse:
    asked, zone = _asked_day(visit), visit.user.zone
    start = asked or visit.today + timedelta(days=1)
    coming = boards.load(visit, "days", partial(visit.browser.found, due_from=start))
    by_day: dict[date, list[TodoView | Entry]] = defaultdict(list)
    for todo in coming.todos:
        by_day[local_day(todo.due or start, zone)].append(todo)
    week = [start + timedelta(days=number) for number in range(DAYS_ALWAYS_SHOWN)]
    # A day that this page does not reach may not be free.
    first = min(by_day, default=start) if "cursor" in visit.query else start
    last = max(by_day) if coming.more else date.max
    later = forecast.by_day(visit.browser.access, week[0], week[-1], visit.now)
    groups = []
    for day in sorted({*by_day, *(day for day in week if first <= day <= last)}):
        rows = sorted([*by_day[day], *later[day]], key=lambda row: sort_key(row.due or day, zone))
        groups.append(
            Group(f"day-{day}", rows, heading(day, visit.today, visit.user.language), day)
        )
    groups[-1].more = coming.more
    return boards.show(visit, "upcoming", _("Upcoming"), groups, "", start=asked or "tomorrow")


@signed_in("GET")
def month(visit: Visit) -> HttpResponse:
    first = (_asked_day(visit) or visit.today).replace(day=1)
    return visit.page(
        "pages/views/calendar.html",
        title=_("Upcoming"),
        month=first,
        weeks=months.weeks_of(visit.browser.access, first, visit.now),
        before=first - relativedelta(months=1),
        after=first + relativedelta(months=1),
    )


def _asked_day(visit: Visit) -> date | None:
    asked = visit.query.get("from")
    return parse(Move, {"due": asked[:10]}).due if asked else None

"""What is coming, by day and by month."""

from collections import defaultdict
from datetime import date, timedelta
from functools import partial

from dateutil.relativedelta import relativedelta
from django.http import HttpResponse
from django.utils.translation import gettext as _

from reminders.core.moments import local_day
from reminders.services import months
from reminders.services.inputs import parse
from reminders.services.todo_inputs import Move
from todo_ai.web import boards
from todo_ai.web.boards import Group
from todo_ai.web.days import heading
from todo_ai.web.visits import Visit, signed_in

# These are shown even when they are free, so that there is somewhere to drop a to-do.
DAYS_ALWAYS_SHOWN = 7


@signed_in("GET")
def days(visit: Visit) -> HttpResponse:
    start = _asked_day(visit) or visit.today + timedelta(days=1)
    coming = boards.load(visit, "days", partial(visit.browser.from_day, day=start))
    by_day = defaultdict(list)
    for todo in coming.todos:
        by_day[local_day(todo.due or start, visit.user.zone)].append(todo)
    week = [start + timedelta(days=number) for number in range(DAYS_ALWAYS_SHOWN)]
    # A day that this page does not reach may not be free.
    first = min(by_day, default=start) if "cursor" in visit.query else start
    last = max(by_day) if coming.more else date.max
    groups = [
        Group(f"day-{day}", by_day[day], heading(day, visit.today, visit.user.language), day)
        for day in sorted({*by_day, *(day for day in week if first <= day <= last)})
    ]
    groups[-1].more = coming.more
    return boards.show(visit, "upcoming", _("Upcoming"), groups, "", start=start)


@signed_in("GET")
def month(visit: Visit) -> HttpResponse:
    first = (_asked_day(visit) or visit.today).replace(day=1)
    return visit.page(
        "pages/views/calendar.html",
        title=_("Upcoming"),
        month=first,
        weeks=months.weeks_of(visit.browser.access, first),
        before=first - relativedelta(months=1),
        after=first + relativedelta(months=1),
    )


def _asked_day(visit: Visit) -> date | None:
    asked = visit.query.get("from")
    return parse(Move, {"due": asked[:10]}).due if asked else None

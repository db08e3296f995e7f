"""The reminders that a person has had."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from reminders.services import feed
from reminders.services.inputs import parse
from reminders.services.paging import PageQuery
from todo_ai.web.visits import Visit, signed_in

SHOWN = 30


@signed_in("GET")
def notifications(visit: Visit) -> HttpResponse:
    query = parse(PageQuery, {"limit": SHOWN, "cursor": visit.query.get("cursor")})
    page = feed.page(visit.user, query, visit.now)
    return visit.page("pages/feed.html", title=_("Reminders"), page=page)


@signed_in("GET")
def alerts(visit: Visit) -> HttpResponse:
    return visit.partial("pages/alerts.html", alerts=feed.needing_attention(visit.user, visit.now))


@signed_in("POST")
def dismiss(visit: Visit, id: str) -> HttpResponse:
    feed.dismiss(visit.user, id)
    return visit.done()

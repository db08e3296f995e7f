"""Downloads, and the calendar feed."""

from urllib.parse import urlsplit

from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.urls import path, re_path
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from reminders.errors import ThrottledError
from reminders.exchange import exporting
from reminders.exchange.exporting import as_events, ics_lines
from reminders.services import allowances, calendar_feeds
from todo_ai.web import problems
from todo_ai.web.visits import Visit, signed_in


@signed_in("GET")
def page(visit: Visit) -> HttpResponse:
    return _show(visit)


@signed_in("GET")
def download(visit: Visit, format: str) -> StreamingHttpResponse:
    export = exporting.export(visit.user, format, visit.now)
    return StreamingHttpResponse(export.pieces, headers=export.headers)


@signed_in("POST")
def issue_feed(visit: Visit) -> HttpResponse:
    return _show(visit, calendar_feeds.issue(visit.user, visit.now).url)


@signed_in("POST")
def revoke_feed(visit: Visit) -> HttpResponse:
    calendar_feeds.revoke(visit.user)
    return visit.go_to("exports")


@require_safe
def feed(request: HttpRequest, secret: str) -> HttpResponse | StreamingHttpResponse:
    """Open to whoever has the address, since a calendar cannot sign in."""
    now = timezone.now()
    user = calendar_feeds.owner(secret, now)
    if user is None:
        raise Http404
    try:
        allowances.admit_request(user, "program")
    except ThrottledError as refusal:
        return problems.refused(request, refusal)
    headers = {"Content-Type": ics_lines.MEDIA_TYPE, "X-Robots-Tag": "noindex"}
    return StreamingHttpResponse(as_events.write(user, now), headers=headers)


def _show(visit: Visit, address: str | None = None) -> HttpResponse:
    return visit.page(
        "pages/exports/settings.html",
        title=_("Settings"),
        feed=calendar_feeds.of(visit.user),
        address=address,
        subscribe=address and urlsplit(address)._replace(scheme="webcal").geturl(),
    )


urlpatterns = [
    path("settings/export/", page, name="exports"),
    re_path(r"^settings/export/(?P<format>json|ics|csv)/$", download, name="download-export"),
    path("settings/export/calendar/", issue_feed, name="issue-calendar-feed"),
    path("settings/export/calendar/revoke/", revoke_feed, name="revoke-calendar-feed"),
    path("calendar/<slug:secret>.ics", feed),
]

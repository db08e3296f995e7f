"""Downloads, and the calendar feed."""

from typing import Literal

from django.http import StreamingHttpResponse
from django.urls import path
from django.utils import timezone, translation
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request

from reminders.exchange import exporting
from reminders.services import calendar_feeds
from reminders.services.calendar_feeds import CalendarFeedAddress, CalendarFeedView
from reminders.services.inputs import Input, parse
from todo_ai.api.endpoint import Call, Endpoint, operation


class Wanted(Input):
    format: Literal["json", "ics", "csv"]


class Export(Endpoint):
    @extend_schema(
        operation_id="Export_get",
        parameters=[OpenApiParameter("kind", location="path", enum=list(exporting.WRITERS))],
        responses={
            (200, "application/json"): OpenApiTypes.OBJECT,
            (200, "text/calendar"): OpenApiTypes.STR,
            (200, "text/csv"): OpenApiTypes.STR,
        },
    )
    def get(self, request: Request, kind: str) -> StreamingHttpResponse:
        """Every to-do that you can see, as one file."""
        translation.activate(self.person.language)
        wanted = parse(Wanted, {"format": kind})
        export = exporting.export(self.person, wanted.format, timezone.now())
        return StreamingHttpResponse(export.pieces, headers=export.headers)


class CalendarFeed(Endpoint):
    @operation(answer=CalendarFeedView)
    def get(self, call: Call) -> CalendarFeedView:
        return calendar_feeds.of(call.user)

    @operation(answer=CalendarFeedAddress, status=201)
    def post(self, call: Call) -> CalendarFeedAddress:
        """Makes a private address, shown only in this answer. Any earlier one stops working."""
        return calendar_feeds.issue(call.user, call.now)

    @operation()
    def delete(self, call: Call) -> None:
        calendar_feeds.revoke(call.user)


urlpatterns = [
    path("exports/<str:kind>/", Export.as_view()),
    path("calendar-feed/", CalendarFeed.as_view()),
]

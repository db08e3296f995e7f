from django.urls import path

from reminders.services import destinations, feed, timeline
from reminders.services.destinations import (
    AddedDestination,
    DestinationPatch,
    DestinationView,
    NewDestination,
)
from reminders.services.feed import NotificationView
from reminders.services.paging import Page, PageQuery, page_in_memory
from reminders.services.timeline import Timeline
from todo_ai.api.endpoint import Call, Endpoint, operation


class Notifications(Endpoint):
    @operation(query=PageQuery, answer=Page[NotificationView])
    def get(self, call: Call, query: PageQuery) -> Page[NotificationView]:
        """Newest first, with how each delivery went."""
        return feed.page(call.user, query, call.now)


class Notification(Endpoint):
    @operation(answer=NotificationView)
    def get(self, call: Call, id: str) -> NotificationView:
        return feed.get(call.user, id, call.now)


class Destinations(Endpoint):
    @operation(query=PageQuery, answer=Page[DestinationView])
    def get(self, call: Call, query: PageQuery) -> Page[DestinationView]:
        return page_in_memory(destinations.all_of(call.user), query)

    @operation(body=NewDestination, answer=AddedDestination, status=201)
    def post(self, call: Call, fields: NewDestination) -> AddedDestination:
        """Sends nothing. A webhook's `secret` is shown only in this answer."""
        return destinations.add(call.user, fields, call.now)


class Destination(Endpoint):
    @operation(answer=DestinationView)
    def get(self, call: Call, id: int) -> DestinationView:
        return destinations.get(call.user, id)

    @operation(body=DestinationPatch, answer=DestinationView)
    def patch(self, call: Call, patch: DestinationPatch, id: int) -> DestinationView:
        destinations.update(call.user, id, patch)
        return destinations.get(call.user, id)

    @operation()
    def delete(self, call: Call, id: int) -> None:
        destinations.remove(call.user, id)


class DestinationTest(Endpoint):
    @operation(answer=NotificationView)
    def post(self, call: Call, id: int) -> NotificationView:
        """Queues one attempt at a test message. Read the notification again to see how it went.

        An e-mail address that is not confirmed yet is sent its link instead.
        """
        return feed.get(call.user, destinations.send_test(call.user, id, call.now).hex, call.now)


class TodoTimeline(Endpoint):
    @operation(answer=Timeline)
    def get(self, call: Call, id: int) -> Timeline:
        """When its reminders were scheduled, held, fired, tried and acted on."""
        return timeline.of_todo(call.user, id, call.now)


urlpatterns = [
    path("notifications/", Notifications.as_view()),
    path("notifications/<str:id>/", Notification.as_view()),
    path("destinations/", Destinations.as_view()),
    path("destinations/<id:id>/", Destination.as_view()),
    path("destinations/<id:id>/test/", DestinationTest.as_view()),
    path("todos/<id:id>/timeline/", TodoTimeline.as_view()),
]

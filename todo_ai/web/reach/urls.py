from django.urls import path

from todo_ai.web.reach import actions, destinations

urlpatterns = [
    path("act/<str:token>/<str:name>", actions.act),
    path("settings/reminders/", destinations.overview, name="reach"),
    path("destinations/", destinations.add_destination, name="add-destination"),
    path("destinations/<id:id>/test/", destinations.test_destination, name="test-destination"),
    path("destinations/<id:id>/on/", destinations.enable_destination, name="enable-destination"),
    path(
        "destinations/<id:id>/remove/", destinations.remove_destination, name="remove-destination"
    ),
]

from django.urls import path

from todo_ai.web.reach import actions, addresses, destinations, peace, push, timeline

urlpatterns = [
    path("act/<str:token>/", actions.choose),
    path("act/<str:token>/<str:name>", actions.act),
    path("address/<str:token>/<str:purpose>", addresses.follow),
    path("settings/reminders/", destinations.overview, name="reach"),
    path("settings/reminders/quiet/", peace.quiet_hours, name="quiet-hours"),
    path("settings/reminders/nagging/", peace.nagging, name="nagging"),
    path("settings/reminders/pause/", peace.pause, name="pause-reminders"),
    path("settings/reminders/welcome/", push.dismiss_welcome, name="dismiss-welcome"),
    path("lists/<id:id>/chats/", destinations.group_chats, name="group-chats"),
    path("destinations/", destinations.add, name="add-destination"),
    path("destinations/push/", push.subscribe, name="subscribe"),
    path("destinations/<id:id>/", destinations.change, name="change-destination"),
    path("destinations/<id:id>/test/", destinations.test, name="test-destination"),
    path("destinations/<id:id>/remove/", destinations.remove, name="remove-destination"),
    path("todos/<id:id>/timeline/", timeline.show, name="timeline"),
]

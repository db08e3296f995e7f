from django.urls import path

from todo_ai.web import actions, capture, confirmations, entrance, settings_page, todos, views

urlpatterns = [
    path("sign-in/", entrance.sign_in_page, name="sign-in"),
    path("sign-out/", entrance.sign_out, name="sign-out"),
    path("join/<str:code>/", entrance.join),
    path("set-password/<id:id>/<str:token>/", entrance.set_password),
    path("act/<str:token>/<str:name>", actions.act),
    path("", views.today, name="today"),
    path("upcoming/", views.upcoming, name="upcoming"),
    path("inbox/", views.one_list, name="inbox"),
    path("lists/<id:id>/", views.one_list, name="list"),
    path("done/", views.done, name="done"),
    path("trash/", views.trash, name="trash"),
    path("reminders/", views.notifications, name="feed"),
    path("reminders/<str:id>/dismiss/", views.dismiss, name="dismiss"),
    path("todos/", capture.add, name="add-todo"),
    path("todos/chips/", capture.chips, name="chips"),
    path("todos/<id:id>/skip/", todos.skip, name="skip-todo"),
    path("todos/<id:id>/pause/", todos.pause, {"paused": True}, name="pause-todo"),
    path("todos/<id:id>/resume/", todos.pause, {"paused": False}, name="resume-todo"),
    path("todos/<id:id>/", todos.edit, name="edit-todo"),
    path("todos/<id:id>/complete/", todos.complete, name="complete-todo"),
    path("todos/<id:id>/reopen/", todos.reopen, name="reopen-todo"),
    path("todos/<id:id>/snooze/", todos.snooze, name="snooze-todo"),
    path("todos/<id:id>/delete/", todos.delete, name="delete-todo"),
    path("todos/<id:id>/restore/", todos.restore, name="restore-todo"),
    path("confirm/<slug:id>/", confirmations.confirm),
    path("settings/", settings_page.settings, name="settings"),
    path("destinations/", settings_page.add_destination, name="add-destination"),
    path("destinations/<id:id>/test/", settings_page.test_destination, name="test-destination"),
    path("destinations/<id:id>/on/", settings_page.enable_destination, name="enable-destination"),
    path(
        "destinations/<id:id>/remove/", settings_page.remove_destination, name="remove-destination"
    ),
    path("tokens/", settings_page.add_token, name="add-token"),
    path("tokens/<id:id>/revoke/", settings_page.revoke_token, name="revoke-token"),
    path("invitations/", settings_page.invite, name="invite"),
]

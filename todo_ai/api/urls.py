from django.urls import path

from todo_ai.api import account, lists, messages, todos

urlpatterns = [
    path("me/", account.Me.as_view()),
    path("tokens/", account.Tokens.as_view()),
    path("tokens/<id:id>/", account.Token.as_view()),
    path("invitations/", account.Invitations.as_view()),
    path("workdays/", account.Workdays.as_view()),
    path("lists/", lists.Lists.as_view()),
    path("lists/<id:id>/", lists.List.as_view()),
    path("lists/<id:id>/members/", lists.Members.as_view()),
    path("lists/<id:id>/members/<str:user>/", lists.Member.as_view()),
    path("todos/", todos.Todos.as_view()),
    path("todos/batch/", todos.TodoBatch.as_view()),
    path("todos/<id:id>/", todos.Todo.as_view()),
    path("todos/<id:id>/complete/", todos.Complete.as_view()),
    path("todos/<id:id>/reopen/", todos.Reopen.as_view()),
    path("todos/<id:id>/snooze/", todos.SnoozeReminder.as_view()),
    path("todos/<id:id>/restore/", todos.Restore.as_view()),
    path("todos/<id:id>/history/", todos.History.as_view()),
    path("todos/<id:id>/skip/", todos.Skip.as_view()),
    path("todos/<id:id>/move/", todos.MoveOne.as_view()),
    path("todos/<id:id>/occurrences/", todos.Occurrences.as_view()),
    path("parse/", todos.Parse.as_view()),
    path("trash/", todos.Trash.as_view()),
    path("trash/<id:id>/", todos.Erase.as_view()),
    path("notifications/", messages.Notifications.as_view()),
    path("notifications/<str:id>/", messages.Notification.as_view()),
    path("destinations/", messages.Destinations.as_view()),
    path("destinations/<id:id>/", messages.Destination.as_view()),
    path("destinations/<id:id>/test/", messages.DestinationTest.as_view()),
]

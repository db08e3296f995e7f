from django.urls import path

from todo_ai.web.account import entrance, settings

urlpatterns = [
    path("sign-in/", entrance.sign_in_page, name="sign-in"),
    path("sign-out/", entrance.sign_out, name="sign-out"),
    path("join/<str:code>/", entrance.join),
    path("set-password/<id:id>/<str:token>/", entrance.set_password),
    path("settings/", settings.settings, name="settings"),
    path("tokens/", settings.add_token, name="add-token"),
    path("tokens/<id:id>/revoke/", settings.revoke_token, name="revoke-token"),
    path("invitations/", settings.invite, name="invite"),
]

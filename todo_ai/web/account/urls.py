from django.urls import path

from todo_ai.web.account import entrance, settings, sharing

urlpatterns = [
    path("sign-in/", entrance.sign_in_page, name="sign-in"),
    path("sign-out/", entrance.sign_out, name="sign-out"),
    path("join/<str:code>/", entrance.join),
    path("forgot-password/", entrance.forgot_password, name="forgot-password"),
    path("set-password/<id:id>/<str:token>/", entrance.set_password),
    path("settings/", settings.settings, name="settings"),
    path("settings/password/", settings.change_password, name="change-password"),
    path("settings/password/reset/", settings.choose_reset_address, name="reset-address"),
    path("settings/delete/", settings.delete_account, name="delete-account"),
    path("tokens/", settings.add_token, name="add-token"),
    path("tokens/<id:id>/revoke/", settings.revoke_token, name="revoke-token"),
    path("invitations/", settings.invite, name="invite"),
    path("invitations/<id:id>/revoke/", settings.revoke_invitation, name="revoke-invitation"),
    path("lists/<id:id>/settings/", sharing.list_settings, name="list-settings"),
    path("lists/<id:id>/settings/follow/", sharing.follow, name="follow-list"),
    path("lists/<id:id>/settings/members/", sharing.share, name="share-list"),
    path("lists/<id:id>/settings/members/remove/", sharing.unshare, name="unshare-list"),
    path("lists/<id:id>/settings/invitations/", sharing.invite, name="invite-to-list"),
    path("lists/<id:id>/settings/delete/", sharing.delete, name="delete-list"),
]

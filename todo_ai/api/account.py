from dataclasses import dataclass
from typing import Self

from django.contrib.auth import update_session_auth_hash
from django.urls import path

from reminders.services import accounts, erasure, invitations, sign_in, tokens, workdays
from reminders.services.accounts import Profile, ProfilePatch
from reminders.services.invitations import InvitationView, IssuedInvitation
from reminders.services.paging import Page, PageQuery, page_in_memory
from reminders.services.sign_in import OwnPassword, PasswordChange
from reminders.services.tokens import IssuedToken, NewToken, TokenView
from reminders.services.workdays import WorkdayFields, WorkdayView
from todo_ai.api.endpoint import Call, Endpoint, operation
from todo_ai.links import join_link


@dataclass
class InvitationLink(IssuedInvitation):
    url: str

    @classmethod
    def of(cls, issued: IssuedInvitation) -> Self:
        return cls(**vars(issued), url=join_link(issued.code))


class Me(Endpoint):
    @operation(answer=Profile)
    def get(self, call: Call) -> Profile:
        return accounts.profile(call.user)

    @operation(body=ProfilePatch, answer=Profile)
    def patch(self, call: Call, patch: ProfilePatch) -> Profile:
        accounts.update(call.user, patch, call.now)
        return accounts.profile(call.user)


class PasswordCheck(Endpoint):
    # The ledger would keep a digest of the password, and roll back the count of wrong ones.
    ignores_key = True

    @property
    def address(self) -> str:
        return str(self.request.META.get("REMOTE_ADDR", ""))


class Password(PasswordCheck):
    @operation(body=PasswordChange)
    def post(self, call: Call, change: PasswordChange) -> None:
        """Signs out your other browsers and ends Web Push on all. Tokens keep working."""
        sign_in.change_password(call.user, change, self.address, call.now)
        if self.request.auth is None:
            update_session_auth_hash(self.request, call.user)


class Erasure(PasswordCheck):
    @operation(body=OwnPassword)
    def post(self, call: Call, fields: OwnPassword) -> None:
        """Deletes your account for good. Shared lists stay, with their to-dos."""
        erasure.delete_own(call.user, fields, self.address, call.now)


class Tokens(Endpoint):
    @operation(query=PageQuery, answer=Page[TokenView])
    def get(self, call: Call, query: PageQuery) -> Page[TokenView]:
        return page_in_memory(tokens.all_of(call.user), query)

    @operation(body=NewToken, answer=IssuedToken, status=201)
    def post(self, call: Call, fields: NewToken) -> IssuedToken:
        """`token` is shown only in this answer."""
        return tokens.issue(call.user, fields, call.now)


class Token(Endpoint):
    @operation()
    def delete(self, call: Call, id: int) -> None:
        tokens.revoke(call.user, id)


class Workdays(Endpoint):
    @operation(query=PageQuery, answer=Page[WorkdayView])
    def get(self, call: Call, query: PageQuery) -> Page[WorkdayView]:
        """Corrections to China's statutory calendar."""
        return page_in_memory(workdays.overrides(), query)

    @operation(body=WorkdayFields, answer=WorkdayView)
    def post(self, call: Call, fields: WorkdayFields) -> WorkdayView:
        """For an admin: says whether a day is a workday."""
        return workdays.override(call.user, fields, call.now)


class Invitations(Endpoint):
    @operation(query=PageQuery, answer=Page[InvitationView])
    def get(self, call: Call, query: PageQuery) -> Page[InvitationView]:
        """Your unused links that make an account."""
        return page_in_memory(invitations.of_person(call.user, call.now), query)

    @operation(answer=InvitationLink, status=201)
    def post(self, call: Call) -> InvitationLink:
        """For an admin, or someone allowed to: a link that makes one account within seven days."""
        return InvitationLink.of(invitations.invite(call.user, call.now))


class Invitation(Endpoint):
    @operation()
    def delete(self, call: Call, id: int) -> None:
        """Revokes a link that you made, or one to a list that you own."""
        invitations.revoke(call.user, id)


urlpatterns = [
    path("me/", Me.as_view()),
    path("me/password/", Password.as_view()),
    path("me/delete/", Erasure.as_view()),
    path("tokens/", Tokens.as_view()),
    path("tokens/<id:id>/", Token.as_view()),
    path("invitations/", Invitations.as_view()),
    path("invitations/<id:id>/", Invitation.as_view()),
    path("workdays/", Workdays.as_view()),
]

from dataclasses import dataclass

from reminders.services import accounts, invitations, tokens, workdays
from reminders.services.accounts import Profile, ProfilePatch
from reminders.services.paging import Page, PageQuery, page_in_memory
from reminders.services.tokens import IssuedToken, NewToken, TokenView
from reminders.services.workdays import WorkdayFields, WorkdayView
from todo_ai.api.endpoint import Call, Endpoint, operation
from todo_ai.links import join_link


@dataclass
class InvitationLink:
    url: str


class Me(Endpoint):
    @operation(answer=Profile)
    def get(self, call: Call) -> Profile:
        return accounts.profile(call.user)

    @operation(body=ProfilePatch, answer=Profile)
    def patch(self, call: Call, patch: ProfilePatch) -> Profile:
        accounts.update(call.user, patch, call.now)
        return accounts.profile(call.user)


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
    @operation(answer=InvitationLink, status=201)
    def post(self, call: Call) -> InvitationLink:
        """For an admin: a link that makes one account within seven days."""
        return InvitationLink(join_link(invitations.invite(call.user, call.now)))

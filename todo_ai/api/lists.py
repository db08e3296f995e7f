from django.urls import path

from reminders.services import invitations, lists, members
from reminders.services.access import Access
from reminders.services.invitations import InvitationCode, InvitationView, NewInvitation
from reminders.services.lists import ListPatch, ListView, NewList
from reminders.services.members import MemberPatch, MemberView, NewMember
from reminders.services.paging import Page, PageQuery, page_in_memory
from todo_ai.api.account import InvitationLink
from todo_ai.api.endpoint import Call, Endpoint, operation


class Lists(Endpoint):
    @operation(query=PageQuery, answer=Page[ListView])
    def get(self, call: Call, query: PageQuery) -> Page[ListView]:
        return page_in_memory(lists.all_of(call.user), query)

    @operation(body=NewList, answer=ListView, status=201)
    def post(self, call: Call, fields: NewList) -> ListView:
        return lists.get(call.user, lists.create(call.user, fields))


class List(Endpoint):
    @operation(answer=ListView)
    def get(self, call: Call, id: int) -> ListView:
        return lists.get(call.user, id)

    @operation(body=ListPatch, answer=ListView)
    def patch(self, call: Call, patch: ListPatch, id: int) -> ListView:
        """An owner renames it. Any member may follow it, to hear about all its to-dos."""
        lists.update(call.user, id, patch, call.now)
        return lists.get(call.user, id)

    @operation()
    def delete(self, call: Call, id: int) -> None:
        """Its to-dos go to your trash."""
        lists.delete(call.user, id, call.now)


class Members(Endpoint):
    @operation(query=PageQuery, answer=Page[MemberView])
    def get(self, call: Call, query: PageQuery, id: int) -> Page[MemberView]:
        return page_in_memory(members.of_list(Access(call.user), id), query)

    @operation(body=NewMember, answer=MemberView, status=201)
    def post(self, call: Call, fields: NewMember, id: int) -> MemberView:
        return members.add(call.user, id, fields, call.now)


class Member(Endpoint):
    @operation(body=MemberPatch, answer=MemberView)
    def patch(self, call: Call, patch: MemberPatch, id: int, user: str) -> MemberView:
        return members.change(call.user, id, user, patch, call.now)

    @operation()
    def delete(self, call: Call, id: int, user: str) -> None:
        """An owner removes anyone; anyone may remove themselves."""
        members.remove(call.user, id, user, call.now)


class ListInvitations(Endpoint):
    @operation(query=PageQuery, answer=Page[InvitationView])
    def get(self, call: Call, query: PageQuery, id: int) -> Page[InvitationView]:
        """For an owner: the links that are still unused."""
        return page_in_memory(invitations.of_list(call.user, id, call.now), query)

    @operation(body=NewInvitation, answer=InvitationLink, status=201)
    def post(self, call: Call, fields: NewInvitation, id: int) -> InvitationLink:
        """A link that lets one person join within seven days. It is shown only in this answer."""
        return InvitationLink.of(invitations.invite_to_list(call.user, id, fields, call.now))


class Join(Endpoint):
    @operation(body=InvitationCode, answer=ListView)
    def post(self, call: Call, fields: InvitationCode) -> ListView:
        """Joins the list that an invitation is to."""
        return lists.get(call.user, invitations.join(call.user, fields.code, call.now))


urlpatterns = [
    path("lists/", Lists.as_view()),
    path("lists/join/", Join.as_view()),
    path("lists/<id:id>/", List.as_view()),
    path("lists/<id:id>/members/", Members.as_view()),
    path("lists/<id:id>/members/<str:user>/", Member.as_view()),
    path("lists/<id:id>/invitations/", ListInvitations.as_view()),
]

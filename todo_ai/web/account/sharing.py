"""A list's settings: its name, who is on it, and links that let others join."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from reminders.core.text import fold
from reminders.models import Role
from reminders.services import invitations, lists, members
from reminders.services.inputs import parse
from todo_ai.links import join_link, links_stay_local
from todo_ai.web.visits import Visit, signed_in


@signed_in("GET", "POST")
def list_settings(visit: Visit, id: int) -> HttpResponse:
    if visit.request.method == "POST":
        lists.update(visit.user, id, parse(lists.ListPatch, visit.form), visit.now)
        return visit.done(_("Saved."))
    shown = lists.pick(visit.lists, id)
    manages = shown.role == Role.OWNER and not shown.inbox
    return visit.page(
        "pages/settings/list.html",
        title=shown.name,
        list=shown,
        manages=manages,
        members=members.of_list(visit.browser.access, id),
        invitations=invitations.of_list(visit.user, id, visit.now) if manages else [],
        brings_people_in=invitations.brings_people_in(visit.user),
    )


@signed_in("POST")
def follow(visit: Visit, id: int) -> HttpResponse:
    lists.update(visit.user, id, lists.ListPatch(following="following" in visit.form), visit.now)
    return visit.done(_("Saved."))


@signed_in("POST")
def share(visit: Visit, id: int) -> HttpResponse:
    """Adds a member, or changes one's role."""
    member = members.add(visit.user, id, parse(members.NewMember, visit.form), visit.now)
    if member.user == visit.user.username:
        return visit.go_to("list-settings", id)  # What they may do there has changed.
    return visit.done(_("Saved."))


@signed_in("POST")
def unshare(visit: Visit, id: int) -> HttpResponse:
    username = visit.form.get("user", "")
    members.remove(visit.user, id, username, visit.now)
    if fold(username) == visit.user.folded_name:
        return visit.go_to("today")
    return visit.done(_("Removed."))


@signed_in("POST")
def invite(visit: Visit, id: int) -> HttpResponse:
    fields = parse(invitations.NewInvitation, visit.form)
    issued = invitations.invite_to_list(visit.user, id, fields, visit.now)
    label = _("This link lets one person join within seven days:")
    return hand_out(visit, label, issued)


@signed_in("POST")
def delete(visit: Visit, id: int) -> HttpResponse:
    lists.delete(visit.user, id, visit.now)
    return visit.go_to("trash")


def hand_out(visit: Visit, label: str, issued: invitations.IssuedInvitation) -> HttpResponse:
    if links_stay_local():
        label = _("This link opens only on the server itself, until TODO_AI_BASE_URL is set:")
    return visit.show_once(label, join_link(issued.code))

"""A list's settings: its name, who is on it, and links that let others join."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from reminders.core.text import fold
from reminders.models import Role
from reminders.services import invitations, lists, members
from reminders.services.inputs import parse
from todo_ai.links import join_link
from todo_ai.web.visits import Visit, signed_in


@signed_in("GET", "POST")
def list_settings(visit: Visit, id: int) -> HttpResponse:
    if visit.request.method == "POST":
        lists.update(visit.user, id, parse(lists.ListPatch, visit.form), visit.now)
        return visit.done(_("Saved."))
    shown = lists.get(visit.user, id)
    manages = shown.role == Role.OWNER and not shown.inbox
    return visit.page(
        "pages/settings/list.html",
        title=shown.name,
        list=shown,
        manages=manages,
        members=members.of_list(visit.user, id),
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
    members.add(visit.user, id, parse(members.NewMember, visit.form), visit.now)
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
    return visit.show_once(label, join_link(issued.code))


@signed_in("POST")
def delete(visit: Visit, id: int) -> HttpResponse:
    lists.delete(visit.user, id, visit.now)
    return visit.go_to("trash")

"""A person's settings and tokens, and an admin's invitations."""

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from reminders.services import accounts, invitations, tokens
from reminders.services.inputs import parse, zone_names
from todo_ai.links import join_link
from todo_ai.web.visits import Visit, signed_in


@signed_in("GET", "POST")
def settings(visit: Visit) -> HttpResponse:
    if visit.request.method == "POST":
        language = visit.user.language
        accounts.update(visit.user, parse(accounts.ProfilePatch, visit.form), visit.now)
        if visit.is_htmx and visit.user.language != language:
            return HttpResponseClientRefresh()
        return visit.done(_("Saved."))
    return visit.page(
        "pages/settings/account.html",
        title=_("Settings"),
        profile=accounts.profile(visit.user),
        zones=sorted(zone_names()),
        tokens=tokens.all_of(visit.user),
    )


@signed_in("POST")
def add_token(visit: Visit) -> HttpResponse:
    issued = tokens.issue(visit.user, parse(tokens.NewToken, visit.form), visit.now)
    return visit.show_once(_("Your token, shown only now:"), issued.token)


@signed_in("POST")
def revoke_token(visit: Visit, id: int) -> HttpResponse:
    tokens.revoke(visit.user, id)
    return visit.done(_("Revoked."))


@signed_in("POST")
def invite(visit: Visit) -> HttpResponse:
    link = join_link(invitations.invite(visit.user, visit.now))
    return visit.show_once(_("This link makes one account within seven days:"), link)

"""A person's settings, webhooks and tokens, and an admin's invitations."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh, trigger_client_event

from reminders.services import accounts, destinations, invitations, tokens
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
        "pages/settings.html",
        title=_("Settings"),
        profile=accounts.profile(visit.user),
        zones=sorted(zone_names()),
        destinations=destinations.all_of(visit.user),
        tokens=tokens.all_of(visit.user),
    )


@signed_in("POST")
def add_destination(visit: Visit) -> HttpResponse:
    added = destinations.add(visit.user, parse(destinations.NewDestination, visit.form), visit.now)
    return _show_once(visit, _("Its signing secret, shown only now:"), added.secret or "")


@signed_in("POST")
def test_destination(visit: Visit, id: int) -> HttpResponse:
    destinations.send_test(visit.user, id, visit.now)
    return redirect("feed")


@signed_in("POST")
def enable_destination(visit: Visit, id: int) -> HttpResponse:
    destinations.update(visit.user, id, destinations.DestinationPatch(state="active"))
    return visit.done(_("Saved."))


@signed_in("POST")
def remove_destination(visit: Visit, id: int) -> HttpResponse:
    destinations.remove(visit.user, id)
    return visit.done(_("Removed."))


@signed_in("POST")
def add_token(visit: Visit) -> HttpResponse:
    issued = tokens.issue(visit.user, parse(tokens.NewToken, visit.form), visit.now)
    return _show_once(visit, _("Your token, shown only now:"), issued.token)


@signed_in("POST")
def revoke_token(visit: Visit, id: int) -> HttpResponse:
    tokens.revoke(visit.user, id)
    return visit.done(_("Revoked."))


@signed_in("POST")
def invite(visit: Visit) -> HttpResponse:
    link = join_link(invitations.invite(visit.user, visit.now))
    return _show_once(visit, _("This link makes one account within seven days:"), link)


def _show_once(visit: Visit, label: str, secret: str) -> HttpResponse:
    if visit.is_htmx:
        response = visit.partial("partials/secret.html", label=label, secret=secret)
        return trigger_client_event(response, "changed")
    return visit.page("pages/secret.html", title=_("Settings"), label=label, secret=secret)

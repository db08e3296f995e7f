"""A person's settings, password, tokens and invitations, and the end of their account."""

from django.conf import settings as django_settings
from django.contrib import auth
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from reminders.errors import RefusedError
from reminders.services import accounts, erasure, invitations, oversight, recovery, sign_in, tokens
from reminders.services.inputs import parse, zone_names
from todo_ai.statuses import as_refused
from todo_ai.web import problems
from todo_ai.web.account.entrance import address_of
from todo_ai.web.account.sharing import hand_out
from todo_ai.web.reach.push import subscription_of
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
        has_mail=django_settings.MAIL_IS_SET_UP,
        mailboxes=recovery.candidates(visit.user),
        brings_people_in=invitations.brings_people_in(visit.user),
        invitations=invitations.of_person(visit.user, visit.now),
    )


@signed_in("POST")
def change_password(visit: Visit) -> HttpResponse:
    change = parse(sign_in.PasswordChange, visit.form)
    address, browser = address_of(visit.request), subscription_of(visit.request)
    sign_in.change_password(visit.user, change, address, visit.now, browser)
    auth.update_session_auth_hash(visit.request, visit.user)
    return visit.done(
        _("Password changed. Your other devices are signed out, and their notifications are off.")
    )


@signed_in("POST")
def choose_reset_address(visit: Visit) -> HttpResponse:
    fields = visit.form | {"destination": visit.form.get("destination") or None}
    choice = parse(recovery.ResetChoice, fields)
    recovery.choose(visit.user, choice, address_of(visit.request), visit.now)
    return visit.go_to("settings")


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
    issued = invitations.invite(visit.user, visit.now)
    return hand_out(visit, _("This link makes one account within seven days:"), issued)


@signed_in("POST")
def revoke_invitation(visit: Visit, id: int) -> HttpResponse:
    invitations.revoke(visit.user, id)
    return visit.done(_("Revoked."))


@signed_in("GET", "POST")
def delete_account(visit: Visit) -> HttpResponse:
    """A plain form, since a large account takes longer than htmx waits."""
    refusal = None
    if visit.request.method == "POST":
        try:
            fields = parse(sign_in.OwnPassword, visit.form)
            erasure.delete_own(visit.user, fields, address_of(visit.request), visit.now)
        except RefusedError as error:
            refusal = error
        else:
            auth.logout(visit.request)
            gone = render(visit.request, "pages/settings/deleted.html")
            gone["Clear-Site-Data"] = '"storage"'
            return gone
    page = visit.page(
        "pages/settings/delete.html",
        title=_("Delete your account"),
        outlook=erasure.outlook(visit.user),
        last_admin=oversight.is_last_admin(visit.user.id),
        why_not=problems.in_words(refusal) if refusal else "",
    )
    return as_refused(page, refusal) if refusal else page

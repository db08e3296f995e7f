"""Signing in and out, joining by a link, and setting a password from one."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.tokens import default_token_generator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from reminders.errors import NotFoundError, RefusedError
from reminders.models import User
from reminders.services import accounts, allowances, invitations, sign_in
from reminders.services.inputs import parse, zone_names
from todo_ai.statuses import as_refused
from todo_ai.web import problems
from todo_ai.web.account import reset_mail
from todo_ai.web.reach.push import subscription_of
from todo_ai.web.visits import own_url

form_page = require_http_methods(["GET", "HEAD", "POST"])


@form_page
def sign_in_page(request: HttpRequest) -> HttpResponse:
    def identify() -> User:
        credentials = parse(sign_in.Credentials, _posted(request, "username", "password"))
        return sign_in.check(credentials, address_of(request), timezone.now())

    if request.method != "POST" and request.user.is_authenticated:
        return redirect(own_url(request, request.GET.get("next")))
    return _form(request, "pages/sign_in.html", identify, nobody_yet=not User.objects.exists())


@form_page
def join(request: HttpRequest, code: str) -> HttpResponse:
    def create() -> User:
        # The page fills in the browser's zone; one that we do not know should stop nobody.
        zone = request.POST.get("timezone", "")
        fields = _posted(request, "username", "password") | {
            "timezone": zone if zone in zone_names() else "UTC",
            "language": translation.get_language(),
        }
        return invitations.accept(code, parse(accounts.NewAccount, fields), timezone.now())

    try:
        invitation = invitations.check(code, timezone.now())
        if invitation.invited_by:
            allowances.admit_request(invitation.invited_by, "link")
        member = request.user if invitation.list_id and isinstance(request.user, User) else None
        if member and request.method == "POST":
            return redirect("list", invitations.join(member, code, timezone.now()))
    except RefusedError as refusal:
        return problems.refused(request, refusal)
    return _form(
        request,
        "pages/join.html",
        create,
        then=reverse("list", args=[invitation.list_id]) if invitation.list_id else None,
        invitation=invitation,
        member=member,
        makes_account=invitations.makes_account(invitation),
    )


@form_page
def forgot_password(request: HttpRequest) -> HttpResponse:
    """The answer is the same whether or not the name exists and has an address."""
    refusal, asked = None, request.method == "POST" and settings.MAIL_IS_SET_UP
    if asked:
        try:
            fields = parse(sign_in.Username, _posted(request, "username"))
            if user := sign_in.ask_for_reset(fields, address_of(request), timezone.now()):
                reset_mail.send(user)
        except RefusedError as error:
            refusal = error
    context = {"has_mail": settings.MAIL_IS_SET_UP, "sent": asked and not refusal}
    return _show(request, "pages/forgot_password.html", context, refusal)


@form_page
def set_password(request: HttpRequest, id: int, token: str) -> HttpResponse:
    user = User.objects.filter(id=id, is_active=True).first()
    try:
        if user is None or not default_token_generator.check_token(user, token):
            raise NotFoundError("token", _("This link has been used or has expired."))
        allowances.admit_request(user, "link")
    except RefusedError as refusal:
        return problems.refused(request, refusal)

    def save() -> User:
        fields = parse(accounts.NewPassword, _posted(request, "password"))
        accounts.set_password(user, fields, subscription_of(request))
        return user

    with translation.override(user.language):
        return _form(request, "pages/set_password.html", save, username=user.username)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("sign-in")


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def _form(
    request: HttpRequest,
    template: str,
    identify: Callable[[], User],
    then: str | None = None,
    **context: Any,
) -> HttpResponse:
    """Shows the form, or signs in the person whom its answers identify."""
    refusal = None
    if request.method == "POST":
        try:
            auth.login(request, identify())
            return redirect(then or own_url(request, request.GET.get("next")))
        except RefusedError as error:
            refusal = error
    return _show(request, template, context, refusal)


def _show(
    request: HttpRequest, template: str, context: dict[str, Any], refusal: RefusedError | None
) -> HttpResponse:
    problem = problems.in_words(refusal) if refusal else ""
    typed = {"username": request.POST.get("username", ""), "problem": problem}
    page = render(request, template, typed | context)
    return as_refused(page, refusal) if refusal else page


def _posted(request: HttpRequest, *names: str) -> dict[str, str]:
    return {name: request.POST.get(name, "") for name in names}

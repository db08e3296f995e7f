from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext_lazy as _

from reminders.core.text import fold
from reminders.errors import InvalidError, RefusedError
from reminders.models import Delivery, Destination, Reminder, Todo, TodoList, User
from reminders.services import accounts, calendar_feeds, erasure, oversight, tokens
from reminders.services.inputs import parse, zone_names
from todo_ai.admin.columns import badge, column, link, related, table_url
from todo_ai.admin.listing import belonging_to, one_of
from todo_ai.admin.site import site, visit_of
from todo_ai.admin.tables import ServiceForm, Table, note
from todo_ai.links import set_password_link
from todo_ai.web import problems
from todo_ai.web.visits import Visit
from tools.models import AuditEntry


def by_person(path: str) -> Any:
    return belonging_to(_("Person"), "person", User, path)


class PersonForm(ServiceForm):
    timezone = forms.ChoiceField(
        label=_("Time zone"), choices=lambda: [(zone, zone) for zone in sorted(zone_names())]
    )
    language = forms.ChoiceField(label=_("Language"), choices=User.Language.choices)
    admin = forms.BooleanField(
        label=_("Is an admin"),
        help_text=_("An admin can read and change everyone's to-dos."),
        required=False,
    )


class NewPersonForm(PersonForm):
    username = forms.CharField(label=_("Username"))
    field_order = ["username"]

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.initial = {"timezone": visit.user.timezone, "language": visit.user.language}

    def apply(self) -> User:
        fields = dict(self.cleaned_data)
        is_admin = fields.pop("admin")
        return accounts.create(parse(accounts.NewAccount, fields), self.visit.now, admin=is_admin)


class ChangePersonForm(PersonForm):
    morning = forms.CharField(label=_("Morning time"), widget=forms.TextInput({"type": "time"}))
    may_invite = forms.BooleanField(
        label=_("May invite new people"),
        help_text=_("Their invitation links can make accounts."),
        required=False,
    )
    active = forms.BooleanField(
        label=_("Account is on"),
        help_text=_("Turned off, they cannot sign in or use tokens, and get no reminders."),
        required=False,
    )
    field_order = ["timezone", "language", "morning"]

    def stored(self) -> dict[str, Any]:
        standing = {"may_invite": self.row.may_invite, "active": self.row.is_active}
        return vars(accounts.profile(self.row)) | standing

    def apply(self) -> Any:
        standing = parse(oversight.Standing, self.changed("admin", "active", "may_invite"))
        patch = parse(accounts.ProfilePatch, self.changed("timezone", "language", "morning"))
        oversight.set_standing(self.visit.user, self.row.id, standing)
        accounts.update(self.row, patch, self.visit.now)
        return self.row


def _standing(person: User) -> str:
    if person.leaving:
        return badge(_("being deleted"), "bad")
    if not person.is_active:
        return badge(_("turned off"), "bad")
    return badge(_("admin"), "good") if person.is_superuser else ""


def _standings() -> dict[str, tuple[Any, Q]]:
    return {
        "admin": (_("admin"), Q(is_superuser=True)),
        "inviting": (_("May invite new people"), Q(may_invite=True)),
        "off": (_("turned off"), Q(is_active=False)),
    }


JOINED = column(_("Joined"), "date_joined")
SIGNED_IN = column(_("Last signed in"), "last_login")
THEIR_TABLES = (TodoList, Todo, Reminder, Destination, Delivery, AuditEntry)


@admin.register(User, site=site)
class People(Table):
    names = (_("Person"), _("People"))
    about = _("Everyone with an account here.")
    list_display = [
        column(_("Username"), "username"),
        column(_("State"), _standing),
        column(_("Time zone"), "timezone"),
        JOINED,
        SIGNED_IN,
    ]
    list_filter = [one_of(_("State"), "state", _standings)]
    search_help_text = _("Part of a username.")
    facts = [
        JOINED,
        SIGNED_IN,
        column(_("Has a password"), User.has_usable_password),
        column(_("API tokens"), lambda person: person.tokens.count()),
        column(_("See also"), lambda person: related(THEIR_TABLES, person=person.id)),
        column(
            _("Account"),
            lambda person: link(reverse("admin:erase", args=[person.id]), _("Delete account…")),
        ),
    ]
    warnings = {"revoke_tokens": _("Their scripts, agents and calendar feed stop working at once.")}
    add_form, edit_form = NewPersonForm, ChangePersonForm

    def matching(self, words: str) -> Q:
        return Q(folded_name__contains=fold(words))

    def buttons(self, row: User) -> list[str]:
        return ["make_password_link", "revoke_tokens"] if row.is_active else ["revoke_tokens"]

    def get_urls(self) -> list[URLPattern]:
        erase = path("<id:id>/delete/", site.admin_view(self.erase_page), name="erase")
        return [*super().get_urls(), erase]

    @admin.action(description=_("Make a password link"))
    def make_password_link(self, request: HttpRequest, people: QuerySet[User]) -> Any:
        return self.added(visit_of(request), people.get())

    @admin.action(description=_("Revoke all tokens"))
    def revoke_tokens(self, request: HttpRequest, people: QuerySet[User]) -> Any:
        tokens.revoke_all(person := people.get())
        calendar_feeds.revoke(person)
        return _("Revoked.")

    def added(self, visit: Visit, row: User) -> HttpResponse:
        return self.page(visit, "admin/link.html", row.username, link=set_password_link(row))

    def erase_page(self, request: HttpRequest, id: int) -> HttpResponse:
        visit, person, problem = visit_of(request), get_object_or_404(User, id=id), ""
        if person == visit.user:
            return redirect("delete-account")
        if request.method == "POST":
            try:
                if fold(visit.form.get("username", "").strip()) != person.folded_name:
                    raise InvalidError("username", str(_("That is not their username.")))
                erasure.delete_as_admin(visit.user, person, visit.now)
            except RefusedError as refusal:
                problem = problems.in_words(refusal)
            else:
                note(visit, User, [id], "delete")
                messages.success(request, _("The account is deleted."))
                return redirect(table_url(User))
        title = _("Delete the account of %s") % person.username
        outlook = erasure.outlook(person)
        return self.page(visit, "admin/erase.html", title, outlook=outlook, problem=problem)

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from reminders.models import Membership, Role, Todo, TodoList
from reminders.services import lists, members
from reminders.services.inputs import parse
from reminders.services.oversight import overseer
from reminders.wording import labels
from todo_ai.admin.columns import column, lines, name_of, related, shown
from todo_ai.admin.listing import PAGE, one_of
from todo_ai.admin.people import by_person
from todo_ai.admin.site import site, visit_of
from todo_ai.admin.tables import ServiceForm, Table

OFF_THE_LIST = "none"


class ListForm(ServiceForm):
    name = forms.CharField(label=_("Name"))
    user = forms.CharField(
        label=_("Member"),
        help_text=_("The username of someone to add, give another role or take off."),
        required=False,
    )
    role = forms.ChoiceField(
        label=_("Role"),
        choices=lambda: [*labels.roles().items(), (OFF_THE_LIST, _("not on the list"))],
    )

    def stored(self) -> dict[str, Any]:
        return {"name": self.row.name, "role": Role.EDITOR.value}

    def apply(self) -> Any:
        acting, list_id, now = overseer(self.visit.user, [self.row.id]), self.row.id, self.visit.now
        patch = parse(lists.ListPatch, self.changed("name"))
        member = {name: self.cleaned_data[name] for name in ("user", "role")}
        if member["user"] and member["role"] == OFF_THE_LIST:
            members.remove(acting, list_id, member["user"], now)
        elif member["user"]:
            members.add(acting, list_id, parse(members.NewMember, member), now)
        lists.update(acting, list_id, patch, now)  # Last, since it can no longer be refused.
        return self.row


def _members(row: TodoList) -> str:
    first = row.members.select_related("user").order_by("id")[: PAGE + 1]
    names = [format_html("{} · {}", shown(each.user), labels.roles()[each.role]) for each in first]
    return lines([*names[:PAGE], "…"] if names[PAGE:] else names)


def _kinds() -> dict[str, tuple[Any, Q]]:
    return {"list": (_("List"), Q(inbox_of=None)), "inbox": (_("Inbox"), ~Q(inbox_of=None))}


@admin.register(TodoList, site=site)
class Lists(Table):
    names = (_("List"), _("Lists"))
    about = _("A list holds to-dos, and is what people share.")
    list_display = [column(_("Name"), name_of), column(_("First owner"), "first_owner")]
    list_filter = [by_person("members__user"), one_of(_("Kind"), "kind", _kinds)]
    search_help_text = _("Part of a name, or an id.")
    facts = [
        column(_("Members"), _members),
        column(_("See also"), lambda row: related([Todo], list=row.id)),
    ]
    warnings = {
        "delete_list": _("It goes for everyone on it. Its to-dos move to its first owner's trash.")
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        owners = Membership.objects.filter(list=OuterRef("id"), role=Role.OWNER).order_by("id")
        first_owner = Subquery(owners.values("user__username")[:1])
        rows: QuerySet[Any] = super().get_queryset(request).annotate(first_owner=first_owner)
        return rows

    def matching(self, words: str) -> Q:
        return super().matching(words) | Q(name__icontains=words)

    def buttons(self, row: TodoList) -> list[str]:
        return [] if row.inbox_of_id else ["delete_list"]

    def form_for(self, row: TodoList) -> type[ServiceForm] | None:
        return None if row.inbox_of_id else ListForm

    @admin.action(description=_("Delete this list"))
    def delete_list(self, request: HttpRequest, rows: QuerySet[TodoList]) -> Any:
        visit, list_id = visit_of(request), rows.get().id
        lists.delete(overseer(visit.user, [list_id]), list_id, visit.now)
        return _("The list is deleted.")

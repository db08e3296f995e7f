from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from reminders.models import Workday
from reminders.services import workdays
from reminders.services.inputs import parse
from todo_ai.admin.columns import column
from todo_ai.admin.site import site, visit_of
from todo_ai.admin.tables import ServiceForm, Table
from todo_ai.web.visits import Visit


def _override(visit: Visit, day: object, works: bool | None) -> Workday:
    fields = parse(workdays.WorkdayFields, {"day": day, "works": works})
    return Workday(day=workdays.override(visit.user, fields, visit.now).day)


class WorkdayForm(ServiceForm):
    works = forms.BooleanField(
        label=_("Is a workday"), help_text=_("Leave it unticked for a day off."), required=False
    )

    def stored(self) -> dict[str, Any]:
        return {"works": self.row.works}

    def apply(self) -> Workday:
        return _override(self.visit, self.row.day, self.cleaned_data["works"])


class NewWorkdayForm(WorkdayForm):
    day = forms.CharField(label=_("Date"), widget=forms.TextInput({"type": "date"}))
    field_order = ["day"]

    def apply(self) -> Workday:
        return _override(self.visit, **self.cleaned_data)


@admin.register(Workday, site=site)
class Workdays(Table):
    names = (_("Workday"), _("Workdays"))
    about = _("Corrections to China's statutory calendar. Repeats that count workdays follow them.")
    list_display = [
        column(_("Date"), "day"),
        column(_("Kind"), lambda row: _("Workday") if row.works else _("Day off")),
    ]
    add_form, edit_form = NewWorkdayForm, WorkdayForm
    actions = ["remove"]

    def buttons(self, row: Workday) -> list[str]:
        return ["remove"]

    @admin.action(description=_("Go back to the calendar"))
    def remove(self, request: HttpRequest, rows: QuerySet[Workday]) -> Any:
        for row in rows:
            _override(visit_of(request), row.day, None)
        return _("Removed.")

"""What all of the admin's tables share. None saves a model: each form calls a service."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.admin.options import get_content_type_for_model
from django.core.exceptions import BadRequest, ValidationError
from django.db.models import Model, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext as _

from reminders.errors import RefusedError
from reminders.models import Destination, Todo, TodoList, User
from reminders.services.inputs import row_id
from todo_ai.admin.columns import Column, name_of, table_url, url_of
from todo_ai.admin.listing import PAGE, Listing
from todo_ai.admin.site import page, visit_of
from todo_ai.web import problems
from todo_ai.web.visits import Visit


class ServiceForm(forms.Form):
    """Its fields only carry text: the service checks it, and its refusal shows beside the field."""

    # Where a service's name for a field is not the form's.
    renamed: dict[str, str] = {}

    def __init__(self, visit: Visit, row: Any = None) -> None:
        self.visit, self.row = visit, row
        posted = visit.form if visit.request.method == "POST" else None
        super().__init__(posted, initial=self.stored() if row else None, label_suffix="")
        for field in self.fields.values():
            # So that only what the admin changed is sent, whatever others did meanwhile.
            field.show_hidden_initial = row is not None

    def stored(self) -> dict[str, Any]:
        return {}

    def apply(self) -> Any:
        """Calls the service, and gives the row."""
        raise NotImplementedError

    def changed(self, *names: str) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in names if name in self.changed_data}

    def save(self) -> Any:
        try:
            return self.apply() if self.is_valid() else None
        except RefusedError as refusal:
            for name, reasons in refusal.errors.items():
                field = self.renamed.get(name, name)
                self.add_error(field if field in self.fields else None, ValidationError(reasons))
            return None


class Table(admin.ModelAdmin):  # type: ignore[type-arg]
    names: tuple[Any, Any]
    about: Any
    list_display: list[Any]
    # A row's page shows these.
    facts: Sequence[Column] = ()
    # Fetched a query each. Joined, they can make SQLite read the tables in the wrong order.
    prefetched: Sequence[str] = ()
    # For actions that cannot be undone, by name: what to read before pressing.
    warnings: dict[str, Any] = {}
    add_form: type[ServiceForm] | None = None
    edit_form: type[ServiceForm] | None = None

    show_facets = admin.ShowFacets.NEVER
    sortable_by = ()
    preserve_filters = False

    def __init__(self, model: type[Model], admin_site: admin.AdminSite) -> None:
        super().__init__(model, admin_site)
        # The models carry no words of their own, and Django's pages read them from here.
        model._meta.verbose_name, model._meta.verbose_name_plural = self.names

    def matching(self, words: str) -> Q:
        """What the search box finds."""
        return Q(pk=row_id(words))

    def buttons(self, row: Any) -> list[str]:
        """The actions that this row's page offers."""
        return []

    def form_for(self, row: Any) -> type[ServiceForm] | None:
        return self.edit_form

    def get_urls(self) -> list[URLPattern]:
        name, guard = f"{self.opts.app_label}_{self.opts.model_name}", self.admin_site.admin_view
        return [
            path("", guard(self.changelist_view), name=f"{name}_changelist"),
            path("add/", guard(self.add_page), name=f"{name}_add"),
            path("<slug:key>/change/", guard(self.row_page), name=f"{name}_change"),
        ]

    def get_changelist(self, request: HttpRequest, **options: Any) -> type[Listing]:
        return Listing

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).prefetch_related(*self.prefetched)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        words = search_term.strip()
        return queryset.filter(self.matching(words)) if words else queryset, False

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        """Django allows any column, with which a hash could be read a letter at a time."""
        return any(lookup == getattr(each, "parameter_name", None) for each in self.list_filter)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        words = {
            "title": self.names[1],
            "about": self.about,
            "add_label": self.add_form and _("Add"),
            "search_label": _("Search"),
            "filter_label": _("Filters"),
            "empty_label": _("Nothing to show."),
            "newest_label": _("Newest"),
            "older_label": _("Older"),
        }
        return super().changelist_view(request, words)

    def response_action(
        self, request: HttpRequest, queryset: QuerySet[Any], *_place: Any, **_named: Any
    ) -> Any:
        """Acts on what was ticked, never on a whole table."""
        try:
            ticked = queryset.filter(pk__in=request.POST.getlist(ACTION_CHECKBOX_NAME)[:PAGE])
            keys = [row.pk for row in ticked]
        except (ValueError, OverflowError, ValidationError) as error:
            raise BadRequest from error
        action = request.POST.get("action", "")
        if action in (self.actions or ()) and keys:
            self._act(request, action, ticked)
            return redirect(request.get_full_path())
        messages.warning(request, _("Tick some rows and choose an action."))
        return None

    def add_page(self, request: HttpRequest) -> HttpResponse:
        if self.add_form is None:
            raise Http404
        visit = visit_of(request)
        form = self.add_form(visit)
        if row := form.save():
            note(visit, self.model, [row.pk], "add")
            return self.added(visit, row)
        return self.page(visit, "admin/row.html", _("Add"), form=form, facts=[], buttons=[])

    def added(self, visit: Visit, row: Any) -> HttpResponse:
        messages.success(visit.request, _("Saved."))
        return redirect(table_url(self.model))

    def row_page(self, request: HttpRequest, key: str) -> HttpResponse:
        visit, row = visit_of(request), self.get_object(request, key)
        if row is None:
            raise Http404
        offered = self.buttons(row)
        if action := request.POST.get("action"):
            rows = self.get_queryset(request).filter(pk=row.pk)
            answer = self._act(request, action, rows) if action in offered else None
            return answer or redirect(url_of(row) if rows.all() else table_url(self.model))
        form = kind(visit, row) if (kind := self.form_for(row)) else None
        if form and form.save():
            note(visit, self.model, [row.pk], " ".join(["change", *form.changed_data]))
            messages.success(request, _("Saved."))
            return redirect(url_of(row))
        facts = [(vars(each)["short_description"], each(row)) for each in self.facts]
        buttons = [
            (name, getattr(self, name).short_description, self.warnings.get(name))
            for name in offered
        ]
        context = {"form": form, "facts": facts, "buttons": buttons}
        return self.page(visit, "admin/row.html", self.title_of(row), **context)

    def title_of(self, row: Any) -> str:
        named = isinstance(row, User | TodoList | Todo | Destination)
        return name_of(row) if named else f"{self.names[0]} {row.pk}"

    def page(self, visit: Visit, template: str, title: str, **context: Any) -> HttpResponse:
        return page(visit, template, title, back=(table_url(self.model), self.names[1]), **context)

    def _act(self, request: HttpRequest, action: str, rows: QuerySet[Any]) -> HttpResponse | None:
        """An action gives a message, or a page of its own."""
        keys = [row.pk for row in rows]
        try:
            outcome: str | HttpResponse = getattr(self, action)(request, rows)
        except RefusedError as refusal:
            messages.error(request, problems.in_words(refusal))
            return None
        note(visit_of(request), self.model, keys, action)
        if isinstance(outcome, HttpResponse):
            return outcome
        messages.success(request, outcome)
        return None


def note(visit: Visit, model: type[Model], keys: Sequence[object], deed: str) -> None:
    """Into the admin log, by id only, so that a deleted person leaves nothing in it."""
    kind = get_content_type_for_model(model)
    LogEntry.objects.bulk_create(
        LogEntry(
            user=visit.user,
            content_type=kind,
            object_id=str(key),
            action_flag=CHANGE,
            change_message=deed,
        )
        for key in keys
    )

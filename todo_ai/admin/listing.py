"""Tables that stay quick at any size: newest first by key, a page at a time, and never counted."""

from collections.abc import Callable, Mapping
from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import ValidationError
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from reminders.services.inputs import row_id
from todo_ai.admin.columns import name_of

CURSOR = "before"
PAGE = 50
ANY = _("Any")

Filter = type[admin.SimpleListFilter]


class Listing(ChangeList):
    def get_filters_params(self, params: Any = None) -> Any:
        return {k: v for k, v in super().get_filters_params(params).items() if k != CURSOR}

    def get_query_string(self, new_params: Any = None, remove: Any = None) -> str:
        """Another filter starts from the top again."""
        return super().get_query_string(new_params, [*(remove or ()), CURSOR])

    def get_ordering(self, request: HttpRequest, queryset: QuerySet[Any]) -> list[Any]:
        return ["-pk"]

    def get_results(self, request: HttpRequest) -> None:
        rest, cursor = self.queryset, self.params.pop(CURSOR, None)
        try:
            rows = list((rest.filter(pk__lt=cursor) if cursor else rest)[: PAGE + 1])
        except (ValueError, ValidationError) as error:
            raise IncorrectLookupParameters from error
        self.result_list = rows[:PAGE]
        self.result_count = self.full_result_count = len(self.result_list)
        self.show_admin_actions = bool(rows)
        self.newest_url = self.get_query_string() if cursor else None
        self.older_url = self.get_query_string({CURSOR: rows[PAGE - 1].pk}) if rows[PAGE:] else None


def among(few: QuerySet[Any]) -> Q:
    """Makes SQLite find rare rows by their index, rather than walk the table in its order."""
    return Q(pk__in=few.values("pk"))


def one_of(label: Any, parameter: str, cases: Callable[[], Mapping[str, tuple[str, Q]]]) -> Filter:
    """`cases` gives each choice's name and condition, in the request's language and time."""

    class OneOf(admin.SimpleListFilter):
        title, parameter_name, any_label = label, parameter, ANY

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            return [(key, name) for key, (name, _condition) in cases().items()]

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            if (chosen := self.value()) is None:
                return queryset
            return queryset.filter(cases()[chosen][1]) if chosen in cases() else queryset.none()

    return OneOf


def belonging_to(label: Any, parameter: str, model: type[Model], path: str) -> Filter:
    """Reached by a link from that row's page, since there are too many rows to choose from."""

    class BelongingTo(admin.SimpleListFilter):
        title, parameter_name, any_label = label, parameter, ANY

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            if (chosen := self.value()) is None:
                return []
            row = model._base_manager.filter(pk=row_id(chosen)).first()
            return [(chosen, name_of(row) if row else chosen)]

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            return queryset.filter(**{path: row_id(self.value())})

    return BelongingTo

"""The admin site: who gets in, and the frame around each page."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, include, path
from django.utils import timezone
from django.utils.safestring import mark_safe
from django.utils.translation import gettext_lazy as _

from reminders.errors import RefusedError
from reminders.models import User
from reminders.services.access import require_admin
from todo_ai.web import problems
from todo_ai.web.visits import Visit, to_sign_in


class Site(admin.AdminSite):
    site_title = _("Todo AI admin")
    enable_nav_sidebar = False

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        """Django's own sign-in form is not served, because it has no throttle."""

        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            if not isinstance(request.user, User):
                return to_sign_in(request)
            try:
                require_admin(request.user)
                with timezone.override(request.user.zone):
                    response: HttpResponse = view(request, *args, **kwargs)
                    return response.render() if isinstance(response, TemplateResponse) else response
            except RefusedError as refusal:
                return problems.refused(request, refusal)

        return guarded

    def get_urls(self) -> list[URLPattern | URLResolver]:
        """Only these. Django's also search any table, and change passwords unthrottled."""
        return [
            path("jsi18n/", self.admin_view(self.i18n_javascript), name="jsi18n"),
            *(
                path(f"{model._meta.app_label}/{model._meta.model_name}/", include(table.urls))
                for model, table in self._registry.items()
            ),
        ]

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        menu = _markup(request, "admin/menu.html", {"user": request.user})
        return {"site_title": self.site_title, "menu": menu}

    def view_of(self, view: Callable[..., HttpResponse]) -> Any:
        return self.admin_view(lambda request, **path: view(visit_of(request), **path))


site = Site()
site.disable_action("delete_selected")


def visit_of(request: HttpRequest) -> Visit:
    assert isinstance(request.user, User)
    return Visit(request, request.user, timezone.now())


def page(visit: Visit, template: str, title: object, **context: Any) -> HttpResponse:
    """One of our Jinja templates, inside Django's frame."""
    context |= {"user": visit.user, "now": visit.now, "title": title}
    frame = {"title": title, "content": _markup(visit.request, template, context)}
    return TemplateResponse(
        visit.request, "admin/base_site.html", site.each_context(visit.request) | frame
    )


def _markup(request: HttpRequest, template: str, context: dict[str, Any]) -> str:
    """Jinja has escaped what it was given."""
    return mark_safe(render_to_string(template, context, request))

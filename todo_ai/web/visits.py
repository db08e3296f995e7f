"""What the views of signed-in pages share. Every action is a form that also works without htmx."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property, wraps
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect, reswap, retarget, trigger_client_event

from reminders.core.moments import Due, local_day
from reminders.errors import RefusedError
from reminders.models import Role, User
from reminders.services import feed, lists
from reminders.services.access import Access
from reminders.services.browsing import Browser
from reminders.services.inputs import refuse_unstorable
from reminders.services.lists import ListView
from reminders.wording import dates
from todo_ai.web import problems

View = Callable[..., HttpResponseBase]


@dataclass(frozen=True)
class Visit:
    request: HttpRequest
    user: User
    now: datetime

    @property
    def form(self) -> dict[str, str]:
        """What was posted, with the line ends that the person typed."""
        posted = {
            name: str(value).replace("\r\n", "\n") for name, value in self.request.POST.items()
        }
        posted.pop("csrfmiddlewaretoken", None)
        refuse_unstorable(posted)
        return posted

    @cached_property
    def query(self) -> dict[str, str]:
        asked = {name: str(value) for name, value in self.request.GET.items()}
        refuse_unstorable(asked)
        return asked

    @cached_property
    def browser(self) -> Browser:
        return Browser(Access(self.user), self.now)

    @cached_property
    def lists(self) -> list[ListView]:
        return lists.all_of(self.user)

    @cached_property
    def today(self) -> date:
        return local_day(self.now, self.user.zone)

    @cached_property
    def owner(self) -> str:
        """Marks what a browser keeps for this person. No other account or installation has it."""
        return salted_hmac("owner", str(self.user.id), algorithm="sha256").hexdigest()[:24]

    def may_edit(self, list_id: int | str) -> bool:
        return self.browser.access.roles.get(int(list_id), Role.VIEWER) != Role.VIEWER

    def when(self, due: Due) -> str:
        return dates.written(due, self.user.language, self.user.zone, self.now)

    def here(self, **query: str) -> str:
        return f"{self.request.path}?{urlencode(self.query | query)}"

    @property
    def is_htmx(self) -> bool:
        return "HX-Request" in self.request.headers

    def page(self, template: str, **context: Any) -> HttpResponse:
        frame = {
            "lists": self.lists,
            "alerts": feed.needing_attention(self.user, self.now),
        }
        return self.partial(template, **frame | context)

    def partial(self, template: str, **context: Any) -> HttpResponse:
        known = {"visit": self, "user": self.user, "now": self.now}
        return render(self.request, template, known | context)

    def show_once(self, label: str, secret: str) -> HttpResponse:
        if self.is_htmx:
            response = self.partial("partials/secret.html", label=label, secret=secret)
            return trigger_client_event(response, "changed")
        return self.page("pages/secret.html", title=_("Settings"), label=label, secret=secret)

    def go_to(self, name: str, *values: object) -> HttpResponse:
        url = reverse(name, args=values)
        return HttpResponseClientRedirect(url) if self.is_htmx else redirect(url)

    def done(self, message: str = "", *, undo: str | None = None) -> HttpResponse:
        """Shows `message` and has the page fetch again. `undo` is a URL to post to."""
        if not self.is_htmx:
            back = self.request.POST.get("back") or self.request.headers.get("referer")
            return redirect(own_url(self.request, back))
        response = self.partial("partials/toast.html", message=message, undo=undo, failed=False)
        return trigger_client_event(reswap(retarget(response, "#toast"), "innerHTML"), "changed")


def signed_in(*methods: str) -> Callable[[View], View]:
    """The view takes a `Visit`. A refusal becomes a message, and the page keeps what was typed."""

    def decorate(view: View) -> View:
        @require_http_methods([*methods, "HEAD"] if "GET" in methods else list(methods))
        @wraps(view)
        def guarded(request: HttpRequest, **path: Any) -> HttpResponseBase:
            if not isinstance(request.user, User):
                return to_sign_in(request)
            try:
                return view(Visit(request, request.user, timezone.now()), **path)
            except RefusedError as refusal:
                return problems.refused(request, refusal)

        return guarded

    return decorate


def own_url(request: HttpRequest, url: str | None) -> str:
    """`url` if it is on this site, else the first page."""
    allowed = url and url.startswith(("/", "http"))
    return (
        url if url and allowed and url_has_allowed_host_and_scheme(url, request.get_host()) else "/"
    )


def to_sign_in(request: HttpRequest) -> HttpResponse:
    if "HX-Request" in request.headers:
        return HttpResponseClientRedirect(reverse("sign-in"))
    comes_back = request.method == "GET" and request.path != "/"
    query = "?" + urlencode({"next": request.get_full_path()}) if comes_back else ""
    return redirect(reverse("sign-in") + query)

"""Says what went wrong in the form that the caller can use: JSON, a fragment or a page."""

import sys

from django.core.exceptions import DisallowedHost
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from reminders.errors import RefusedError
from reminders.wording import labels
from todo_ai.statuses import as_refused, status_of


def refused(request: HttpRequest, refusal: RefusedError) -> HttpResponse:
    answer = _answer(request, status_of(refusal), next(iter(refusal.errors)), in_words(refusal))
    return as_refused(answer, refusal)


def in_words(refusal: RefusedError) -> str:
    names = labels.fields()
    return " ".join(
        _("%(field)s: %(message)s") % {"field": names[field], "message": message}
        if field in names
        else message
        for field, messages in refusal.errors.items()
        for message in messages
    )


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        message = _("Todo AI does not answer to this name. An admin can set TODO_AI_BASE_URL.")
        return _answer(request, 400, "host", message)
    return _answer(request, 400, "request", _("That request could not be read."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/") and not request.path.endswith("/"):
        return _answer(request, 404, "path", _("Paths of the API end with a slash."))
    return _answer(request, 404, "path", _("There is nothing at this address."))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return _answer(request, 403, "request", _("This page has expired. Reload it and try again."))


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        return _answer(request, 503, "server", _("The database is not answering. Try again."))
    return _answer(request, 500, "server", _("Something went wrong on the server."))


def _answer(request: HttpRequest, status: int, field: str, message: str) -> HttpResponse:
    if "HX-Request" in request.headers:
        context = {"message": message, "undo": None, "failed": True}
        return render(request, "partials/toast.html", context, status=status)
    if request.path.startswith("/api/"):
        return JsonResponse({"errors": {field: [message]}}, status=status)
    return render(request, "pages/problem.html", {"message": message}, status=status)

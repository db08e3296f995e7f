from collections.abc import Callable

import structlog
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from reminders import tracing
from reminders.models import User

View = Callable[[HttpRequest], HttpResponse]

log = structlog.get_logger()

CONTENT_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def trace_requests(get_response: View) -> View:
    """Logs each request that may have written, by its route: a path can hold a secret."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with tracing.traced(request.headers.get("traceparent", "")) as trace_id:
            response = get_response(request)
            match = request.resolver_match
            if request.method not in ("GET", "HEAD") and match and match.url_name != "chips":
                log.info(
                    "request", method=request.method, route=match.route, status=response.status_code
                )
        response["X-Trace-Id"] = trace_id
        return response

    return middleware


def speak_their_language(get_response: View) -> View:
    """The account's language, else the browser's."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if isinstance(request.user, User):
            language = request.user.language
        elif request.headers.get("accept-language", "").startswith("zh"):
            language = User.Language.CHINESE
        else:
            language = translation.get_language_from_request(request)
        with translation.override(language):
            return get_response(request)

    return middleware


def protect_pages(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_POLICY)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import translation

from reminders.models import User

View = Callable[[HttpRequest], HttpResponse]

CONTENT_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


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

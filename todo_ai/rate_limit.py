"""The rate limit on whatever carries a sign-in cookie: pages, the admin and REST."""

from django.http import HttpRequest, HttpResponse

from reminders.errors import ThrottledError
from reminders.models import User
from reminders.services import allowances
from todo_ai.web import problems
from todo_ai.web.middleware import View


def limit_browsers(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            # A reminder's buttons have a limit of their own, which a runaway page cannot use up.
            if isinstance(request.user, User) and not request.path.startswith("/act/"):
                allowances.admit_request(request.user, "browser")
        except ThrottledError as refusal:
            return problems.refused(request, refusal)
        return get_response(request)

    return middleware

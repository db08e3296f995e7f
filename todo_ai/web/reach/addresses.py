"""The links that confirm an e-mail address or stop its mail. A GET only shows a button."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from reminders.errors import RefusedError
from reminders.services import allowances, destinations
from todo_ai.web import problems


@csrf_exempt  # The link is the only credential, and mail readers post to it themselves.
@require_http_methods(["GET", "HEAD", "POST"])
def follow(request: HttpRequest, token: str, purpose: str) -> HttpResponse:
    pressed = request.method == "POST"
    try:
        mailbox = destinations.follow_address_link(purpose, token, pressed=False)
        allowances.admit_request(mailbox.user, "link")
        if pressed:
            destinations.follow_address_link(purpose, token, pressed=True)
    except RefusedError as refusal:
        return problems.refused(request, refusal)
    translation.activate(mailbox.user.language)
    context = {"username": mailbox.user.username, "purpose": purpose, "pressed": pressed}
    return render(request, "pages/reach/address.html", context)

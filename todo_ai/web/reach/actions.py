"""The Done and Snooze links inside a message. A GET only shows a button."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import timezone, translation
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from reminders.core.moments import spell
from reminders.errors import RefusedError
from reminders.services import actions
from todo_ai.statuses import as_refused, status_of
from todo_ai.web import problems
from todo_ai.web.account.entrance import address_of
from todo_ai.web.visits import own_url


@require_safe
def choose(request: HttpRequest, token: str) -> HttpResponse:
    """What a tap on a message opens."""
    now = timezone.now()
    try:
        actions.admit(token, address_of(request), None, now)
        choices = actions.choices(token, now)
    except RefusedError as refusal:
        return problems.refused(request, refusal)
    translation.activate(choices.user.language)
    context = {"user": choices.user, "now": now, "choices": choices}
    return render(request, "pages/reach/choose.html", context)


@csrf_exempt  # The link is the only credential; no cookie counts here.
@require_http_methods(["GET", "HEAD", "POST"])
def act(request: HttpRequest, token: str, name: str) -> HttpResponse:
    if name not in actions.NAMES:
        raise Http404
    now = timezone.now()
    pressed = request.method == "POST"
    by_a_program = pressed and "text/html" not in request.headers.get("accept", "")
    try:
        actions.admit(token, address_of(request), name if pressed else None, now)
        link = actions.read(token, now)
        translation.activate(link.user.language)
        if pressed:
            actions.perform(link, name, now)
            link = actions.read(token, now)
    except RefusedError as refusal:
        if by_a_program:
            answer = JsonResponse({"errors": refusal.errors}, status=status_of(refusal))
            return as_refused(answer, refusal)
        return problems.refused(request, refusal)
    if by_a_program:
        return JsonResponse(
            {
                "todo": link.todo.id,
                "done": link.todo.done,
                "due": spell(link.todo.due, link.user.zone),
            }
        )
    context = {"user": link.user, "now": now, "todo": link.todo, "name": name, "pressed": pressed}
    context["is_open"] = actions.is_open(link)
    # Back to the other to-dos of the message that it was pressed in.
    context["back"] = own_url(request, request.POST["back"]) if "back" in request.POST else None
    return render(request, "pages/reach/act.html", context)

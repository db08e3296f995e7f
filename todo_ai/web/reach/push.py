"""Turning on Web Push in the browser in use, and off again when its person signs out."""

from contextlib import suppress

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse

from reminders.destinations import push_key
from reminders.errors import NotFoundError
from reminders.models import User
from reminders.services import destinations
from reminders.services.destinations import NewDestination
from reminders.services.inputs import parse
from todo_ai.web.visits import Visit, signed_in

SESSION_KEY = "push"


@signed_in("GET", "POST")
def subscribe(visit: Visit) -> HttpResponseBase:
    """Answers with the key to subscribe to, and whether this browser is getting reminders."""
    session = visit.request.session
    if visit.request.method == "POST":
        fields = parse(NewDestination, visit.form | {"kind": "push"})
        session[SESSION_KEY] = destinations.add(visit.user, fields, visit.now).id
        destinations.send_test(visit.user, int(session[SESSION_KEY]), visit.now)
    working = {each.id for each in destinations.all_of(visit.user) if each.state == "active"}
    return JsonResponse({"key": push_key.public(), "on": session.get(SESSION_KEY) in working})


@signed_in("POST")
def dismiss_welcome(visit: Visit) -> HttpResponse:
    visit.request.session["welcomed"] = True
    return visit.done()


@receiver(user_logged_out)
def stop_pushing(request: HttpRequest, user: User | None, **_signal: object) -> None:
    """The next person at this browser must not see their reminders."""
    if user and SESSION_KEY in request.session and User.objects.filter(id=user.id).exists():
        with suppress(NotFoundError):
            destinations.remove(user, int(request.session[SESSION_KEY]))

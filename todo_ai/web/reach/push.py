"""Turning on Web Push in the browser in use, and off again when it is no longer that person's.

A cookie names its destination, because a session can end while the browser goes on getting pushes.
"""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse

from reminders.destinations import push_key
from reminders.models import User
from reminders.services import destinations
from reminders.services.destinations import NewDestination
from reminders.services.inputs import parse
from todo_ai.web.visits import Visit, signed_in

COOKIE = "push"
# The longest that browsers keep one.
COOKIE_AGE = timedelta(days=400)


@signed_in("GET", "POST")
def subscribe(visit: Visit) -> HttpResponseBase:
    """Answers with the key to subscribe to, and whether this browser is getting reminders."""
    subscribed = subscription_of(visit.request)
    if visit.request.method == "POST":
        fields = parse(NewDestination, visit.form | {"kind": "push"})
        earlier, subscribed = subscribed, int(destinations.add(visit.user, fields, visit.now).id)
        if earlier != subscribed:
            destinations.forget_browser(earlier)
        destinations.send_test(visit.user, subscribed, visit.now)
    working = {int(each.id) for each in destinations.all_of(visit.user) if each.state == "active"}
    response = JsonResponse({"key": push_key.public(), "on": subscribed in working})
    if subscribed in working:
        response.set_signed_cookie(
            COOKIE,
            str(subscribed),
            max_age=COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return response


@signed_in("POST")
def dismiss_welcome(visit: Visit) -> HttpResponse:
    visit.request.session["welcomed"] = True
    return visit.done()


@receiver(user_logged_out)
def stop_pushing(request: HttpRequest, **_signal: object) -> None:
    """The next person at this browser must not see their reminders."""
    destinations.forget_browser(subscription_of(request))


@receiver(user_logged_in)
def stop_pushing_to_others(request: HttpRequest, user: User, **_signal: object) -> None:
    destinations.forget_browser(subscription_of(request), unless_of=user)


def subscription_of(request: HttpRequest) -> int | None:
    return int(request.get_signed_cookie(COOKIE, 0) or 0) or None

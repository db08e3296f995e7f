"""Setting up the places where a person is reached."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from reminders.services import destinations
from reminders.services.inputs import parse
from todo_ai.web.visits import Visit, signed_in


@signed_in("GET")
def overview(visit: Visit) -> HttpResponse:
    return visit.page(
        "pages/reach/settings.html",
        title=_("Settings"),
        destinations=destinations.all_of(visit.user),
    )


@signed_in("POST")
def add_destination(visit: Visit) -> HttpResponse:
    added = destinations.add(visit.user, parse(destinations.NewDestination, visit.form), visit.now)
    return visit.show_once(_("Its signing secret, shown only now:"), added.secret or "")


@signed_in("POST")
def test_destination(visit: Visit, id: int) -> HttpResponse:
    destinations.send_test(visit.user, id, visit.now)
    return redirect("feed")


@signed_in("POST")
def enable_destination(visit: Visit, id: int) -> HttpResponse:
    destinations.update(visit.user, id, destinations.DestinationPatch(state="active"))
    return visit.done(_("Saved."))


@signed_in("POST")
def remove_destination(visit: Visit, id: int) -> HttpResponse:
    destinations.remove(visit.user, id)
    return visit.done(_("Removed."))

"""Setting up the places where a person, or a list's group, is reached."""

from typing import Any

from django.conf import settings
from django.http import HttpResponse
from django.utils.translation import gettext as _

from reminders.destinations import TRANSPORTS, mail
from reminders.models import Role
from reminders.services import accounts, destinations, lists
from reminders.services.destinations import DestinationPatch, NewDestination
from reminders.services.inputs import parse
from todo_ai.web.visits import Visit, signed_in


@signed_in("GET")
def overview(visit: Visit) -> HttpResponse:
    # A browser subscribes by a button, not a form.
    kinds = [kind for kind, each in TRANSPORTS.items() if each.for_people and kind != "push"]
    return visit.page(
        "pages/reach/settings.html",
        title=_("Settings"),
        profile=accounts.profile(visit.user),
        **_listing(visit, kinds, None),
    )


@signed_in("GET")
def group_chats(visit: Visit, id: int) -> HttpResponse:
    visit.browser.access.require(id, Role.OWNER)
    kinds = [kind for kind, each in TRANSPORTS.items() if each.for_lists]
    kinds.sort(key=lambda kind: (TRANSPORTS[kind].for_people, kind != "telegram"))
    shown = lists.get(visit.user, id)
    return visit.page(
        "pages/reach/group_chats.html", title=shown.name, **_listing(visit, kinds, shown.id)
    )


@signed_in("POST")
def add(visit: Visit) -> HttpResponse:
    """A test goes out at once, so that a wrong address shows now and not at the first reminder."""
    added = destinations.add(visit.user, parse(NewDestination, _fields(visit)), visit.now)
    if added.secret:
        return visit.show_once(_("Its signing secret, shown only now:"), added.secret)
    return _send_test(visit, int(added.id))


@signed_in("POST")
def change(visit: Visit, id: int) -> HttpResponse:
    destinations.update(visit.user, id, parse(DestinationPatch, _fields(visit)))
    return visit.done(_("Saved."))


@signed_in("POST")
def test(visit: Visit, id: int) -> HttpResponse:
    return _send_test(visit, id)


@signed_in("POST")
def remove(visit: Visit, id: int) -> HttpResponse:
    destinations.remove(visit.user, id)
    return visit.done(_("Removed."))


def _send_test(visit: Visit, destination_id: int) -> HttpResponse:
    destinations.send_test(visit.user, destination_id, visit.now)
    if destinations.get(visit.user, destination_id).state == "unconfirmed":
        return visit.done(_("A link is on its way to that address. Open it to confirm."))
    return visit.done(_("A test is on its way."))


def _fields(visit: Visit) -> dict[str, Any]:
    fields: dict[str, Any] = visit.form
    if "priority_only" in fields:
        fields["priority_only"] = fields["priority_only"] == "yes"
    return fields


def _listing(visit: Visit, kinds: list[str], list_id: str | None) -> dict[str, Any]:
    chosen = visit.query.get("kind")
    return {
        "destinations": [each for each in destinations.all_of(visit.user) if each.list == list_id],
        "transports": TRANSPORTS,
        "kinds": kinds,
        "chosen": chosen if chosen in kinds else None,
        "list_id": list_id,
        "no_mail_server": None if settings.MAIL_IS_SET_UP else mail.NO_SERVER,
    }

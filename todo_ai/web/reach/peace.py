"""Quiet hours, nagging and the pause."""

from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from reminders.services import accounts
from reminders.services.inputs import parse
from todo_ai.web.visits import Visit, signed_in


@signed_in("POST")
def quiet_hours(visit: Visit) -> HttpResponse:
    form = visit.form
    hours = {name: form.get(name, "") for name in ("start", "end")}
    return _save(visit, {"quiet_hours": hours if form.get("on") else None})


@signed_in("POST")
def nagging(visit: Visit) -> HttpResponse:
    typed = {name: visit.form.get(name, "") for name in ("nag_minutes", "nag_times")}
    numbers = {name: int(text[:9]) if text.isdecimal() else text for name, text in typed.items()}
    return _save(visit, numbers)


@signed_in("POST")
def pause(visit: Visit) -> HttpResponse:
    return _save(visit, {"paused_until": visit.form.get("until") or None})


def _save(visit: Visit, fields: dict[str, Any]) -> HttpResponse:
    accounts.update(visit.user, parse(accounts.ProfilePatch, fields), visit.now)
    return visit.done(_("Saved."))

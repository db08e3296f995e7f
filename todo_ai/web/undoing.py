"""Undo, in place of asking "are you sure"."""

from collections.abc import Sequence
from urllib.parse import urlencode

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from reminders.errors import NotFoundError
from reminders.services.editing import Saved
from reminders.services.inputs import row_id
from reminders.services.undo import Undone, revert
from todo_ai.web.visits import Visit, signed_in

MOST_CHANGE_SETS = 400


def address(saved: Sequence[Saved]) -> str | None:
    """Where to post to take back what `editing.watching` saw."""
    changes = [("change", each.change_set_id) for each in saved]
    return f"{reverse('undo')}?{urlencode(changes)}" if changes else None


@signed_in("POST")
def undo(visit: Visit) -> HttpResponse:
    result = Undone()
    for change in reversed(visit.request.GET.getlist("change")[:MOST_CHANGE_SETS]):
        revert(visit.user, row_id(change), visit.now, result)
    if not (result.reverted or result.kept):
        raise NotFoundError("change", _("There is nothing to undo."))
    if not result.reverted:
        return visit.done(_("That has changed since, so it was left as it is."))
    return visit.done(
        _("Undone, except for what has changed since.") if result.kept else _("Undone.")
    )

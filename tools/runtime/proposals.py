"""Calls that only propose: when that is, and what is kept for the person to approve."""

import json
import secrets
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.utils.translation import gettext as _

from reminders.core.moments import from_iso, sort_key, spell
from reminders.errors import ConflictError
from reminders.models import Occurrence, User
from reminders.sealing import seal, unseal
from reminders.services.editing import Saved
from tools.masking import without_secrets
from tools.models import Confirmation
from tools.runtime.declaring import Effect
from tools.runtime.outcomes import plain
from tools.runtime.processing import Call
from tools.runtime.responses import ToolResponse

MOST_CHANGED_UNASKED = 10
SECOND_TICK_WITHIN = timedelta(hours=1)
VALID_FOR = timedelta(minutes=15)
LINES_FOR_THE_MODEL = 20
CONTEXT_KEPT = ("source", "channel", "conversation_id", "call_id")

Footprint = dict[str, list[object]]


def footprint(saved: Sequence[Saved]) -> Footprint:
    """The stored to-dos that were changed: each one's version, and the occurrence it settled."""
    return {
        str(draft.todo.id): [
            draft.todo.version,
            [spell(due, UTC) for due, _state in draft.settled[-1:]],
        ]
        for each in saved
        for draft in each.changes
        if draft.todo.version > 1
    }


def reason_before_running(call: Call) -> str | None:
    assert call.tool
    if call.tool.effect == Effect.DANGEROUS:
        return "It is dangerous"
    return "This conversation has read someone else's text" if call.context.only_propose else None


def reason_to_ask(call: Call, saved: Sequence[Saved]) -> str | None:
    """Given what a rehearsal did."""
    assert call.tool
    if call.telling.ask_first:
        return "It is dangerous"
    did_nothing = not (saved or call.telling.reverse or call.telling.changed)
    if (reason := reason_before_running(call)) and not (did_nothing and call.tool.built_in):
        return reason
    return reason_in_changes(saved, call.context.now)


def reason_in_changes(saved: Sequence[Saved], now: datetime) -> str | None:
    if len(footprint(saved)) > MOST_CHANGED_UNASKED:
        return f"It changes more than {MOST_CHANGED_UNASKED} to-dos"
    recently = (now - SECOND_TICK_WITHIN).timestamp()
    for draft in (draft for each in saved for draft in each.changes):
        ticks = any(state == Occurrence.State.DONE for _due, state in draft.settled)
        last_done = draft.before["last_done_at"]
        if ticks and last_done and sort_key(from_iso(last_done), UTC) > recently:
            return "That series was ticked within the last hour"
    return None


def changed_since() -> ConflictError:
    return ConflictError("confirmation", _("These to-dos have changed since it was proposed."))


def outcome_of(confirmation_id: str, user: User) -> ToolResponse | None:
    """How it ended, if it has been answered."""
    answered = Confirmation.objects.filter(id=confirmation_id, user=user).exclude(
        sealed_response=""
    )
    sealed = answered.values_list("sealed_response", flat=True).first()
    return ToolResponse.model_validate(unseal(sealed)) if sealed else None


def unrehearsed(call: Call) -> list[str]:
    """All that can be shown of a tool that cannot be tried first."""
    assert call.tool
    shown = without_secrets(call.arguments).items()
    return [call.tool.description, *(f"{k}: {json.dumps(v, ensure_ascii=False)}" for k, v in shown)]


def propose(call: Call, reason: str, lines: list[str], touched: Footprint | None) -> ToolResponse:
    assert call.tool
    context = call.context
    call.output = None
    confirmation = Confirmation.objects.create(
        id=secrets.token_hex(12),
        user=context.user,
        tool=call.name,
        version=call.tool.version,
        sealed_arguments=seal(call.arguments),
        context={name: getattr(context, name) for name in CONTEXT_KEPT},
        lines=lines,
        footprint=touched,
        created=context.now,
    )
    data = {
        "confirmation": confirmation.id,
        "url": f"{settings.BASE_URL}/confirm/{confirmation.id}/",
        "changes": lines[:LINES_FOR_THE_MODEL],
        "more_changes": max(0, len(lines) - LINES_FOR_THE_MODEL),
        "expires": spell(context.now + VALID_FOR, context.user.zone),
    }
    summary = f"{reason}, so nothing was changed yet. Only the person can approve it, at data.url."
    return plain(call, "NEEDS_CONFIRMATION", summary, data=data)

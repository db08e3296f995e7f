"""The person's answer to a proposal. Only doors that know the person is there may call this."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from reminders import tracing
from reminders.errors import ConflictError, NotFoundError
from reminders.models import User
from reminders.sealing import seal, unseal
from tools.models import Confirmation
from tools.runtime import audit, outcomes
from tools.runtime.calling import call_tool
from tools.runtime.context import ToolContext
from tools.runtime.processing import Call, enhance
from tools.runtime.proposals import VALID_FOR
from tools.runtime.responses import ToolResponse


@dataclass
class ConfirmationView:
    """`state` is waiting, approved, declined or expired."""

    id: str
    tool: str
    changes: list[str]
    state: str
    expires: datetime


def get(user: User, confirmation_id: str, now: datetime) -> ConfirmationView:
    row = _one(user, confirmation_id)
    expires = row.created + VALID_FOR
    state = "expired" if row.state == Confirmation.State.WAITING and expires <= now else row.state
    return ConfirmationView(row.id, row.tool, row.lines, state, expires.astimezone(user.zone))


def answer(user: User, confirmation_id: str, now: datetime, *, approve: bool) -> ToolResponse:
    """Works once. It is spent even if the call then fails, so a new attempt needs a new look."""
    row = _one(user, confirmation_id)
    state = Confirmation.State.APPROVED if approve else Confirmation.State.DECLINED
    if not _waiting(user, now).filter(id=row.id).update(state=state):
        raise ConflictError("id", _("This was answered already, or has expired."))
    context = ToolContext(
        user, now=now, trace_id=tracing.current(), proposed_at=row.created, **row.context
    )
    arguments = unseal(row.sealed_arguments)
    if approve:
        response = call_tool(row.tool, arguments, context, approval=row)
    else:
        call = Call(row.tool, arguments, context)
        declined = outcomes.plain(call, "DENIED", "The person declined. Nothing was changed.")
        response = enhance(declined, call)
        audit.record(call, response)
    sealed = seal(response.model_dump(mode="json"))
    Confirmation.objects.filter(id=row.id).update(sealed_response=sealed)
    return response


def _waiting(user: User, now: datetime) -> QuerySet[Confirmation]:
    return Confirmation.objects.filter(
        user=user, state=Confirmation.State.WAITING, created__gt=now - VALID_FOR
    )


def _one(user: User, confirmation_id: str) -> Confirmation:
    row = Confirmation.objects.filter(user=user, id=confirmation_id).first()
    if row is None:
        raise NotFoundError("id", _("There is no such confirmation."))
    return row

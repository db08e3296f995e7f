"""Outside effects whose outcome is unknown, for an admin to settle. The caller checks for one."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from reminders.errors import NotFoundError
from reminders.services import ledger
from reminders.services.inputs import Input
from tools.runtime import audit, outcomes
from tools.runtime.context import ToolContext
from tools.runtime.processing import Call
from tools.runtime.responses import Template


class Finding(Input):
    happened: bool


@dataclass
class UnknownCall:
    """`call_id` is what the outside system was sent."""

    id: str
    user: str
    created: datetime
    tool: str
    version: str
    call_id: str
    arguments: str


def unknown_calls(now: datetime) -> list[UnknownCall]:
    return [
        UnknownCall(str(entry.id), entry.user.username, entry.created, **(entry.about or {}))
        for entry in ledger.unsettled(now)
    ]


def settle(entry_id: int, finding: Finding, now: datetime) -> None:
    """If it happened, a repeat of the call answers success. If not, a repeat runs it."""
    entry = ledger.unsettled(now).filter(id=entry_id).first()
    if entry is None or entry.about is None:
        raise NotFoundError("id", _("There is no such unknown call."))
    context = ToolContext(entry.user, "shell", now)
    call = Call(entry.about["tool"], {"call_id": entry.about["call_id"]}, context)
    if finding.happened:
        response = outcomes.plain(call, "SUCCESS", "An admin found that this happened.")
        text = context.wording.phrase("succeeded")
        response.template = Template(name="succeeded", channel=context.channel, text=text)
        ledger.finish(entry, response.model_dump(mode="json"))
    else:
        response = outcomes.plain(call, "FAILED", "An admin found that this did not happen.")
        ledger.release(entry)
    audit.record(call, response)

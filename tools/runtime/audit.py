"""A row and a log line for each call."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

import structlog
from django.utils import timezone

from reminders.models import User
from reminders.models.bulk import insert_rows
from reminders.services.inputs import UNSTORABLE
from reminders.services.paging import Page, PageQuery, page_of
from tools.masking import masked, without_secrets
from tools.models import AuditEntry
from tools.runtime import unflushed
from tools.runtime.context import ToolContext
from tools.runtime.declaring import Effect
from tools.runtime.processing import Call
from tools.runtime.responses import ToolResponse

LONGEST_SUMMARY = 500
# Masked before it is cut to length, so that half a secret is not left at the end.
MASKED_LENGTH = 2 * LONGEST_SUMMARY

log = structlog.get_logger()


@dataclass
class AuditView:
    user: str
    source: str
    conversation: str | None
    trace_id: str
    tool: str
    version: str | None
    arguments: str
    status: str
    result: str
    duration_ms: int
    replayed: bool
    retryable: bool
    created: datetime


def record(call: Call, response: ToolResponse) -> None:
    context = call.context
    facts = {
        "user_id": context.user.id,
        "source": context.source,
        "tool": call.name if call.tool else summarised(call.name)[:64],
        "status": response.status,
        "duration_ms": response.metadata.duration_ms,
        "replayed": response.metadata.replayed,
    }
    details = {
        "conversation": context.conversation_id or "",
        "trace_id": context.trace_id,
        "version": call.tool.version if call.tool else "",
        "arguments": summarised(call.arguments),
        "result": summarised(response.summary),
        "retryable": response.retryable,
        "created": context.now,
    }
    if call.tool and call.tool.effect == Effect.READ:
        unflushed.insert(AuditEntry, facts | details)
    else:
        insert_rows(AuditEntry, [facts | details])
    log.info("tool call", **facts)


def note(context: ToolContext, kind: Literal["question", "answer"], text: str) -> None:
    """A chat's question or answer, under the trace id that its calls have."""
    row = {
        "user_id": context.user.id,
        "source": context.source,
        "conversation": context.conversation_id or "",
        "trace_id": context.trace_id,
        "tool": f"({kind})",
        "version": "",
        "arguments": summarised(text) if kind == "question" else "",
        "status": "",
        "result": summarised(text) if kind == "answer" else "",
        "duration_ms": 0,
        "replayed": False,
        "retryable": False,
        "created": timezone.now(),
    }
    unflushed.insert(AuditEntry, row)


def summarised(value: Any) -> str:
    try:
        text = (
            value
            if isinstance(value, str)
            else json.dumps(without_secrets(value), ensure_ascii=False)
        )
    except RecursionError:
        text = "(nested too deeply)"
    return masked(UNSTORABLE.sub("\ufffd", text[:MASKED_LENGTH]))[:LONGEST_SUMMARY]


def trail(user: User, query: PageQuery) -> Page[AuditView]:
    """Newest first: a person's own calls, or everyone's for an admin."""
    entries = AuditEntry.objects.select_related("user").order_by("-id")
    if not user.is_superuser:
        entries = entries.filter(user=user)
    if position := query.position():
        entries = entries.filter(id__lt=position[0])

    def present(rows: Sequence[AuditEntry]) -> list[AuditView]:
        return [
            AuditView(
                user=row.user.username,
                source=row.source,
                conversation=row.conversation or None,
                trace_id=row.trace_id,
                tool=row.tool,
                version=row.version or None,
                arguments=row.arguments,
                status=row.status,
                result=row.result,
                duration_ms=row.duration_ms,
                replayed=row.replayed,
                retryable=row.retryable,
                created=row.created.astimezone(user.zone),
            )
            for row in rows
        ]

    return page_of(list(entries[: query.limit + 1]), query, lambda row: (row.id,), present)

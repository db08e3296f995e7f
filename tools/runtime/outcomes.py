"""The plain response for each way that a call can end. No stack trace reaches a model."""

from typing import Any

import structlog
from django.db import InterfaceError, OperationalError

from reminders import errors
from reminders.services.ledger import UnsettledError
from tools.runtime.processing import Call
from tools.runtime.responses import Metadata, Status, ToolResponse

REFUSALS: dict[type[errors.RefusedError], Status] = {
    errors.InvalidError: "INVALID",
    errors.ConflictError: "INVALID",
    errors.NotFoundError: "NOT_FOUND",
    errors.DeniedError: "DENIED",
    errors.ThrottledError: "DENIED",
}

log = structlog.get_logger()


class NoEffectError(Exception):
    """From an async tool: it failed before it changed anything, so it may be tried again."""


def plain(call: Call, status: Status, summary: str, **more: Any) -> ToolResponse:
    return ToolResponse(status=status, summary=summary, metadata=Metadata(tool=call.name), **more)


def success(call: Call) -> ToolResponse:
    assert call.output is not None
    data = call.output.model_dump(mode="json")
    return plain(call, "SUCCESS", call.telling.summary or f"{call.name} succeeded.", data=data)


def failure(call: Call, error: Exception) -> ToolResponse:
    call.output, call.write_id, call.changed = None, None, False
    if isinstance(error, errors.RefusedError):
        return _refusal(call, error)
    if isinstance(error, UnsettledError):
        hint = "It may or may not have happened. Do not try again; an admin will find out."
        return plain(call, "UNKNOWN", hint, data={"call_id": call.context.call_id})
    if isinstance(error, TimeoutError):
        hint = "It ran out of time and changed nothing. Try again, with less at once."
        return plain(call, "TIMEOUT", hint, retryable=True)
    if isinstance(error, NoEffectError):
        return plain(call, "FAILED", f"{error}. Nothing was changed.", retryable=True)
    log.error("tool failed", tool=call.name, exc_info=error)
    passing = isinstance(error, OperationalError | InterfaceError)
    return plain(call, "FAILED", "The tool failed, and changed nothing.", retryable=passing)


def _refusal(call: Call, refusal: errors.RefusedError) -> ToolResponse:
    said = " ".join(f"{name}: {' '.join(texts)}" for name, texts in refusal.errors.items())
    missing_todo = isinstance(refusal, errors.NotFoundError) and call.tool is not None
    return plain(
        call,
        next((status for kind, status in REFUSALS.items() if isinstance(refusal, kind)), "INVALID"),
        f"{said} Nothing was changed.",
        data={"errors": refusal.errors},
        retryable=isinstance(refusal, errors.ThrottledError),
        next_hints=["find-todos"] if missing_todo else [],
    )

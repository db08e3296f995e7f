"""The one path of every call, from every door.

resolve > authorise > validate > ledger > confirm > run under a deadline > post-process > audit
"""

import json
import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any

import structlog
from django.db import transaction
from django.utils import translation
from django.utils.crypto import salted_hmac
from pydantic import BaseModel

from reminders import tracing
from reminders.models.prepared import insert_one
from reminders.sealing import digest
from reminders.services import ledger
from reminders.services.editing import Saved, watching
from reminders.services.inputs import UNSTORABLE
from tools.models import Confirmation, Write
from tools.runtime import audit, catalogue, guard, outcomes, previews, proposals, restraint
from tools.runtime.context import ToolContext
from tools.runtime.declaring import LONGEST_NAME, Effect
from tools.runtime.processing import Call, enhance
from tools.runtime.responses import ToolResponse
from tools.runtime.validation import validate

# How long past its limit a running call may still report, before a repeat calls it unknown.
REPORTING_TIME = timedelta(seconds=2)

log = structlog.get_logger()


def call_tool(
    name: str,
    arguments: Any,
    context: ToolContext,
    *,
    key: str | None = None,
    approval: Confirmation | None = None,
) -> ToolResponse:
    """Always answers. `key` is the caller's idempotency key; a conversation's step is one too."""
    started = time.perf_counter()

    def audited(response: ToolResponse) -> ToolResponse:
        response.metadata.duration_ms = round((time.perf_counter() - started) * 1000)
        audit.record(call, response)
        return response

    with tracing.traced() as trace_id, translation.override(context.user.language):
        name = UNSTORABLE.sub("\ufffd", name[: LONGEST_NAME + 1])
        call = Call(name, arguments, replace(context, trace_id=trace_id))
        try:
            attempt = _Attempt(call, _ledger_key(call, key), approval)
            # A write, its ledger entry and its audit row commit together.
            if attempt.writes_here:
                with transaction.atomic():
                    return audited(attempt.respond())
            response = attempt.respond()
        except Exception as error:
            response = enhance(outcomes.failure(call, error), call)
        return audited(response)


def _ledger_key(call: Call, key: str | None) -> str | None:
    context = call.context
    if key is not None:
        return ledger.callers_key(key)
    if context.conversation_id and context.step:
        return "step:" + digest(json.dumps([context.conversation_id, context.step, call.name]))
    return None


class _Attempt:
    """A call that has resolved, is authorised and has valid arguments."""

    def __init__(self, call: Call, key: str | None, approval: Confirmation | None) -> None:
        self.call, self.approval = call, approval
        version = approval.version if approval else None
        self.tool = call.tool = catalogue.resolve(call.name, call.context, version)
        self.input: BaseModel = validate(self.tool, call.arguments)
        self.writes = self.tool.effect != Effect.READ
        self.writes_here = self.writes and not self.tool.outside
        # An outside effect is always in the ledger, so that an admin can find it.
        self.key = key or (
            f"once:{secrets.token_hex()}" if self.writes and self.tool.outside else None
        )
        self.deadline = call.context.now + timedelta(seconds=self.tool.time_limit)
        # An approved call keeps its proposal's id, since part of it may have run under that.
        call_id = call.context.call_id or (
            salted_hmac("call", f"{call.context.user.id}:{self.key}").hexdigest()[:24]
            if self.key
            else ""
        )
        self.context = call.context = replace(call.context, deadline=self.deadline, call_id=call_id)

    def respond(self) -> ToolResponse:
        if self.tool.outside and self.approval and self.approval.footprint:
            restraint.require_unchanged(self.approval.footprint)
        if self.key is None:
            return self._run()
        request = json.dumps([self.call.name, self.call.arguments], sort_keys=True)
        keep = self._keep_outside if self.tool.outside else self._keep_here
        outcome = keep(self.key, request, lambda: self._run().model_dump(mode="json"))
        response = ToolResponse.model_validate(outcome.result)
        if outcome.replayed and response.status == "NEEDS_CONFIRMATION":
            response = (
                proposals.outcome_of(response.data["confirmation"], self.context.user) or response
            )
        response.metadata.replayed = outcome.replayed
        return response

    def _keep_here(self, key: str, request: str, run: Callable[[], Any]) -> ledger.Outcome:
        return ledger.once(self.context.user, key, request, run, self.context.now)

    def _keep_outside(self, key: str, request: str, run: Callable[[], Any]) -> ledger.Outcome:
        context = self.context
        about = {
            "tool": self.tool.name,
            "version": self.tool.version,
            "call_id": context.call_id,
            "arguments": audit.summarised(self.call.arguments),
        }
        entry = ledger.begin(
            context.user, key, request, about, context.now, self.deadline + REPORTING_TIME
        )
        if isinstance(entry, ledger.Outcome):
            return entry
        try:
            result = run()
            ledger.finish(entry, result)
        except Exception as error:
            if not self.writes or isinstance(error, outcomes.NoEffectError):
                ledger.release(entry)
                raise
            log.warning(
                "outside effect unsettled", call_id=context.call_id, error=type(error).__name__
            )
            ledger.leave_unsettled(entry)
            raise ledger.UnsettledError from None
        return ledger.Outcome(result, replayed=False)

    def _run(self) -> ToolResponse:
        call = self.call
        reason = proposals.reason_before_running(call) if self.writes else None
        if reason and not (self.approval or self.tool.rehearse or self.tool.built_in):
            response = proposals.propose(call, reason, proposals.unrehearsed(call), None)
        elif self.writes_here:
            response = self._write_or_propose()
        elif self.writes:
            response = self._write_outside()
        else:
            call.output = self._execute()
            response = outcomes.success(call)
        return enhance(response, call)

    def _execute(self) -> BaseModel:
        return guard.run(self.tool, self.input, self.context)

    def _write_outside(self) -> ToolResponse:
        held = restraint.Restraint(self.call, approved=self.approval is not None)
        saved = held.run(self._execute)
        if held.reason:
            return held.take_back_and_propose()
        self._note_write(saved)
        return outcomes.success(self.call)

    def _write_or_propose(self) -> ToolResponse:
        """Runs it, and rolls back if what it did turns out to need approval."""
        call = self.call
        with transaction.atomic():
            with watching() as saved:
                call.output = self._execute()
            touched = proposals.footprint(saved) | {"also": [call.telling.touches]}
            if self.approval and self.approval.footprint not in (None, touched):
                raise proposals.changed_since()
            reason = None if self.approval else proposals.reason_to_ask(call, saved)
            if reason is None:
                self._note_write(saved)
                return outcomes.success(call)
            transaction.set_rollback(True)
        lines = [call.telling.ask_first] if call.telling.ask_first else []
        lines += previews.lines(saved, self.context)
        return proposals.propose(call, reason, lines or proposals.unrehearsed(call), touched)

    def _note_write(self, saved: Sequence[Saved]) -> None:
        """Also when nothing can be reversed, so that `undo` does not reach past it unawares."""
        call, telling = self.call, self.call.telling
        reversible = (bool(saved) or telling.reverse is not None) and not telling.final
        call.changed = reversible or telling.changed or not self.tool.built_in
        if call.changed:
            write = Write(
                user_id=self.context.user.id,
                conversation=self.context.conversation_id or "",
                tool=self.tool.name,
                change_set_ids=[each.change_set_id for each in saved] if reversible else [],
                reverse=telling.reverse if reversible else None,
                created=self.context.now,
            )
            write_id = insert_one(write)
            call.write_id = write_id if reversible else None

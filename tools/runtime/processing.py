"""The ordered chain of post-processors that builds an enhanced response."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

import structlog
from django.db import connection, transaction
from pydantic import BaseModel

from tools.masking import without_secrets
from tools.runtime.context import ToolContext
from tools.runtime.declaring import Tool
from tools.runtime.responses import Telling, ToolResponse, telling_of

AFTER_BUILT_IN = 100

log = structlog.get_logger()


@dataclass
class Call:
    """A call so far. `tool` is None if it did not resolve, and `output` unless it succeeded."""

    name: str
    arguments: Any
    context: ToolContext
    tool: Tool | None = None
    output: BaseModel | None = None
    # The id by which it can be undone.
    write_id: int | None = None
    changed: bool = False

    @property
    def telling(self) -> Telling:
        return telling_of(self.output)


Processor = Callable[[ToolResponse, Call], None]

CHAIN: list[tuple[int, Processor]] = []


def post_processor(order: int = AFTER_BUILT_IN) -> Callable[[Processor], Processor]:
    """Adds `(response, call) -> None`, which changes the response in place. Lower runs first."""

    def add(processor: Processor) -> Processor:
        CHAIN.append((order, processor))
        CHAIN.sort(key=lambda entry: entry[0])
        return processor

    return add


def enhance(response: ToolResponse, call: Call) -> ToolResponse:
    """A processor that fails is left out: it must not make a write that happened look failed."""
    for _order, processor in CHAIN:
        ours = processor.__module__.startswith("tools.")
        # A failed statement would spoil a write's transaction, unless it has a savepoint.
        shield = transaction.atomic() if connection.in_atomic_block and not ours else nullcontext()
        try:
            with shield:
                processor(response, call)
        except Exception:
            if ours:
                raise
            log.exception("post-processor failed", processor=processor.__qualname__)
    # Last whatever the order, so that nothing can put a secret back.
    response.data = without_secrets(response.data)
    for action in (*response.actions, *(a for each in response.reminders for a in each.actions)):
        action.arguments = without_secrets(action.arguments)
    return response

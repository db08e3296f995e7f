"""Runs a tool in the caller's thread, under its time limit and, if it reads, with no writes."""

import asyncio
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from typing import Any

from asgiref.sync import async_to_sync
from django.db import DatabaseError, connection, transaction
from pydantic import BaseModel

from reminders.errors import DeniedError
from reminders.services.editing import watched_anywhere, watching
from tools.runtime.context import ToolContext
from tools.runtime.declaring import Effect, Tool

UNWINDING = re.compile(r"\s*(BEGIN|SAVEPOINT|RELEASE|ROLLBACK)\b", re.IGNORECASE)
READING = re.compile(
    r"[\s(]*(SELECT\b|WITH\b(?!.*\b(INSERT|UPDATE|DELETE|REPLACE)\b))", re.I | re.S
)
READ_ONLY_TRANSACTION = "25006"
SQLITE_STEPS_PER_CHECK = 100_000


def run(tool: Tool, arguments: BaseModel, context: ToolContext) -> BaseModel:
    """Raises `TimeoutError`, on which the caller rolls back."""
    watch = _Watch(time.monotonic() + tool.time_limit, reads_only=tool.effect == Effect.READ)
    if tool.outside:
        # The wrapper sees only this thread's connection, but a save is seen on any thread.
        saves = watching(lambda saved: watch.refuse_write()) if watch.reads_only else nullcontext()
        with saves, connection.execute_wrapper(watch):
            context = replace(context, user=watched_anywhere(context.user))
            output = async_to_sync(_run_async)(tool, arguments, context)
        watch.raise_if_it_wrote()
    else:
        with _database_limits(tool, watch.is_late), connection.execute_wrapper(watch):
            output = _run_here(tool, arguments, context, watch)
    return tool.output.model_validate(output)


@dataclass
class _Watch:
    """Sees each statement before the database does."""

    deadline: float
    reads_only: bool
    tried_to_write: bool = False

    def __call__(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if not UNWINDING.match(sql):
            if self.is_late():
                raise TimeoutError
            if self.reads_only and not READING.match(sql):
                self.refuse_write()
        try:
            return execute(sql, *rest)
        except DatabaseError as error:
            # PostgreSQL also refuses what only looks like reading, such as a row lock.
            if getattr(error.__cause__, "sqlstate", None) == READ_ONLY_TRANSACTION:
                self.refuse_write()
            raise

    def is_late(self) -> bool:
        return time.monotonic() >= self.deadline

    def refuse_write(self) -> None:
        self.tried_to_write = True
        self.raise_if_it_wrote()

    def raise_if_it_wrote(self) -> None:
        if self.tried_to_write:
            raise DeniedError("tool", "This tool may only read, but tried to write.")


def _run_here(tool: Tool, arguments: BaseModel, context: ToolContext, watch: _Watch) -> Any:
    try:
        output = tool.execute(arguments, context)
    except DatabaseError:
        if not watch.is_late():
            raise
    # Checked again, since the tool may have caught what stopped it.
    watch.raise_if_it_wrote()
    if watch.is_late():
        raise TimeoutError
    return output


async def _run_async(tool: Tool, arguments: BaseModel, context: ToolContext) -> Any:
    async with asyncio.timeout(tool.time_limit):
        return await tool.execute(arguments, context)


@contextmanager
def _database_limits(tool: Tool, is_late: Callable[[], bool]) -> Iterator[None]:
    """Ends a single statement that outlasts the limit."""
    reading = tool.effect == Effect.READ
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        connection.connection.set_progress_handler(is_late, SQLITE_STEPS_PER_CHECK)
        try:
            # A transaction of its own would take the write lock; a savepoint costs nothing.
            with transaction.atomic() if reading and connection.in_atomic_block else nullcontext():
                yield
        finally:
            connection.connection.set_progress_handler(None, 0)
        return
    nested = connection.in_atomic_block
    with transaction.atomic(savepoint=reading):
        limits = f"SET LOCAL statement_timeout = {int(tool.time_limit * 1000) + 1}"
        with connection.cursor() as cursor:
            cursor.execute(limits + ("; SET LOCAL transaction_read_only = on" if reading else ""))
        yield
        # Rolling back is what lifts read-only from a transaction around this one.
        if reading and nested:
            transaction.set_rollback(True)

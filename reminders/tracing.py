"""One id that follows a request through the logs, into the task that fires its reminder."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from structlog.contextvars import bound_contextvars, get_contextvars

TRACEPARENT = re.compile(r"[0-9a-f]{2}-([0-9a-f]{32})-[0-9a-f]{16}-[0-9a-f]{2}")


def current() -> str:
    return str(get_contextvars().get("trace_id", ""))


@contextmanager
def traced(traceparent: str = "", trace_id: str = "") -> Iterator[str]:
    """Under the caller's W3C trace id, else the one given or in force, else a new one."""
    given = TRACEPARENT.fullmatch(traceparent)
    trace_id = given[1] if given else trace_id or current() or secrets.token_hex(16)
    with bound_contextvars(trace_id=trace_id):
        yield trace_id

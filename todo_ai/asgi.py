"""Event streams and MCP stay on the event loop; everything else is Django, in a pool of threads."""

import asyncio
import re
from importlib import import_module
from typing import Any

import orjson
from a2wsgi import WSGIMiddleware
from asgiref.typing import ASGIReceiveCallable, ASGIReceiveEvent, ASGISendCallable, HTTPScope
from django.core.wsgi import get_wsgi_application

from reminders.core import limits
from todo_ai.web.streams import Streams, respond

THREADS = 12
# Requests that may wait on a model have their own threads, to hold up no page.
WAITING_THREADS = 100
WAITING_PATHS = re.compile(r"(/api/v1)?/(chat|suggestions)/")

streams = Streams()
wsgi: Any = get_wsgi_application()
quick: Any = WSGIMiddleware(wsgi, workers=THREADS)
waiting: Any = WSGIMiddleware(wsgi, workers=WAITING_THREADS)
_mcp: Any = None


async def application(
    scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable
) -> None:
    if scope["path"] == "/events" and scope["method"] == "GET":
        await streams.serve(scope, receive, send)
        return
    if scope["path"] in ("/mcp", "/mcp/"):
        await (await _mcp_door()).serve(scope, receive, send)
        return
    try:
        body = await _whole_body(scope, receive)
    except ConnectionError:
        return
    if body is None:
        message = f"A request may be at most {limits.BODY_BYTES} bytes."
        await respond(send, 413, orjson.dumps({"errors": {"body": [message]}}))
        return

    async def replay() -> ASGIReceiveEvent:
        return {"type": "http.request", "body": body, "more_body": False}

    headers = [header for header in scope["headers"] if header[0] != b"content-length"]
    headers.append((b"content-length", b"%d" % len(body)))
    django = waiting if WAITING_PATHS.match(scope["path"]) else quick
    await django({**scope, "headers": headers}, replay, send)


async def _mcp_door() -> Any:
    """Made on first use. Importing the SDK takes a second, which the loop must not wait for."""
    global _mcp
    if _mcp is None:
        module = await asyncio.to_thread(import_module, "todo_ai.mcp_door")
        _mcp = _mcp or module.McpDoor()
    return _mcp


async def _whole_body(scope: HTTPScope, receive: ASGIReceiveCallable) -> bytes | None:
    """None if too large. Read here, a slow sender holds no thread and a chunked one works."""
    headers = dict(scope["headers"])
    waits_for_our_word = b"expect" in headers
    if waits_for_our_word and int(headers.get(b"content-length", 0)) > limits.BODY_BYTES:
        return None
    body = bytearray()
    while True:
        message = await receive()
        if message["type"] != "http.request":
            raise ConnectionError
        body += message["body"]
        if len(body) > limits.BODY_BYTES:
            return None
        if not message["more_body"]:
            return bytes(body)

"""Event streams and MCP stay on the event loop; everything else is Django, in a pool of threads."""

import asyncio
import re
import threading
from collections.abc import Iterator
from contextlib import closing, suppress
from importlib import import_module
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from a2wsgi import WSGIMiddleware
from asgiref.typing import ASGIReceiveCallable, ASGIReceiveEvent, ASGISendCallable, HTTPScope
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.utils import timezone

from reminders.core import limits
from reminders.exchange.limits import FILE_BYTES, MEGABYTE
from reminders.models import ApiToken
from reminders.services import tokens
from todo_ai.plain_asgi import refuse, signed_in_user
from todo_ai.web.streams import Streams

THREADS = 12
# Requests that may wait on a model or on a slow reader have their own threads, to hold up no page.
WAITING_THREADS = 100
WAITING_PATHS = re.compile(
    r"(/api/v1)?/(chat|suggestions|calendar|exports)/|/settings/export/(json|ics|csv)/"
)
# An import holds its whole file in memory, so only a few run at once and the rest wait on disk.
UPLOADING_THREADS = 2
UPLOAD_PATHS = ("/api/v1/imports/", "/settings/import/")
UPLOAD_BYTES = FILE_BYTES + limits.BODY_BYTES

# Of the waiting threads, only so many keep their database connection between requests.
WAITING_CONNECTIONS = 4

streams = Streams()
wsgi: Any = get_wsgi_application()
_places_for_connections = threading.Semaphore(WAITING_CONNECTIONS)
_thread = threading.local()


def _sparing_connections(environ: Any, start_response: Any) -> Iterator[bytes]:
    if not hasattr(_thread, "keeps_connection"):
        _thread.keeps_connection = _places_for_connections.acquire(blocking=False)
    try:
        with closing(wsgi(environ, start_response)) as response:
            yield from response
    finally:
        if not _thread.keeps_connection:
            connection.close()


quick: Any = WSGIMiddleware(wsgi, workers=THREADS)
waiting: Any = WSGIMiddleware(_sparing_connections, workers=WAITING_THREADS)
uploading: Any = WSGIMiddleware(wsgi, workers=UPLOADING_THREADS)
_mcp: Any = None


async def _serve_events(
    scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable
) -> None:
    await (streams.serve if scope["method"] == "GET" else _serve_django)(scope, receive, send)


async def _serve_mcp(
    scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable
) -> None:
    await (await _mcp_door()).serve(scope, receive, send)


ON_THE_LOOP = {"/events": _serve_events, "/mcp": _serve_mcp, "/mcp/": _serve_mcp}


async def application(
    scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable
) -> None:
    await ON_THE_LOOP.get(scope["path"], _serve_django)(scope, receive, send)


async def _serve_django(
    scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable
) -> None:
    is_upload = scope["method"] == "POST" and scope["path"] in UPLOAD_PATHS
    django = uploading if is_upload else waiting if WAITING_PATHS.match(scope["path"]) else quick
    most = limits.BODY_BYTES
    if is_upload and await asyncio.to_thread(_may_upload, scope):
        most = UPLOAD_BYTES
    with SpooledTemporaryFile(limits.BODY_BYTES) as body, suppress(ConnectionError):
        if await _take_body(scope, receive, body, most):
            await _replay(django, scope, body, send)
        elif is_upload and most != UPLOAD_BYTES:
            await refuse(send, 401, {"authorization": ["Sign in, or send a token that may write."]})
        elif is_upload:
            await refuse(
                send, 413, {"file": [f"A file may be at most {FILE_BYTES // MEGABYTE} MB."]}
            )
        else:
            await refuse(send, 413, {"body": [f"A request may be at most {most} bytes."]})


async def _mcp_door() -> Any:
    """Made on first use. Importing the SDK takes a second, which the loop must not wait for."""
    global _mcp
    if _mcp is None:
        module = await asyncio.to_thread(import_module, "todo_ai.mcp_door")
        _mcp = _mcp or module.McpDoor()
    return _mcp


def _may_upload(scope: HTTPScope) -> bool:
    """Asked before the body is read, so that a stranger cannot make us hold a large one."""
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    secret = tokens.from_header(headers.get(b"authorization", ""))
    if secret is None:
        return signed_in_user(headers.get(b"cookie", "")) is not None
    with closing(connection):
        token = tokens.recognise(secret, timezone.now())
    return token is not None and token.scope == ApiToken.Scope.FULL


async def _take_body(
    scope: HTTPScope, receive: ASGIReceiveCallable, body: IO[bytes], most: int
) -> bool:
    """False if too large. Read here, a slow sender holds no thread and a chunked one works."""
    headers = dict(scope["headers"])
    waits_for_our_word = b"expect" in headers
    if waits_for_our_word and int(headers.get(b"content-length", 0)) > most:
        return False
    while True:
        message = await receive()
        if message["type"] != "http.request":
            raise ConnectionError
        if body.tell() + len(message["body"]) > most:
            return False
        body.write(message["body"])
        if not message["more_body"]:
            return True


async def _replay(django: Any, scope: HTTPScope, body: IO[bytes], send: ASGISendCallable) -> None:
    length = body.tell()
    body.seek(0)

    async def receive() -> ASGIReceiveEvent:
        piece = body.read(limits.BODY_BYTES)
        return {"type": "http.request", "body": piece, "more_body": body.tell() < length}

    headers = [header for header in scope["headers"] if header[0] != b"content-length"]
    headers.append((b"content-length", b"%d" % length))
    await django({**scope, "headers": headers}, receive, send)

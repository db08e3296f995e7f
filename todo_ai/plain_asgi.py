"""What the handlers that stay on the event loop have in place of Django's."""

from collections.abc import Iterable, Mapping
from contextlib import closing
from importlib import import_module

import orjson
from asgiref.typing import ASGISendCallable
from django.conf import settings
from django.contrib.auth import get_user
from django.db import connection
from django.http import HttpRequest, parse_cookie

from reminders.errors import ThrottledError
from reminders.models import User

Headers = Iterable[tuple[bytes, bytes]]


def signed_in_user(cookies: str) -> User | None:
    """Call it in a thread."""
    key = parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME)
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    with closing(connection):
        user = get_user(request)
    return user if isinstance(user, User) else None


async def refuse(
    send: ASGISendCallable, status: int, errors: Mapping[str, list[str]], more: Headers = ()
) -> None:
    challenge = [(b"www-authenticate", b"Bearer")] if status == 401 else []
    await start(send, status, b"application/json", [*challenge, *more])
    await write_body(send, orjson.dumps({"errors": errors}), more=False)


async def slow_down(send: ASGISendCallable, refusal: ThrottledError) -> None:
    await refuse(send, 429, refusal.errors, [(b"retry-after", str(refusal.retry_after).encode())])


async def start(
    send: ASGISendCallable, status: int, content_type: bytes, more: Headers = ()
) -> None:
    headers = [
        (b"content-type", content_type),
        (b"cache-control", b"no-store"),
        (b"x-accel-buffering", b"no"),
        *more,
    ]
    await send(
        {"type": "http.response.start", "status": status, "headers": headers, "trailers": False}
    )


async def write_body(send: ASGISendCallable, body: bytes, *, more: bool = True) -> None:
    await send({"type": "http.response.body", "body": body, "more_body": more})

"""`/mcp`: checks the bearer token, then hands the request to the SDK."""

import asyncio
from typing import Any

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable, HTTPScope
from django.conf import settings
from django.utils import timezone
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings

from reminders import tracing
from reminders.core import limits
from reminders.errors import ThrottledError
from reminders.models import ApiToken
from reminders.services import allowances, tokens
from todo_ai.plain_asgi import refuse, slow_down
from tools.mcp_server import Caller, in_thread, make_server

CALLER = "todo_ai.caller"


class McpDoor:
    """Stateless, so that any web process can answer any request."""

    def __init__(self) -> None:
        self._manager = StreamableHTTPSessionManager(
            make_server(lambda request: request.request.scope[CALLER]),  # type: ignore[union-attr]
            stateless=True,
            json_response=True,
            # A page elsewhere is refused by its Origin, and has no token whatever the Host.
            security_settings=TransportSecuritySettings(
                validate_host=False, allowed_origins=[settings.BASE_URL]
            ),
            max_request_body_size=limits.BODY_BYTES,
        )
        self._ready = asyncio.Event()
        self._running = asyncio.create_task(self._run())

    async def serve(
        self, scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        secret = tokens.from_header(headers.get(b"authorization", ""))
        token = (
            await in_thread(lambda: tokens.recognise(secret, timezone.now())) if secret else None
        )
        if token is None:
            await refuse(send, 401, {"authorization": ["Send Authorization: Bearer TOKEN."]})
            return
        try:
            allowances.admit_request(token.user, "program")
        except ThrottledError as refusal:
            await slow_down(send, refusal)
            return
        if scope["method"] != "POST":
            errors = {"request": ["This endpoint takes POST."]}
            await refuse(send, 405, errors, [(b"allow", b"POST")])
            return
        caller = Caller(
            lambda: token.user,
            read_only=token.scope == ApiToken.Scope.READ,
            may_approve=token.scope == ApiToken.Scope.FULL,
        )
        await self._ready.wait()
        handle: Any = self._manager.handle_request
        with tracing.traced(headers.get(b"traceparent", "")):
            await handle({**scope, CALLER: caller}, receive, send)

    async def _run(self) -> None:
        async with self._manager.run():
            self._ready.set()
            await asyncio.Future()

"""The one client for all outbound HTTP to addresses that people choose."""

import contextlib
import errno
import os
import socket
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import TYPE_CHECKING, Self

import aiohttp
import orjson
from django.conf import settings
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from reminders.core.addresses import Network, may_reach
from reminders.destinations.contract import SendError
from reminders.destinations.urls import NOT_PUBLIC

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

TIMEOUT_SECONDS = 15
MOST_REPLY_BYTES = 64 * 1024
REFUSED = "not a public address"
MEANINGS = {
    401: _("the token or password was refused"),
    403: _("the token or password was refused"),
    404: _("nothing is at that address"),
}


class GuardedClient:
    """Public addresses only, no redirects, no cookies, and bounded time and reply size."""

    def __init__(
        self, allowed: Sequence[Network] | None = None, seconds: float | None = None
    ) -> None:
        """`allowed` replaces the operator's networks, for an origin that they listed themselves."""
        self._allowed = allowed
        self._seconds = seconds or TIMEOUT_SECONDS

    async def __aenter__(self) -> Self:
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, socket_factory=self._guarded_socket),
            timeout=aiohttp.ClientTimeout(total=self._seconds),
            cookie_jar=aiohttp.DummyCookieJar(),
            auto_decompress=False,
            headers={"user-agent": "Todo-AI", "accept-encoding": "identity"},
        )
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self._session.close()

    async def post(self, url: str, body: bytes, headers: Mapping[str, str]) -> bytes:
        """The start of a 2xx reply. Anything else is a `SendError`."""
        try:
            async with self._session.post(
                url, data=body, headers=headers, allow_redirects=False
            ) as response:
                if not 200 <= response.status < 300:
                    raise _refusal(response)
                return await _start_of_reply(response)
        except TimeoutError:
            raise SendError(
                format_lazy(_("No answer within {:g} seconds"), self._seconds)
            ) from None
        except aiohttp.ClientError as error:
            unsent = isinstance(error, aiohttp.ClientConnectorError)
            raise SendError(_reason(error), no_effect=unsent) from None

    async def post_json(self, url: str, content: object, headers: Mapping[str, str]) -> None:
        """To a service's API, whose 200 may still hold an error, or be a proxy's sign-in page."""
        headers = {"content-type": "application/json", **headers}
        reply = await self.post(url, orjson.dumps(content), headers)
        if reply.lstrip().startswith(b"<"):
            raise SendError(_("A web page answered, not the service. Check the address"))
        with contextlib.suppress(orjson.JSONDecodeError):
            answer = orjson.loads(reply)
            code = answer.get("code") or answer.get("errorCode") if isinstance(answer, dict) else 0
            if isinstance(code, int) and code not in (0, 200):
                raise SendError(format_lazy(_("The service answered with error {}"), code))

    def _guarded_socket(self, address_info: aiohttp.AddrInfoType) -> socket.socket:
        """Sees the address that is really connected to: after DNS, and for IP literals too."""
        family, kind, protocol, _, address = address_info
        if not may_reach(str(address[0]), self._allowed or settings.ALLOWED_NETWORKS):
            raise OSError(errno.EACCES, REFUSED)
        return socket.socket(family, kind, protocol)


async def _start_of_reply(response: aiohttp.ClientResponse) -> bytes:
    reply = b""
    while len(reply) < MOST_REPLY_BYTES and not response.content.at_eof():
        reply += await response.content.read(MOST_REPLY_BYTES - len(reply))
    return reply


def _refusal(response: aiohttp.ClientResponse) -> SendError:
    status = response.status
    if 300 <= status < 400:
        reason = format_lazy(_("HTTP {}: redirects are not followed"), status)
        return SendError(reason, no_effect=True)
    seconds = response.headers.get("retry-after", "")
    wait = timedelta(seconds=int(seconds[:9])) if seconds.isdecimal() else None
    meaning = MEANINGS.get(status)
    return SendError(
        format_lazy("HTTP {}: {}", status, meaning) if meaning else f"HTTP {status}",
        gone=status == 410,
        wait=wait,
        no_effect=status < 500,
        status=status,
    )


def _reason(error: aiohttp.ClientError) -> "StrOrPromise":
    """In our own words, because aiohttp's may quote the URL, which can hold a secret."""
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return _("The receiver's TLS certificate is not trusted")
    if isinstance(error, aiohttp.ClientSSLError):
        return _("The TLS handshake failed")
    if isinstance(error, aiohttp.ClientConnectorDNSError):
        return format_lazy(_("The name {} was not found"), error.host)
    if not isinstance(error, aiohttp.ClientConnectorError):
        broke_off = _("The receiver broke off or did not answer in HTTP ({})")
        return format_lazy(broke_off, type(error).__name__)
    if REFUSED in str(error.os_error):
        return format_lazy(NOT_PUBLIC, host=error.host, setting="TODO_AI_ALLOWED_NETWORKS")
    cause = os.strerror(error.errno) if error.errno else _("no address answered")
    return format_lazy(_("Could not connect to {}: {}"), error.host, cause)

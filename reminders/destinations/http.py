"""The one client for all outbound HTTP to addresses that people choose."""

import errno
import os
import socket
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Self

import aiohttp
from django.conf import settings

from reminders.core.addresses import Network, may_reach
from reminders.destinations.contract import SendError

TIMEOUT_SECONDS = 15
MOST_REPLY_BYTES = 64 * 1024


class RefusedAddressError(OSError):
    pass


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
            raise SendError(f"No answer within {self._seconds:g} seconds") from None
        except aiohttp.ClientError as error:
            unsent = isinstance(error, aiohttp.ClientConnectorError)
            raise SendError(_reason(error), no_effect=unsent) from None

    def _guarded_socket(self, address_info: aiohttp.AddrInfoType) -> socket.socket:
        """Sees the address that is really connected to: after DNS, and for IP literals too."""
        family, kind, protocol, _, address = address_info
        if not may_reach(str(address[0]), self._allowed or settings.ALLOWED_NETWORKS):
            reason = "not a public address; an admin can allow it in TODO_AI_ALLOWED_NETWORKS"
            raise RefusedAddressError(errno.EACCES, reason)
        return socket.socket(family, kind, protocol)


async def _start_of_reply(response: aiohttp.ClientResponse) -> bytes:
    reply = b""
    while len(reply) < MOST_REPLY_BYTES and not response.content.at_eof():
        reply += await response.content.read(MOST_REPLY_BYTES - len(reply))
    return reply


def _refusal(response: aiohttp.ClientResponse) -> SendError:
    if 300 <= response.status < 400:
        return SendError(f"HTTP {response.status}: redirects are not followed", no_effect=True)
    seconds = response.headers.get("retry-after", "")
    wait = timedelta(seconds=int(seconds[:9])) if seconds.isdecimal() else None
    return SendError(
        f"HTTP {response.status}",
        gone=response.status == 410,
        wait=wait,
        no_effect=response.status < 500,
    )


def _reason(error: aiohttp.ClientError) -> str:
    """In our own words, because aiohttp's may quote the URL, which can hold a secret."""
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return "The receiver's TLS certificate is not trusted"
    if isinstance(error, aiohttp.ClientSSLError):
        return "The TLS handshake failed"
    if isinstance(error, aiohttp.ClientConnectorDNSError):
        return f"The name {error.host} was not found"
    if isinstance(error, aiohttp.ClientConnectorError):
        cause = error.strerror if error.errno in (None, errno.EACCES) else os.strerror(error.errno)
        return f"Could not connect to {error.host}: {cause or 'no address answered'}"
    return f"The receiver broke off or did not answer in HTTP ({type(error).__name__})"

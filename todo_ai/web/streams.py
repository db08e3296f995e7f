"""Tells open pages that something changed. An idle page holds no thread and no connection."""

import asyncio
import contextlib
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

import orjson
import structlog
from asgiref.typing import ASGIReceiveCallable, ASGISendCallable, HTTPScope
from django.conf import settings

from reminders import events
from reminders.errors import ThrottledError
from reminders.models import User
from reminders.services import allowances
from todo_ai.plain_asgi import refuse, signed_in_user, slow_down, start, write_body

KEEP_ALIVE_SECONDS = 25
# The browser then connects again, which checks its sign-in again.
LIFETIME_SECONDS = 15 * 60
# However fast things change, a page is told this often at most.
LEAST_GAP_SECONDS = 0.2
REDIS_RETRY_SECONDS = 2
MOST_OPEN_PAGES = 2000

log = structlog.get_logger()


class Streams:
    def __init__(self) -> None:
        self._pages: dict[int, set[asyncio.Event]] = defaultdict(set)
        self._loop: asyncio.AbstractEventLoop | None = None
        self._relay: asyncio.Task[None] | None = None
        self._closed = False

    async def serve(
        self, scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        cookies = dict(scope["headers"]).get(b"cookie", b"").decode("latin-1")
        user = await asyncio.to_thread(signed_in_user, cookies)
        if user is None:
            await refuse(send, 401, {"authorization": ["Sign in."]})
            return
        try:
            self._admit(user)
        except ThrottledError as refusal:
            await slow_down(send, refusal)
            return
        user_id = user.id
        self._start_listening()
        changed = asyncio.Event()
        self._pages[user_id].add(changed)
        tasks = [
            asyncio.create_task(self._write(changed, send)),
            asyncio.create_task(_until_disconnected(receive)),
        ]
        try:
            await asyncio.wait(tasks, timeout=LIFETIME_SECONDS, return_when="FIRST_COMPLETED")
        finally:
            for task in tasks:
                task.cancel()
            self._pages[user_id].discard(changed)
            if not self._pages[user_id]:
                del self._pages[user_id]
        await write_body(send, b"", more=False)

    def close(self) -> None:
        self._closed = True
        self._tell_from_any_thread(list(self._pages))

    def _admit(self, user: User) -> None:
        allowances.admit_request(user, "browser")
        if len(self._pages.get(user.id, ())) >= MOST_OPEN_PAGES:
            raise ThrottledError("request", "Too many pages are open.", KEEP_ALIVE_SECONDS)

    async def _write(self, changed: asyncio.Event, send: ASGISendCallable) -> None:
        await start(send, 200, b"text/event-stream")
        # Whatever happened while the page was not connected, it should fetch now.
        await write_body(send, b"retry: 1000\ndata: changed\n\n")
        while not self._closed:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(KEEP_ALIVE_SECONDS):
                    await changed.wait()
            message = b"data: changed\n\n" if changed.is_set() else b": alive\n\n"
            changed.clear()
            await write_body(send, message)
            await asyncio.sleep(LEAST_GAP_SECONDS)

    def _start_listening(self) -> None:
        if self._loop is None:
            self._loop = asyncio.get_running_loop()
            events.local_listeners.append(self._tell_from_any_thread)
            if settings.REDIS_URL:
                self._relay = asyncio.create_task(self._relay_from_redis(settings.REDIS_URL))

    def _tell_from_any_thread(self, user_ids: Collection[int]) -> None:
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._tell, user_ids)

    def _tell(self, user_ids: Iterable[int]) -> None:
        for user_id in user_ids:
            for changed in self._pages.get(user_id, ()):
                changed.set()

    async def _relay_from_redis(self, url: str) -> None:
        """While Redis is away every page is told regularly, so reminders still show."""
        from redis import RedisError
        from redis.asyncio import Redis

        while True:
            client = Redis.from_url(url, socket_connect_timeout=REDIS_RETRY_SECONDS, retry=None)
            try:
                async with client, client.pubsub() as channel:
                    await channel.subscribe(events.REDIS_CHANNEL)
                    while True:
                        message = await _next_message(channel)
                        if message["type"] == "message":
                            self._tell(orjson.loads(message["data"]))
                        elif message["type"] == "subscribe":
                            self._tell(self._pages)
            except (RedisError, OSError) as error:
                log.warning("live updates are polling", error=repr(error))
            self._tell(self._pages)
            await asyncio.sleep(REDIS_RETRY_SECONDS)


async def _next_message(channel: Any) -> Any:
    """Pings when it is quiet, since a Redis that hangs closes no connection."""
    if message := await channel.get_message(timeout=REDIS_RETRY_SECONDS):
        return message
    await channel.ping()
    if message := await channel.get_message(timeout=REDIS_RETRY_SECONDS):
        return message
    raise TimeoutError


async def _until_disconnected(receive: ASGIReceiveCallable) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass

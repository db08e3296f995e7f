"""A webhook receiver that keeps its own books, and misbehaves for some people when told to."""

import asyncio
import socket
import threading
import time
from typing import NamedTuple

from aiohttp import web

MOODS = ("calm", "hanging", "failing", "throttling")


class Entry(NamedTuple):
    message_id: str
    # Each is (id, due).
    todos: tuple
    at: float
    accepted: bool


class Books:
    """A person's address ends in their mood, which shows only while `troubled` is set."""

    def __init__(self):
        self.entries, self.troubled = [], False
        listener = socket.create_server(("127.0.0.1", 0), backlog=4096)
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self._loop = asyncio.new_event_loop()
        self._runner = self._loop.run_until_complete(self._listen(listener))
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def close(self):
        self.troubled = False
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _listen(self, listener):
        runner = web.ServerRunner(web.Server(self._take), shutdown_timeout=1)
        await runner.setup()
        await web.SockSite(runner, listener).start()
        return runner

    async def _take(self, request):
        try:
            body = await request.json()
        except ConnectionError:
            return web.Response(status=400)  # Its sender was killed half way.
        mood = request.path[1:] if self.troubled else "calm"
        todos = tuple((todo["id"], todo["due"]) for todo in body["todos"])
        self.entries.append(
            Entry(request.headers["webhook-id"], todos, time.time(), mood == "calm")
        )
        while mood == "hanging" and self.troubled:
            await asyncio.sleep(0.1)
        if mood == "throttling":
            return web.Response(status=429, headers={"Retry-After": "2"})
        return web.Response(status=204 if mood == "calm" else 503)

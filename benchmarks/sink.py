"""An HTTP and SMTP receiver light enough not to be what is measured, in a process of its own.

It answers /slow after 100 ms, never answers /hang, and answers anything else at once.
It takes mail at once, unless the address starts with "slow": that takes a second.
"""

import asyncio
import multiprocessing
import resource
import socket
import time
from collections.abc import Callable
from datetime import datetime
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.sharedctypes import Synchronized
from typing import NamedTuple

import httptools
import orjson

ANSWER = b"HTTP/1.1 204 No Content\r\n\r\n"
SLOW_SECONDS = 0.1


class Arrival(NamedTuple):
    path: str
    id: str
    delay: float


class Sink:
    def __init__(self) -> None:
        listener = socket.create_server(("127.0.0.1", 0), backlog=4096)
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        mail_listener = socket.create_server(("127.0.0.1", 0))
        self.mail_url = f"smtp://127.0.0.1:{mail_listener.getsockname()[1]}"
        spawn = multiprocessing.get_context("spawn")
        self._count = spawn.Value("i", 0, lock=False)
        self._pipe, theirs = spawn.Pipe()
        self._process = spawn.Process(
            target=_serve, args=[listener, mail_listener, self._count, theirs]
        )
        self._process.start()

    def received(self, count: int, seconds: float = 180) -> list[tuple[str, bytes, float]]:
        """Waits for that many messages, and gives the path or recipient, body and time of each."""
        deadline = time.monotonic() + seconds
        while self._count.value < count and time.monotonic() < deadline:
            time.sleep(0.05)
        self._pipe.send("hand over")
        return self._pipe.recv()

    def collect(self, count: int) -> list[Arrival]:
        """How long after its due time each webhook came."""
        arrivals: dict[str, Arrival] = {}
        for path, raw, at in self.received(count):
            body = orjson.loads(raw)
            due = datetime.fromisoformat(body["todos"][0]["due"]).timestamp()
            arrivals.setdefault(body["id"], Arrival(path, body["id"], at - due))
        if len(arrivals) != count:
            raise RuntimeError(f"{len(arrivals)} different messages came, not {count}.")
        return list(arrivals.values())

    def close(self) -> None:
        self._process.kill()
        self._process.join()


def _serve(
    listener: socket.socket, mail_listener: socket.socket, count: Synchronized, pipe: Connection
) -> None:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    loop = asyncio.new_event_loop()
    received: list[tuple[str, bytes, float]] = []
    hanging: list[asyncio.Transport] = []

    def keep(place: str, body: bytes) -> None:
        received.append((place, body, time.time()))
        count.value += 1

    class Http(asyncio.Protocol):
        def connection_made(self, transport: asyncio.Transport) -> None:
            self.transport = transport
            self.data_received = httptools.HttpRequestParser(self).feed_data

        def on_url(self, url: bytes) -> None:
            self.path, self.body = url.decode(), b""

        def on_body(self, body: bytes) -> None:
            self.body += body

        def on_message_complete(self) -> None:
            keep(self.path, self.body)
            if self.path == "/slow":
                loop.call_later(SLOW_SECONDS, self.transport.write, ANSWER)
            elif self.path == "/hang":
                hanging.append(self.transport)
            else:
                self.transport.write(ANSWER)

    def hand_over() -> None:
        pipe.recv()
        count.value = 0
        pipe.send(received)
        received.clear()
        while hanging:
            hanging.pop().write(ANSWER)

    loop.add_reader(pipe, hand_over)
    loop.run_until_complete(loop.create_server(Http, sock=listener, backlog=4096))
    loop.run_until_complete(asyncio.start_server(partial(_take_mail, keep), sock=mail_listener))
    loop.run_forever()


async def _take_mail(
    keep: Callable[[str, bytes], None], reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> None:
    writer.write(b"220 sink\r\n")
    while line := await reader.readline():
        command = line[:4].upper()
        if command == b"RCPT":
            recipient = line.decode().partition("<")[2].partition(">")[0]
        elif command == b"DATA":
            writer.write(b"354 Go on\r\n")
            body = await reader.readuntil(b"\r\n.\r\n")
            if recipient.startswith("slow"):
                await asyncio.sleep(1)
            else:
                keep(recipient, body)
        writer.write(b"221 Bye\r\n" if command == b"QUIT" else b"250 OK\r\n")
    writer.close()

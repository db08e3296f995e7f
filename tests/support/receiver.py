"""A webhook receiver on loopback that keeps what it was sent."""

import contextlib
import json
import threading
from dataclasses import dataclass
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.servers import eventually


@dataclass
class Received:
    path: str
    headers: dict
    raw: bytes
    at: datetime

    @property
    def body(self):
        return json.loads(self.raw)


class Receiver:
    """Answers with `status`, `headers` and `reply`. The paths /hang and /endless misbehave."""

    def __init__(self):
        self.requests = []
        self.status = 200
        self.headers = {}
        self.reply = b""
        self.released = threading.Event()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.receiver = self
        self.port = self._server.server_address[1]
        self.url = f"http://127.0.0.1:{self.port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def wait_for(self, count, seconds=15):
        eventually(lambda: len(self.requests) >= count, seconds)
        return self.requests

    def close(self):
        self.released.set()
        self._server.shutdown()
        self._server.server_close()


class _Server(ThreadingHTTPServer):
    request_queue_size = 1024


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        receiver = self.server.receiver
        status, headers, reply = receiver.status, receiver.headers, receiver.reply
        raw = self.rfile.read(int(self.headers.get("content-length", 0)))
        receiver.requests.append(Received(self.path, dict(self.headers), raw, datetime.now(UTC)))
        if self.path == "/hang":
            receiver.released.wait()
        with contextlib.suppress(OSError):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(reply)
            while self.path == "/endless" and not receiver.released.is_set():
                self.wfile.write(b"x" * 65536)

    def do_GET(self):
        self.do_POST()

    def log_message(self, *arguments):
        pass

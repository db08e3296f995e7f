"""What a thousand open pages cost the server, and how soon they all hear of a change."""

import resource
import socket
import time
from contextlib import ExitStack

import psutil

from benchmarks.population import populate
from benchmarks.stage import Stage, report
from benchmarks.visitor import Visitor
from tests.support.installation import Installation

PAGES, MOST_MEGABYTES = 1000, 30
CHANGED = b"data: changed"


def run(stage: Stage) -> None:
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(4 * PAGES, hard), hard))
    print(f"\n{PAGES:,} open pages on serve with SQLite")
    with stage.alone() as alone:
        _measure(alone, "serve", stage)
    print(f"\n{PAGES:,} open pages on web with PostgreSQL and Redis")
    populate(0, 0)
    with stage.ours():
        _measure(stage.cluster, "web", stage)


def open_page(visitor: Visitor) -> socket.socket:
    page = socket.create_connection(("127.0.0.1", visitor.installation.port), timeout=10)
    cookie = f"sessionid={visitor.browser.cookies['sessionid']}"
    page.sendall(f"GET /events HTTP/1.1\r\nHost: localhost\r\nCookie: {cookie}\r\n\r\n".encode())
    _hear_of_change(page)
    return page


def _measure(installation: Installation, role: str, stage: Stage) -> None:
    server = psutil.Process(installation.start(role).popen.pid)
    visitor = Visitor(installation)

    def costs() -> tuple[float, int, int]:
        time.sleep(1)
        files = [each for each in server.open_files() if each.path.endswith(".sqlite3-wal")]
        sockets = [e for e in server.net_connections() if e.raddr[1:] == (stage.postgres.port,)]
        return server.memory_info().rss / 1e6, len(files + sockets), server.num_threads()

    visitor.rest("POST", "todos/", title="Warm up")
    open_page(visitor).close()
    before = costs()
    with ExitStack() as stack:
        pages = [stack.enter_context(open_page(visitor)) for _ in range(PAGES)]
        megabytes, connections, threads = (b - a for a, b in zip(before, costs(), strict=True))
        began = time.perf_counter()
        visitor.rest("POST", "todos/", title="Tell them all")
        for page in pages:
            _hear_of_change(page)
        took = time.perf_counter() - began
    met = megabytes < MOST_MEGABYTES
    report("more memory", f"{megabytes:.1f} MB", f"{MOST_MEGABYTES} MB", met=met)
    report("more database connections", f"{connections}, to {before[1]}", "0", met=connections <= 0)
    report("more threads", str(threads))
    report("from a write until all have heard", f"{took * 1000:.0f} ms")


def _hear_of_change(page: socket.socket) -> None:
    heard = b""
    while CHANGED not in heard:
        if not (piece := page.recv(4096)):
            raise ConnectionError(heard)
        heard += piece

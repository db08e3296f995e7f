"""Listing over REST, against a stock DRF ModelViewSet that gives the same to-dos as JSON."""

import http.client
import json
import sys
import time
from contextlib import ExitStack, closing
from statistics import median

from benchmarks.doors import open_with
from benchmarks.stage import CHECKOUT, Stage, report
from benchmarks.visitor import Visitor

SIZE, ROUNDS, TARGET = 10_000, 200, 3
PATHS = ("/stock/todos/", "/api/v1/todos/")


def run(stage: Stage) -> None:
    for database in ("SQLite", "PostgreSQL"):
        print(f"\nListing among {SIZE:,} to-dos on {database}: a ModelViewSet, then ours")
        with ExitStack() as stack:
            visitor = open_with(stage, stack, database, SIZE)
            installation = visitor.installation
            installation.close()
            server = [sys.executable, "-m", "benchmarks.stock_api", str(installation.port)]
            installation.spawn(server, cwd=CHECKOUT)
            installation.wait_until_healthy()
            for limit in (50, 200):
                compare(visitor, limit)


def compare(visitor: Visitor, limit: int) -> None:
    headers = {"Authorization": visitor.program.headers["Authorization"]}
    with closing(http.client.HTTPConnection("127.0.0.1", visitor.installation.port)) as server:

        def fetch(path: str) -> tuple[float, bytes]:
            began = time.perf_counter()
            server.request("GET", f"{path}?limit={limit}", headers=headers)
            body = server.getresponse().read()
            return (time.perf_counter() - began) * 1000, body

        theirs, ours = (json.loads(fetch(path)[1])["results"] for path in PATHS)
        if theirs != ours or len(ours) != limit:
            raise RuntimeError("The two listings differ.")
        rounds = [[fetch(path)[0] for path in PATHS] for _ in range(ROUNDS)]
    stock, lean = map(median, zip(*rounds, strict=True))
    figure = f"{stock:.1f}, {lean:.1f} ms: {stock / lean:.2f}x"
    report(f"a page of {limit}", figure, f"{TARGET}x", met=stock >= TARGET * lean)

"""How fast an import is, how it grows, and what it does to other people's reminders."""

import json
import subprocess
import sys
import time
from contextlib import closing
from datetime import datetime, timedelta
from operator import itemgetter
from pathlib import Path

import requests

from benchmarks.import_files import FILES
from benchmarks.sink import Sink
from benchmarks.stage import CHECKOUT, Stage, report
from tests.support.client import ApiClient
from tests.support.installation import Installation, Process
from tests.support.servers import in_seconds

FEW, MANY = 10_000, 100_000
MOST_MEGABYTES = 500
PEOPLE = ("first", "mover", "other")


def run(stage: Stage) -> None:
    for database in ("SQLite", "PostgreSQL"):
        with stage.alone() as installation:
            _against_one_at_a_time(database, _on(database, stage, installation))
    for database, name in (
        ("SQLite", "todos.csv"),
        ("SQLite", "taskwarrior.json"),
        ("PostgreSQL", "todos.csv"),
    ):
        print(f"\nImporting {name} over REST into `serve` on {database}")
        with stage.alone() as small, stage.alone() as large:
            _at_scale(name, _on(database, stage, small), _on(database, stage, large))


def _on(database: str, stage: Stage, installation: Installation) -> Installation:
    if database == "PostgreSQL":
        installation.set(DATABASE_URL=stage.postgres.new_database())
    return installation


def _against_one_at_a_time(database: str, installation: Installation) -> None:
    printed = subprocess.check_output(
        [sys.executable, "-m", "benchmarks.import_calls"],
        env=installation.environment,
        cwd=CHECKOUT,
    )
    seconds = json.loads(printed)
    singly = seconds.pop("singly")
    print(f"\nImport on {database}, against {1 / singly:,.0f} to-dos a second saved one at a time")
    for name, each in seconds.items():
        report(name, f"{1 / each:,.0f}/s, {singly / each:.1f}x", "20x", met=singly / each >= 20)


def _at_scale(name: str, small: Installation, large: Installation) -> None:
    few_seconds, _delays, _megabytes = _while_reminding(small, name, FEW)
    many_seconds, delays, megabytes = _while_reminding(large, name, MANY)
    growth, worst = many_seconds / few_seconds, max(delays)
    report(f"{FEW:,} to-dos", f"{few_seconds:.1f} s")
    report(f"{MANY:,} to-dos", f"{many_seconds:.1f} s, {growth:.1f}x", "12x", met=growth <= 12)
    fits = megabytes < MOST_MEGABYTES
    report("the server's memory at its peak", f"{megabytes} MB", f"{MOST_MEGABYTES} MB", met=fits)
    latest = f"the latest of {len(delays)} reminders meanwhile"
    report(latest, f"{worst * 1000:.0f} ms", "1 s", met=worst <= 1)


def _while_reminding(
    installation: Installation, name: str, count: int
) -> tuple[float, list[float], int]:
    """The seconds that it took, how late each of another's reminders was, and the peak memory."""
    data, server = FILES[name](count), installation.start("serve")
    installation.run("adduser", *PEOPLE)
    tokens = installation.run("token", *PEOPLE).split()
    first, mover, other = (ApiClient(installation.http, token) for token in tokens)
    _upload(installation, first, name, FILES[name](10))  # Loads the code.
    with closing(Sink()) as sink, closing(installation):
        other.webhook(sink.url)
        reminding = _remind_every_second(other)
        started = time.perf_counter()
        answer = _upload(installation, mover, name, data)
        seconds = time.perf_counter() - started
        assert answer["created"] == count
        last = in_seconds(2)
        unneeded = [todo for todo in reminding if datetime.fromisoformat(todo["due"]) > last]
        for todo in sorted(unneeded, key=itemgetter("due")):
            other.trash(todo)
        arrivals = sink.collect(len(reminding) - len(unneeded))
        return seconds, [each.delay for each in arrivals], _peak_megabytes(server)


def _remind_every_second(person: ApiClient, seconds: int = 120) -> list[dict]:
    start = in_seconds(2)
    dues = [start + timedelta(seconds=second) for second in range(seconds)]
    person.post("todos/batch/", todos=[{"title": "Call", "due": due.isoformat()} for due in dues])
    todos = person.get("todos/?limit=200")["results"]
    time.sleep(max(0, start.timestamp() - time.time()))
    return todos


def _upload(installation: Installation, person: ApiClient, name: str, data: bytes) -> dict:
    response = requests.post(
        f"{installation.url}/api/v1/imports/",
        files={"file": (name, data)},
        headers={"Authorization": f"Bearer {person.token}"},
        timeout=600,
    )
    response.raise_for_status()
    return response.json()


def _peak_megabytes(server: Process) -> int:
    status = Path(f"/proc/{server.popen.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) // 1024

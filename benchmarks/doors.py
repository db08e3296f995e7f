"""Each feature at each door of a real `serve`, with 100, 10,000 and 100,000 to-dos."""

import time
from collections.abc import Sequence
from contextlib import ExitStack
from statistics import median

import psycopg

from benchmarks.features import DOORS, features, fresh_todo
from benchmarks.stage import Stage, report
from benchmarks.visitor import Visitor

SIZES = (100, 10_000, 100_000)
SEED = 1
ROUNDS, SHELL_ROUNDS = 11, 3
# For ten times the data.
MOST_GROWTH, MOST_SEARCH_GROWTH = 1.5, 10
WRITES = ("add", "edit", "move", "snooze", "complete", "delete", "undo", "import 20")


def run(stage: Stage) -> None:
    for database in ("SQLite", "PostgreSQL"):
        with ExitStack() as stack:
            visitors = [open_with(stage, stack, database, size) for size in SIZES]
            print(f"\nDoors on {database}: ms with {', '.join(f'{size:,}' for size in SIZES)}")
            _compare(visitors)


def open_with(stage: Stage, stack: ExitStack, database: str, size: int) -> Visitor:
    installation = stack.enter_context(stage.alone())
    installation.set(REQUESTS_A_MINUTE=1_000_000)
    if database == "PostgreSQL":
        installation.set(DATABASE_URL=stage.postgres.new_database())
    installation.start("serve")
    visitor = Visitor(installation)
    visitor.fill(size, SEED)
    if url := installation.environment.get("TODO_AI_DATABASE_URL", ""):
        _do_as_autovacuum_would(url)
    return visitor


def _compare(visitors: Sequence[Visitor]) -> None:
    """The sizes take turns, so noise hits all alike."""
    todos = [fresh_todo(each) for each in visitors]
    for name, feature in features(todos[0]).items():
        for door in DOORS:
            if not feature.at(door, visitors[0]):
                continue
            pairs = list(zip(visitors, todos, strict=True))
            repeats = SHELL_ROUNDS if door == "shell" else ROUNDS
            rounds = [[_time(name, door, *pair) for pair in pairs] for _ in range(repeats)]
            few, many, most = map(median, zip(*rounds, strict=True))
            limit = MOST_SEARCH_GROWTH if door in feature.searches_at else MOST_GROWTH
            met = many <= few * limit**2 and most <= many * limit
            figure = f"{few:7.1f}{many:7.1f}{most:7.1f}  {many / few:5.2f}x {most / many:5.2f}x"
            report(f"{name}, {door}", figure, f"{limit}x", met=met)


def _time(name: str, door: str, visitor: Visitor, todo: dict[str, str]) -> float:
    if name in WRITES:
        todo = fresh_todo(visitor)
    call = features(todo)[name].at(door, visitor)
    began = time.perf_counter()
    call()
    return (time.perf_counter() - began) * 1000


def _do_as_autovacuum_would(url: str) -> None:
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("VACUUM ANALYZE")

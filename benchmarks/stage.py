"""A real installation on PostgreSQL and Redis, with this process's Django on its database."""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.support.installation import Installation
from tests.support.servers import Postgres, Redis
from todo_ai.startup import set_up_django

CHECKOUT = Path(__file__).parents[1]
WARM_UP_SECONDS = 6


@dataclass
class Stage:
    cluster: Installation
    postgres: Postgres
    redis: Redis

    @contextmanager
    def ours(self) -> Iterator[None]:
        """A scheduler and two worker processes."""
        with closing(self.cluster):
            self.cluster.start("worker", "--concurrency", "2")
            self.cluster.start("scheduler")
            time.sleep(WARM_UP_SECONDS / 2)
            yield
        self.redis.client.flushall()

    @contextmanager
    def baseline(self, *, gevent: bool = False) -> Iterator[None]:
        """Two worker processes: plain ones, or with fifty greenlets each."""
        worker = [sys.executable, "-m", "celery", "-A", "benchmarks.baseline", "worker"]
        worker += ["--without-mingle", "--without-gossip", "--without-heartbeat"]
        with closing(self.cluster):
            for options in [["-P", "gevent", "-c", "50"]] * 2 if gevent else [["-c", "2"]]:
                self.cluster.spawn([*worker, *options], cwd=CHECKOUT)
            time.sleep(WARM_UP_SECONDS)
            yield
        self.redis.client.flushall()

    @contextmanager
    def alone(self) -> Iterator[Installation]:
        """Another installation, on SQLite."""
        folder = Path(tempfile.mkdtemp(dir=self.cluster.folder))
        with closing(Installation(folder)) as installation:
            yield installation


@contextmanager
def open_stage() -> Iterator[Stage]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres = stack.enter_context(closing(Postgres(durable=True)))
        redis = stack.enter_context(closing(Redis()))
        cluster = stack.enter_context(closing(Installation.with_workers(folder, postgres, redis)))
        os.environ.clear()
        os.environ.update(cluster.environment, TODO_AI_LOG_LEVEL="warning")
        set_up_django()
        yield Stage(cluster, postgres, redis)


def report(name: str, figure: str, target: str = "", *, met: bool | None = None) -> None:
    verdict = "" if met is None else f"  target {target}: {'met' if met else 'MISSED'}"
    print(f"  {name:<44}{figure:>22}{verdict}", flush=True)

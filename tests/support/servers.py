"""Real PostgreSQL and Redis on loopback, in throw-away folders. Benchmarks use them too."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psycopg
import redis


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(check, seconds=15, ignoring=()):
    """The first true result of `check`. The limit is for a stuck test, not a measure of speed."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            if result := check():
                return result
        except ignoring:
            pass
        time.sleep(0.02)
    raise AssertionError(f"not true after {seconds} s: {check}")


def in_seconds(seconds):
    return (datetime.now(UTC) + timedelta(seconds=seconds)).replace(microsecond=0)


def find_program(name):
    """Debian keeps PostgreSQL's server programs off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return shutil.which(name) or (str(debian[-1]) if debian else None)


class Postgres:
    def __init__(self, *, durable=False):
        self.port = free_port()
        self._durable = durable
        self._names = itertools.count()
        self._folder = tempfile.mkdtemp(prefix="todo-ai-postgres-")
        # PostgreSQL refuses to run as root.
        self._as = {"user": "nobody", "cwd": "/"} if os.geteuid() == 0 else {}
        if self._as:
            shutil.chown(self._folder, "nobody")
        options = ["--auth=trust", "--username=todo", "--encoding=UTF8", "--no-locale", "--no-sync"]
        initdb = [find_program("initdb"), *options, self._folder]
        subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **self._as)
        self.start()

    def start(self):
        command = [find_program("postgres"), "-D", self._folder, "-h", "127.0.0.1", "-k", ""]
        command += ["-p", str(self.port), "-N", "300", *([] if self._durable else ["-F"])]
        self._process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **self._as)
        eventually(lambda: self.run("SELECT 1"), ignoring=psycopg.OperationalError)

    def stop(self):
        self._process.send_signal(signal.SIGINT)
        self._process.wait()

    def close(self):
        self.stop()
        shutil.rmtree(self._folder)

    def url(self, database="postgres"):
        return f"postgresql://todo@127.0.0.1:{self.port}/{database}"

    def run(self, sql):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            return connection.execute(sql)

    def new_database(self, copy_of="template1"):
        """Its URL. `copy_of` is a name or a URL."""
        name = f"todo_{next(self._names)}"
        self.run(f"CREATE DATABASE {name} TEMPLATE {copy_of.rpartition('/')[2]}")
        return self.url(name)


class Redis:
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)
        self.start()

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(
            command, stdout=subprocess.DEVNULL, cwd=tempfile.gettempdir()
        )
        eventually(self.client.ping, ignoring=redis.ConnectionError)

    def stop(self):
        self.process.kill()
        self.process.wait()

    close = stop

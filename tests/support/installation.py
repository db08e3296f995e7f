"""Runs the real `todo-ai` command, as an operator would."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import requests

from tests.support.client import ApiClient
from tests.support.servers import eventually, free_port


class Process:
    def __init__(self, command, log, **options):
        self._log = log
        with log.open("w") as output:
            self.popen = subprocess.Popen(
                command, stdout=output, stderr=output, start_new_session=True, **options
            )

    @property
    def output(self):
        return self._log.read_text()

    def send(self, number):
        """To the process and its children."""
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.popen.pid, number)

    def kill(self):
        self.send(signal.SIGKILL)
        self.popen.wait()

    def stop(self):
        self.popen.terminate()
        return self.popen.wait(20)


class Installation:
    def __init__(self, folder, **settings):
        self.folder = folder
        self.data = folder / "data"
        self.program = [str(Path(sys.executable).with_name("todo-ai"))]
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.processes = []
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("TODO_AI_")}
        self.environment = inherited | {"PYTHONUNBUFFERED": "1"}
        self.set(DATA_DIR=self.data, ALLOWED_NETWORKS="127.0.0.0/8")
        self.set(**settings)

    @classmethod
    def with_workers(cls, folder, postgres, redis, *, migrated=None):
        """It starts from a copy of the database at `migrated`, if there is one."""
        database = postgres.new_database(migrated) if migrated else postgres.new_database()
        installation = cls(folder, DATABASE_URL=database, REDIS_URL=redis.url)
        installation.set(BASE_URL=installation.url)
        if not migrated:
            installation.run("migrate")
        return installation

    def start_from(self, sqlite_file):
        self.data.mkdir(mode=0o700)
        shutil.copy(sqlite_file, self.data)

    def set(self, **settings):
        self.environment |= {f"TODO_AI_{name}": str(value) for name, value in settings.items()}

    def attempt(self, *arguments):
        command = [*self.program, *arguments]
        return subprocess.run(
            command,
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=60,
        )

    def run(self, *arguments):
        result = self.attempt(*arguments)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def spawn(self, command, **options):
        log = self.folder / f"{len(self.processes)}.log"
        options = {"env": self.environment, "cwd": self.folder} | options
        self.processes.append(Process(command, log, **options))
        return self.processes[-1]

    def start(self, role, *arguments):
        serves_http = role in ("serve", "web")
        port = ["--port", str(self.port)] if serves_http else []
        process = self.spawn([*self.program, role, *port, *arguments])
        eventually(lambda: self._is_ready(role, process) or process.popen.poll() is not None, 60)
        assert process.popen.poll() is None, process.output
        if serves_http:
            self.wait_until_healthy()
        return process

    def _is_ready(self, role, process):
        return ("is starting" if role == "worker" else "is running") in process.output

    def wait_until_healthy(self, seconds=30):
        eventually(lambda: self.http("GET", "/healthz").ok, seconds, requests.ConnectionError)

    def http(self, method, path, body=None, headers=None):
        return requests.request(
            method, self.url + path, data=body, headers=headers, timeout=30, allow_redirects=False
        )

    def person(self, name="ada", *options):
        self.run("adduser", name, "--timezone", "Asia/Shanghai", *options)
        return self.client_of(name)

    def client_of(self, name):
        return ApiClient(self.http, self.run("token", name).strip())

    def close(self):
        for process in self.processes:
            process.kill()

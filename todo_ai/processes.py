"""The long-running commands: everything in one process, or one role each."""

import gc
import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import ip_address
from types import FrameType

import click
import uvicorn
from django.conf import settings
from django.db import connection
from django.urls import get_resolver
from django.utils import timezone

from reminders import wording
from reminders.engine.scheduler import PATIENCE, Scheduler
from reminders.engine.sender import Sender
from reminders.services import invitations
from todo_ai.celery import WorkerCall, app
from todo_ai.links import join_link

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
FINISH_REQUESTS_SECONDS = 30


def serve(host: str, port: int) -> None:
    listener = _listen(host, port)
    with _running(Scheduler(), Sender()):
        _serve_http(listener)


def web(host: str, port: int) -> None:
    _serve_http(_listen(host, port))


def scheduler() -> None:
    stopped = threading.Event()
    for each in STOP_SIGNALS:
        signal.signal(each, lambda *_: stopped.set())
    _settle()
    with _running(Scheduler(WorkerCall()), Sender(PATIENCE)):
        click.echo("The scheduler is running.")
        stopped.wait()


def worker(concurrency: int) -> None:
    _settle()
    options = ["--without-mingle", "--without-gossip", "--without-heartbeat"]
    click.echo("The worker is starting.")
    app.worker_main(["--quiet", "worker", f"--concurrency={concurrency}", *options])


@contextmanager
def _running(scheduler: Scheduler, sender: Sender) -> Iterator[None]:
    sender.start()
    scheduler.start()
    try:
        yield
    finally:
        scheduler.stop()
        sender.stop()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        message = f"Cannot listen on --host {host} --port {port}: {error.strerror}"
        raise click.ClickException(message) from None
    # Connections inherit this; without it a small reply can wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if not settings.CONFIG.base_url:
        _use_as_base_url(*listener.getsockname()[:2])
    return listener


def _use_as_base_url(host: str, port: int) -> None:
    address = ip_address(host)
    name = "localhost" if address.is_unspecified else f"[{host}]" if ":" in host else host
    settings.BASE_URL = f"http://{name}:{port}"
    settings.LAST_ADDRESS_FILE.write_text(settings.BASE_URL)
    # Opened to a network with no base URL, we cannot know which names people will use.
    settings.ALLOWED_HOSTS.append(name if address.is_loopback else "*")


def _serve_http(listener: socket.socket) -> None:
    from todo_ai.asgi import application, streams

    class Server(uvicorn.Server):
        def handle_exit(self, sig: int, frame: FrameType | None) -> None:
            # Event streams never end by themselves, and would hold up the stop.
            streams.close()
            self.force_exit = self.should_exit
            self.should_exit = True

    get_resolver().check()  # Loads every view now rather than during the first request.
    click.echo(f"Todo AI is running at {settings.BASE_URL}/")
    if code := invitations.for_first_account(timezone.now()):
        click.echo(f"Create the first account, an admin, with this link:\n{join_link(code)}")
    _settle()
    config = uvicorn.Config(
        application,
        lifespan="off",
        ws="none",
        workers=1,
        log_config=None,
        access_log=False,
        server_header=False,
        forwarded_allow_ips=[str(network) for network in settings.CONFIG.trusted_proxies],
        timeout_graceful_shutdown=FINISH_REQUESTS_SECONDS,
    )
    Server(config).run(sockets=[listener])


def _settle() -> None:
    """Start-up is over: its connection is not needed, and its objects are not garbage."""
    wording.load_templates()
    connection.close()
    gc.collect()
    gc.freeze()
    # A batch makes many short-lived objects; the default would scan them over and over.
    gc.set_threshold(20_000)

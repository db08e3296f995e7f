"""The commands that keep running."""

from collections.abc import Callable

import click

from todo_ai import startup


def address_options(command: Callable[..., None]) -> Callable[..., None]:
    host = click.option("--host", default="127.0.0.1", show_default=True)
    port = click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
    return host(port(command))


@click.command()
@address_options
def serve(host: str, port: int) -> None:
    """Run everything in one process."""
    startup.start_alone()
    startup.require_redis_login()
    startup.load_rest_framework_alone()
    from todo_ai import processes

    processes.serve(host, port)


@click.command()
@address_options
def web(host: str, port: int) -> None:
    """Serve pages and the API."""
    startup.start_role()
    startup.load_rest_framework_alone()
    from todo_ai import processes

    processes.web(host, port)


@click.command()
def scheduler() -> None:
    """Wake workers when reminders are due, and stand in when they do not come."""
    startup.start_role()
    from todo_ai import processes

    processes.scheduler()


@click.command()
@click.option("--concurrency", type=click.IntRange(1), default=2, show_default=True)
def worker(concurrency: int) -> None:
    """Fire reminders and send them."""
    startup.start_role()
    from todo_ai import processes

    processes.worker(concurrency)

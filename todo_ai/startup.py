"""What each command checks before it begins, so that a bad setting stops it with its name."""

import atexit
import fcntl
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

import click
import django
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection, connections
from django.db.migrations.executor import MigrationExecutor

from todo_ai.config import ConfigError, forget_foreign_variables
from tools.apps import load_tools, register_tools


def start_alone() -> None:
    open_database()
    register_tools()


def open_database() -> None:
    """Enough for a command that calls no tool."""
    set_up_django(with_tools=False)
    migrate()
    require_our_key()


def start_role() -> None:
    set_up_django()
    require_shared_settings()
    require_migrated()
    require_our_key()
    register_tools()
    require_redis_login()


def set_up_django(*, with_tools: bool = True) -> None:
    forget_foreign_variables()
    # The database holds people's lists; other accounts on this machine have no business there.
    os.umask(0o077)
    # Imports make many objects and no garbage. Searching them for some, as they load and again
    # at the exit, would take a fifth of a short command's time.
    gc.set_threshold(50_000)
    django.setup()
    if with_tools:
        load_tools()
    atexit.register(gc.freeze)
    atexit.register(connections.close_all)


def load_rest_framework_alone() -> None:
    """It imports these if it can, for features that we do not use. They take 16 MB."""
    optional = ("django.contrib.postgres", "markdown", "pygments", "requests")
    hidden = [name for name in optional if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    import_module("rest_framework.compat")
    for name in hidden:
        del sys.modules[name]


def connect() -> None:
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        name = "DATABASE_URL" if connection.vendor == "postgresql" else "DATA_DIR"
        raise ConfigError(name, f"cannot open the database: {error}") from None


def migrate(*, keep_copy: bool = True) -> None:
    with migration_lock():
        connect()
        if pending_migrations():
            if keep_copy:
                copy_before_migrating()
            call_command("migrate", verbosity=0, skip_checks=True)


@contextmanager
def migration_lock() -> Iterator[None]:
    with (settings.CONFIG.data_dir / "migrate.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def copy_before_migrating() -> None:
    from todo_ai.backups import making, tables

    connect()
    if (pending := pending_migrations()) and tables.hold_accounts():
        copy = making.copy_before_upgrade(pending[0])
        click.echo(f"The database needs upgrading. It is kept as it was in {copy}", err=True)


def pending_migrations() -> list[str]:
    executor = MigrationExecutor(connection)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    return [str(migration) for migration, _backwards in plan]


def require_migrated() -> None:
    connect()
    if pending_migrations():
        raise click.ClickException("The database is not up to date. Run `todo-ai migrate` first.")


def require_our_key() -> None:
    from reminders.services.installation import key_is_ours

    if key_is_ours():
        return
    from todo_ai.backups.keys import take_waiting_key

    if not take_waiting_key():
        raise ConfigError(
            "SECRET_KEY",
            "this is not the key that this database was set up with. Give every process the same"
            " key. If it is lost, `todo-ai adopt-key` goes on with this one.",
        )


def require_shared_settings() -> None:
    """Separate processes find each other only through these."""
    needed = {
        "DATABASE_URL": connection.vendor == "postgresql",
        "REDIS_URL": settings.REDIS_URL,
        "BASE_URL": settings.CONFIG.base_url,
    }
    for name, is_set in needed.items():
        if not is_set:
            raise ConfigError(
                name,
                "web, scheduler and worker need PostgreSQL, Redis and a base URL."
                " `todo-ai serve` needs none of them.",
            )


def require_redis_login() -> None:
    """A wrong password stops the start. A Redis that is down does not: reminders go without."""
    if not settings.REDIS_URL:
        return
    from redis import AuthenticationError, RedisError, ResponseError

    from reminders.events import redis_client

    try:
        redis_client(settings.REDIS_URL).ping()
    except (AuthenticationError, ResponseError) as error:
        raise ConfigError("REDIS_URL", f"Redis refused: {error}") from None
    except RedisError as error:
        click.echo(f"TODO_AI_REDIS_URL: {error} Going on without it until it answers.", err=True)

"""What a restore makes sure of before it replaces anything."""

import shutil
import sqlite3
from pathlib import Path

import click
from django.conf import settings
from django.db import DatabaseError, connection

from todo_ai import startup
from todo_ai.backups import keys, loading, making, tables
from todo_ai.backups.archive import Backup

SQLITE_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
OTHER_CONNECTIONS = """
    SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND usename = current_user
    AND backend_type = 'client backend' AND pid != pg_backend_pid()
"""


def restore(backup: Backup, models: loading.Models, *, replace: bool) -> None:
    with startup.migration_lock():
        if connection.vendor == "sqlite" and _sqlite_is_damaged():
            _require_consent(replace, "is damaged")
            _set_sqlite_aside()
        startup.connect()
        _require_sole_use()
        if tables.hold_accounts():
            _require_consent(replace, "has accounts")
            copy = making.place_for_replaced(".zip")
            making.back_up(copy)
            click.echo(f"What was here is kept in {copy}")
        _load(backup, models)
        connection.close()


def _load(backup: Backup, models: loading.Models) -> None:
    key = settings.SECRET_KEY if keys.set_by_operator() else backup.secret_key
    try:
        with keys.changing_to(key):
            loading.replace_everything(backup, models, new_key=key != backup.secret_key)
    except DatabaseError as error:
        raise click.ClickException(f"The database refused the backup: {error}") from None
    if key != backup.secret_key:
        click.echo(
            "TODO_AI_SECRET_KEY is not the backup's key. Destinations are kept, but people must"
            " sign in again, and buttons in messages that were sent earlier no longer work."
        )


def _require_consent(replace: bool, state: str) -> None:
    if not replace:
        raise click.ClickException(
            f"The database here {state}, and nothing was changed. With --replace it is"
            " kept in the data folder's backups/ and then replaced."
        )


def _require_sole_use() -> None:
    """A running process would go on with the old key, and write into the restored rows."""
    if connection.vendor == "postgresql":
        in_use = bool(tables.run(OTHER_CONNECTIONS))
    else:
        in_use = not _lock_sqlite()
    if in_use:
        raise click.ClickException(
            "The database is in use. Stop Todo AI, then restore. Nothing was changed."
        )


def _lock_sqlite() -> bool:
    """Until the connection closes. It fails while any other has the file open."""
    try:
        for statement in ("PRAGMA busy_timeout=1000", "PRAGMA locking_mode=EXCLUSIVE"):
            tables.run(statement)
        tables.run("BEGIN EXCLUSIVE")
        tables.run("COMMIT")
    except DatabaseError:
        return False
    return True


def _sqlite_is_damaged() -> bool:
    try:
        return tables.run("PRAGMA quick_check(1)") != [("ok",)]
    except DatabaseError as error:
        return getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF in SQLITE_DAMAGE


def _set_sqlite_aside() -> None:
    """It cannot be read out, so the files themselves are kept, with the key that goes with them."""
    if connection.connection:
        _require_sole_use()
    connection.close()
    kept = making.place_for_replaced("")
    kept.mkdir()
    (kept / "secret-key").write_text(settings.SECRET_KEY)
    for ending in ("-wal", "-shm", ""):
        file = Path(f"{connection.settings_dict['NAME']}{ending}")
        if file.exists():
            shutil.move(file, kept)
    click.echo(f"The damaged database is kept in {kept}")

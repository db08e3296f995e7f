"""Whole tables, as the database has them. No model is used, so any version's can be read."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder

from todo_ai.backups.archive import PEOPLE, Batch

ROWS_PER_BATCH = 500
MIGRATIONS = "django_migrations"


def applied_migrations() -> set[tuple[str, str]]:
    return set(MigrationRecorder(connection).applied_migrations())


def names() -> list[str]:
    """Ours, going by the apps that have migrated here. The database may hold others."""
    prefixes = ("django_", *{f"{app}_" for app, _name in applied_migrations()})
    every = connection.introspection.table_names()
    return [name for name in every if name.startswith(prefixes) and name != MIGRATIONS]


def hold_accounts() -> bool:
    return PEOPLE in names() and bool(run(f"SELECT 1 FROM {PEOPLE} LIMIT 1"))


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read inside sees one moment, and no writer waits for it."""
    if connection.vendor == "postgresql":
        with transaction.atomic():
            run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
        return
    run("BEGIN DEFERRED")  # `atomic` would take the write lock.
    try:
        yield
    finally:
        connection.connection.rollback()


def columns(table: str) -> list[str]:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM {_quoted(table)} LIMIT 0")
        return [column[0] for column in cursor.description]


def read(table: str, wanted: Sequence[str]) -> Iterator[Batch]:
    # With the sign, SQLite's driver gives a value as it is stored instead of parsing it.
    sign = "+" if connection.vendor == "sqlite" else ""
    selected = ", ".join(sign + _quoted(name) for name in wanted)
    with connection.chunked_cursor() as cursor:
        cursor.execute(f"SELECT {selected} FROM {_quoted(table)}")
        while batch := cursor.fetchmany(ROWS_PER_BATCH):
            yield batch


def fill(table: str, given: Sequence[str], batches: Iterable[Batch]) -> None:
    """In place of any rows that a migration put there."""
    run(f"DELETE FROM {_quoted(table)}")
    target = f"{_quoted(table)} ({', '.join(map(_quoted, given))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for batch in batches:
                    for row in batch:
                        copy.write_row(row)
        else:
            slots = ", ".join(["%s"] * len(given))
            for batch in batches:
                cursor.executemany(f"INSERT INTO {target} VALUES ({slots})", batch)


def drop_all() -> None:
    cascade = "CASCADE" if connection.vendor == "postgresql" else ""
    for table in (*names(), MIGRATIONS):
        run(f"DROP TABLE IF EXISTS {_quoted(table)} {cascade}")


def last_id(table: str) -> int | None:
    """None for a table that does not number its rows."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            for sequence in connection.introspection.get_sequences(cursor, table):
                return int(run(f"SELECT last_value FROM {_quoted(sequence['name'])}")[0][0])
            return None
    found = run("SELECT seq FROM sqlite_sequence WHERE name = %s", [table])
    return int(found[0][0]) if found else None


def set_last_id(table: str, column: str, last: int) -> None:
    if connection.vendor == "postgresql":
        run("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [table, column, last])
    else:
        run("DELETE FROM sqlite_sequence WHERE name = %s", [table])
        run("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])


def run(sql: str, values: Sequence[Any] | None = None) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall()) if cursor.description else []


def _quoted(name: str) -> str:
    return connection.ops.quote_name(name)

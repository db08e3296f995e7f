"""Commits that do not wait for the disk, for bookkeeping that nobody has been promised.

They outlive a crash of this program. Both databases write their log in order, so a power cut can
lose one only together with everything after it, and the next ordinary commit makes it safe.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import Model

from reminders.models.bulk import insert_rows
from reminders.models.prepared import read_prepared

NO_WAITING = "set_config('synchronous_commit', 'off', true)"


@contextmanager
def atomic() -> Iterator[None]:
    """Inside another transaction it is a plain savepoint, and that one's commit waits."""
    if connection.in_atomic_block:
        with transaction.atomic():
            yield
    elif connection.vendor == "postgresql":
        with transaction.atomic():
            read_prepared(f"SELECT {NO_WAITING}", ())
            yield
    else:
        with connection.cursor() as cursor:
            [usual] = cursor.execute("PRAGMA synchronous").fetchone()
            cursor.execute("PRAGMA synchronous = NORMAL")
            try:
                with transaction.atomic():
                    yield
            finally:
                cursor.execute(f"PRAGMA synchronous = {usual}")


def insert(model: type[Model], row: Mapping[str, Any]) -> None:
    """Plain values by column. On PostgreSQL it saves the three round trips of `atomic`."""
    if connection.in_atomic_block:
        insert_rows(model, [row])
    elif connection.vendor == "postgresql":
        columns, slots = ", ".join(f'"{name}"' for name in row), ", ".join(["%s"] * len(row))
        statement = f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({slots})"
        read_prepared(f"{statement} RETURNING {NO_WAITING}", list(row.values()))
    else:
        with atomic():
            insert_rows(model, [row])

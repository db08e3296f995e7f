"""SQL for the hot paths: many rows are written with no model or placeholder for each value.

PostgreSQL gets one statement with the rows as JSON; SQLite gets one prepared statement.
Every row of a call has the same keys, which are column names.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import orjson
from django.db import connection, connections
from django.db.models import Model

Rows = Sequence[Mapping[str, Any]]


def insert_rows(model: type[Model], rows: Rows) -> None:
    if not rows:
        return
    table, columns = model._meta.db_table, ", ".join(f'"{name}"' for name in rows[0])
    if connection.vendor == "postgresql":
        _run_on_json(f"INSERT INTO {table} ({columns}) SELECT {columns} FROM {_json(table)}", rows)
    else:
        slots = ", ".join(["%s"] * len(rows[0]))
        _run_on_each(f"INSERT INTO {table} ({columns}) VALUES ({slots})", model, rows[0], rows)


def update_rows(
    model: type[Model], rows: Rows, match: Sequence[str] = ("id",), where: str = "TRUE"
) -> None:
    """Sets the other columns of each row that agrees on `match`. `where` calls it `stored`."""
    if not rows:
        return
    table, changed = model._meta.db_table, [name for name in rows[0] if name not in match]
    on_json = connection.vendor == "postgresql"
    value = {name: f'given."{name}"' if on_json else "%s" for name in rows[0]}
    assignments = ", ".join(f'"{name}" = {value[name]}' for name in changed)
    conditions = " AND ".join([*(f'stored."{name}" = {value[name]}' for name in match), where])
    update = f"UPDATE {table} AS stored SET {assignments}"
    if on_json:
        _run_on_json(f"{update} FROM {_json(table)} AS given WHERE {conditions}", rows)
    else:
        _run_on_each(f"{update} WHERE {conditions}", model, [*changed, *match], rows)


def clear_column(model: type[Model], column: str, ids: Sequence[Any]) -> None:
    if ids:
        with connection.cursor() as cursor:
            update = f'UPDATE {model._meta.db_table} SET "{column}" = NULL WHERE id'
            cursor.execute(*_among(update, ids))


def insert_all(model: type[Model], objects: Iterable[Model]) -> None:
    """Stores new objects whose ids the caller does not need."""
    insert_rows(model, _rows(objects, [name for name in _columns(model) if name != "id"]))


def save_all(model: type[Model], objects: Iterable[Model]) -> None:
    """Stores every field of objects that exist already."""
    update_rows(model, _rows(objects, _columns(model)))


def read_prepared(sql: str, values: Mapping[str, Any]) -> list[tuple[Any, ...]]:
    """For a frequent query that costs PostgreSQL more to plan than to run."""
    with connection.cursor() as cursor:
        if connection.vendor != "postgresql":
            return list(cursor.execute(sql, values).fetchall())
    from psycopg import Cursor

    # Django's own cursors put the values into the text, so nothing of theirs can be prepared.
    with connection.wrap_database_errors, Cursor(connection.connection) as prepared:
        return prepared.execute(sql.encode(), values, prepare=True).fetchall()


def _columns(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


def _rows(objects: Iterable[Model], columns: Sequence[str]) -> Rows:
    return [{name: getattr(each, name) for name in columns} for each in objects]


def _among(column: str, ids: Iterable[int]) -> tuple[str, list[str]]:
    listed = ",".join(map(str, ids))
    if connection.vendor == "postgresql":
        return f"{column} = ANY(%s::bigint[])", [f"{{{listed}}}"]
    return f"{column} IN (SELECT value FROM json_each(%s))", [f"[{listed}]"]


def _json(table: str) -> str:
    return f"json_populate_recordset(NULL::{table}, %s)"


def _run_on_json(sql: str, rows: Rows) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, [orjson.dumps(rows).decode()])


def _run_on_each(sql: str, model: type[Model], columns: Iterable[str], rows: Rows) -> None:
    database = connections["default"]
    fields = {field.attname: field for field in model._meta.concrete_fields}
    prepare = [(name, fields[name].get_db_prep_save) for name in columns]
    with database.cursor() as cursor:
        cursor.executemany(
            sql, [[stored(row[name], database) for name, stored in prepare] for row in rows]
        )

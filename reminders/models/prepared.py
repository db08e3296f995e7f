"""Queries that most requests make. Building or planning one costs more than running it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

from django.db import NotSupportedError, connection
from django.db.models import Model, QuerySet
from django.db.models.expressions import RawSQL


class _Slot(NamedTuple):
    name: str
    adapt: Callable[[Any], Any] = lambda value: value


def given(name: str) -> Any:
    """In a `Prepared` filter: the number or text that each call gives under this name."""
    return RawSQL("%s", [_Slot(name)])


def given_ids(name: str) -> Any:
    """The same for `__in`, with any count of whole numbers."""
    return RawSQL(select_each(), [_Slot(name, as_array)])


@cache
def columns_of(model: type[Model]) -> list[str]:
    """For a `values_list` whose rows go to `model.from_db`."""
    return [field.attname for field in model._meta.concrete_fields]


class Prepared:
    """A `values_list` query whose SQL is built once, on first use. Calling it gives its rows."""

    def __init__(self, build: Callable[[], QuerySet[Any, Any]]) -> None:
        self._build = build

    def __call__(self, **values: Any) -> list[tuple[Any, ...]]:
        compiler, sql, slots = self._compiled
        filled = [e.adapt(values[e.name]) if isinstance(e, _Slot) else e for e in slots]
        # The compiler turns what the database gives into times, booleans and JSON.
        return list(compiler.results_iter([read_prepared(sql, filled)], tuple_expected=True))

    @cached_property
    def _compiled(self) -> tuple[Any, str, Sequence[Any]]:
        compiler = self._build().query.get_compiler("default")
        return compiler, *compiler.as_sql()


def insert_one(new: Model) -> int:
    """Stores it without the query building of `save`, and gives its id."""
    fields = [field for field in new._meta.concrete_fields if not field.primary_key]
    stored = [field.get_db_prep_save(getattr(new, field.attname), connection) for field in fields]
    columns, slots = ", ".join(f'"{e.column}"' for e in fields), ", ".join(["%s"] * len(fields))
    sql = f'INSERT INTO "{new._meta.db_table}" ({columns}) VALUES ({slots})'
    if connection.vendor == "postgresql":
        return int(_read(f"{sql} RETURNING id", stored)[0][0])
    with connection.cursor() as cursor:
        return int(cursor.execute(sql, stored).lastrowid)


def read_prepared(sql: str, values: Mapping[str, Any] | Sequence[Any]) -> list[tuple[Any, ...]]:
    try:
        return _read(sql, values)
    except NotSupportedError:
        # A migration has changed a column's type. Only a rollback or a new connection forgets it.
        if connection.in_atomic_block:
            raise
        connection.close()
        return _read(sql, values)


def _read(sql: str, values: Mapping[str, Any] | Sequence[Any]) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            from psycopg import Cursor

            # Django's own puts the values into the text, so nothing of its can be prepared.
            cursor.cursor.close()
            cursor.cursor = Cursor(connection.connection)
        cursor.execute(sql, values)
        return list(cursor.fetchall())


def select_each() -> str:
    """SQL that selects the numbers of one `as_array` parameter."""
    if connection.vendor == "postgresql":
        return "SELECT unnest(%s::bigint[])"
    return "SELECT value FROM json_each(%s)"


def as_array(numbers: Iterable[int]) -> str:
    listed = ",".join(map(str, numbers))
    return f"{{{listed}}}" if connection.vendor == "postgresql" else f"[{listed}]"

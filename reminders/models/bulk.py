"""SQL for the hot paths: many rows are written with no model or placeholder for each value.

PostgreSQL gets one statement with the rows as JSON; SQLite gets one prepared statement.
Every row of a call has the same keys, which are column names.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from functools import cache, partial
from itertools import chain
from operator import attrgetter, itemgetter
from typing import Any, TypeVar

import orjson
from django.db import connection, connections
from django.db.models import Field, Model
from django.db.models.base import ModelState
from django.db.models.expressions import RawSQL

from reminders.models.prepared import as_array, select_each

ModelT = TypeVar("ModelT", bound=Model)
Rows = Sequence[Mapping[str, Any]]

# SQLite takes the values of these kinds of field as they are.
PLAIN_KINDS = ("CharField", "TextField", "IntegerField", "BooleanField", "AutoField")
# SQLite opens every index anew for each statement, so a large insert has many rows in each.
BUNDLE, WORTH_BUNDLING = 50, 1000


def blank(model: type[ModelT], **values: Any) -> ModelT:
    """`model(**values)` at a tenth of the cost, for a model whose defaults are constants."""
    made = object.__new__(model)
    made.__dict__ = _defaults(model) | values
    made._state = ModelState()
    return made


def among(numbers: Iterable[int]) -> RawSQL:
    """For `__in`: any count of whole numbers as one parameter."""
    return RawSQL(select_each(), [as_array(numbers)])


def insert_rows(model: type[Model], rows: Rows) -> None:
    if rows:
        _insert(model, list(rows[0]), rows)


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
        by_column = _by_column(model, [*changed, *match], rows)
        _run_on_each(f"{update} WHERE {conditions}", list(zip(*by_column.values(), strict=True)))


def clear_column(model: type[Model], column: str, ids: Sequence[Any]) -> None:
    if ids:
        with connection.cursor() as cursor:
            update, these = f'UPDATE {model._meta.db_table} SET "{column}" = NULL', among(ids)
            # Given an array, PostgreSQL looks rows up rather than weighing a join.
            test = (
                "= ANY(%s::bigint[])" if connection.vendor == "postgresql" else f"IN ({these.sql})"
            )
            cursor.execute(f"{update} WHERE id {test}", these.params)


def insert_all(model: type[Model], objects: Iterable[Model]) -> None:
    """Stores new objects whose ids the caller does not need."""
    _insert_objects(model, [name for name in _columns(model) if name != "id"], objects)


def reserve_ids(model: type[Model], count: int) -> list[int]:
    """Ascending ids for rows that this transaction will insert, so they can name each other."""
    if not count:
        return []
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            drawn = "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s)"
            return sorted(row[0] for row in cursor.execute(drawn, [table, count]).fetchall())
        # The transaction holds the one write lock, so nobody else can take them.
        last = cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", [table]).fetchone()
    first = last[0] + 1 if last else 1
    return list(range(first, first + count))


def insert_with_ids(model: type[Model], objects: Sequence[Model]) -> None:
    """Stores new objects whose ids were reserved."""
    _insert_objects(model, _columns(model), objects)


def save_all(model: type[Model], objects: Iterable[Model]) -> None:
    """Stores every field of objects that exist already."""
    update_rows(model, _rows(objects, _columns(model)))


@cache
def _defaults(model: type[Model]) -> dict[str, Any]:
    return vars(model())


def _columns(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


def _rows(objects: Iterable[Model], columns: Sequence[str]) -> Rows:
    values = attrgetter(*columns)
    return [dict(zip(columns, values(each), strict=True)) for each in objects]


def _insert_objects(model: type[Model], columns: Sequence[str], objects: Iterable[Model]) -> None:
    on_json = connection.vendor == "postgresql"
    if rows := _rows(objects, columns) if on_json else list(map(vars, objects)):
        _insert(model, columns, rows)


def _insert(model: type[Model], columns: Sequence[str], rows: Rows) -> None:
    table, names = model._meta.db_table, ", ".join(f'"{name}"' for name in columns)
    if connection.vendor == "postgresql":
        _run_on_json(f"INSERT INTO {table} ({names}) SELECT {names} FROM {_json(table)}", rows)
        return
    # The driver takes several times as long over a None as over a number or a string.
    given = _by_column(model, columns, rows)
    filled = {name: values for name, values in given.items() if _has_any(values)}
    slots = ", ".join("%s" if name in filled else "NULL" for name in columns)
    insert, values = (
        f"INSERT INTO {table} ({names}) VALUES",
        list(zip(*filled.values(), strict=True)),
    )
    bundled = len(rows) - len(rows) % BUNDLE if len(rows) >= WORTH_BUNDLING else 0
    bundles = [list(chain(*values[at : at + BUNDLE])) for at in range(0, bundled, BUNDLE)]
    _run_on_each(insert + ", ".join([f"({slots})"] * BUNDLE), bundles)
    _run_on_each(f"{insert}({slots})", values[bundled:])


def _has_any(values: list[Any]) -> bool:
    return values[0] is not None or values.count(None) < len(values)


def _json(table: str) -> str:
    return f"json_populate_recordset(NULL::{table}, %s)"


def _run_on_json(sql: str, rows: Rows) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, [orjson.dumps(rows).decode()])


def _run_on_each(sql: str, values: Sequence[Sequence[Any]]) -> None:
    if values:
        with connection.cursor() as cursor:
            cursor.executemany(sql, values)


def _by_column(model: type[Model], columns: Iterable[str], rows: Rows) -> dict[str, list[Any]]:
    """As SQLite stores them."""
    fields = {field.attname: field for field in model._meta.concrete_fields}
    by_column = {}
    for name in columns:
        values = list(map(itemgetter(name), rows))
        if (convert := _converter(fields[name])) and _has_any(values):
            values = [None if each is None else convert(each) for each in values]
        by_column[name] = values
    return by_column


def _converter(field: "Field[Any, Any]") -> Callable[[Any], Any] | None:
    """Gives what Django would store on SQLite, without its cost for each value."""
    kind = getattr(field, "target_field", field).get_internal_type()
    if kind.endswith(PLAIN_KINDS):
        return None
    if kind == "DateTimeField":
        return _instant_text
    if kind == "JSONField":
        return _json_text
    if kind in ("DateField", "TimeField"):
        return str
    return partial(field.get_db_prep_save, connection=connections["default"])


def _instant_text(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(" ").removesuffix("+00:00")


def _json_text(value: Any) -> str:
    return orjson.dumps(value).decode()

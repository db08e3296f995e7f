"""Builds the tables as they were when a backup was made, and fills them. Migrating comes after."""

from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from typing import Any
from uuid import UUID

from click import ClickException
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import BigAutoField, Field, Model

from reminders.sealing import reseal
from todo_ai.backups import tables
from todo_ai.backups.archive import Backup, Batch, Manifest, too_new

# Buttons and links that were sent after the backup hold ids that it never saw. New rows start
# well past those, so that an old "Done" cannot finish a different to-do.
ID_GAP = 1_000_000

Models = Mapping[str, type[Model]]
Convert = Callable[[Any], Any]

# PostgreSQL reads either database's spelling of a value. SQLite compares text, so needs its own.
FOR_SQLITE: dict[str, Convert] = {
    "DateTimeField": lambda text: str(datetime.fromisoformat(text).replace(tzinfo=None)),
    "UUIDField": lambda text: UUID(text).hex,
}


def models_of(manifest: Manifest) -> Models:
    """By table, as the backup's migrations leave them. Refuses one that does not fit those."""
    loader = MigrationLoader(None)
    if not manifest.migrations <= loader.graph.nodes.keys():
        raise too_new()
    apps = loader.project_state(sorted(manifest.migrations)).apps
    models = {model._meta.db_table: model for model in apps.get_models(include_auto_created=True)}
    expected = {name: set(_fields(model)) for name, model in models.items()}
    found = {name: set(table.columns) for name, table in manifest.tables.items()}
    if differing := sorted(name for name in expected if expected[name] != found.get(name)):
        raise ClickException(
            f"The backup's table {differing[0]} is not as its migrations describe it."
            " Nothing was changed."
        )
    return models


def replace_everything(backup: Backup, models: Models, *, new_key: bool) -> None:
    """In one transaction. With `new_key`, what is sealed moves from the backup's key to ours."""
    with connection.constraint_checks_disabled(), transaction.atomic():
        given_here = {name: tables.last_id(name) for name in tables.names()}
        tables.drop_all()
        _create_tables(backup.manifest)
        for name, model in models.items():
            table = backup.manifest.tables[name]
            tables.fill(name, table.columns, _rows(backup, model, new_key=new_key))
            if numbered := model._meta.auto_field:
                last = max(table.last_id or 1, given_here.get(name) or 1)
                gap = ID_GAP if isinstance(numbered, BigAutoField) else 0
                tables.set_last_id(name, str(numbered.column), last + gap)
        connection.check_constraints()
    if connection.vendor == "postgresql":
        tables.run(f"ANALYZE {', '.join(models)}")


def _create_tables(manifest: Manifest) -> None:
    executor = MigrationExecutor(connection)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in everything if (step[0].app_label, step[0].name) in manifest.migrations]
    executor.migrate(sorted(manifest.migrations), plan)
    if connection.vendor == "postgresql":
        tables.run("SET CONSTRAINTS ALL DEFERRED")  # Adding a foreign key made it immediate.


def _rows(backup: Backup, model: type[Model], *, new_key: bool) -> Iterator[Batch]:
    name, fields = model._meta.db_table, _fields(model)
    converters = [
        (index, convert)
        for index, column in enumerate(backup.manifest.tables[name].columns)
        if (convert := _converter(fields[column], backup, new_key=new_key))
    ]
    for batch in backup.rows(name):
        for index, convert in converters:
            for row in batch:
                row[index] = row[index] and convert(row[index])
        yield batch


def _converter(field: "Field[Any, Any]", backup: Backup, *, new_key: bool) -> Convert | None:
    if new_key and field.name.startswith("sealed_"):
        return lambda sealed: reseal(sealed, backup.secret_key)
    if new_key and field.name == "key_fingerprint":
        return lambda _old: ""  # The first process to ask leaves that of its key.
    if (backup.manifest.database, connection.vendor) == ("postgresql", "sqlite"):
        return FOR_SQLITE.get(getattr(field, "target_field", field).get_internal_type())
    return None


def _fields(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    return {str(field.column): field for field in model._meta.concrete_fields}

from typing import Any

from django.apps import AppConfig
from django.db.backends.signals import connection_created


class RemindersConfig(AppConfig):
    name = "reminders"

    def ready(self) -> None:
        connection_created.connect(_tune_postgresql)


def _tune_postgresql(connection: Any, **_signal: object) -> None:
    if connection.vendor == "postgresql":
        from reminders.models.postgresql import IsoTimeLoader

        connection.connection.adapters.register_loader("timestamptz", IsoTimeLoader)
        # Compiling a query that it thinks is dear takes longer than any of ours takes to run.
        connection.connection.execute("SET jit = off")

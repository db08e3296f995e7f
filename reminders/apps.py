from typing import Any

from django.apps import AppConfig
from django.db.backends.signals import connection_created


class RemindersConfig(AppConfig):
    name = "reminders"

    def ready(self) -> None:
        connection_created.connect(_read_times_quickly)


def _read_times_quickly(connection: Any, **_signal: object) -> None:
    if connection.vendor == "postgresql":
        from reminders.models.postgresql import IsoTimeLoader

        connection.connection.adapters.register_loader("timestamptz", IsoTimeLoader)

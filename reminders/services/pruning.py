"""Forgets old records a little at a time. Each app lists its own in an `expiring` module."""

import time
from datetime import datetime, timedelta
from importlib import import_module
from typing import Any

from django.apps import apps
from django.db.models import QuerySet
from django.utils.module_loading import module_has_submodule

from reminders.services.turns import ROWS_PER_TURN, in_turns

KEPT_FOR = timedelta(days=90)
# It then gives way, so that a stopping process need not wait for years of rows.
LONGEST_SECONDS = 2
MOST_AT_ONCE = 10 * ROWS_PER_TURN


def prune(now: datetime) -> bool:
    """Says whether it left some for next time."""
    deadline = time.monotonic() + LONGEST_SECONDS
    for rows in _expired(now):
        keys = list(rows.values_list("pk", flat=True)[:MOST_AT_ONCE])
        for turn in in_turns(keys):
            rows.filter(pk__in=turn).delete()
            if time.monotonic() > deadline:
                return True
        if len(keys) == MOST_AT_ONCE:
            return True
    return False


def _expired(now: datetime) -> list[QuerySet[Any]]:
    listing = [
        app for app in apps.get_app_configs() if module_has_submodule(app.module, "expiring")
    ]
    return [rows for app in listing for rows in import_module(f"{app.name}.expiring").expired(now)]

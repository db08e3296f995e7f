"""Reads `TODO_AI_DATABASE_URL`."""

from pathlib import Path
from typing import Any

import dj_database_url


def database_settings(url: str, data_dir: Path) -> dict[str, Any]:
    if not url:
        return _sqlite(data_dir / "todo-ai.sqlite3")
    if not url.startswith(("postgres://", "postgresql://", "sqlite:///")):
        raise ValueError("write it as postgresql://user:password@host:5432/name")
    parsed = dict(dj_database_url.parse(url))
    if parsed["NAME"] in ("", ":memory:"):
        raise ValueError("it names no database")
    if url.startswith("sqlite"):
        return _sqlite(data_dir / str(parsed["NAME"]))
    options = parsed.get("OPTIONS")
    return parsed | {
        "CONN_MAX_AGE": None,
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": {"connect_timeout": 5, "prepare_threshold": 5}
        | (options if isinstance(options, dict) else {}),
    }


def _sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A writer waits its turn at the start, where waiting is safe.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }

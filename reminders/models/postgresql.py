"""Imported only on PostgreSQL, so that SQLite installations never load its driver."""

from datetime import UTC, datetime

from psycopg.abc import Buffer
from psycopg.adapt import Loader


class IsoTimeLoader(Loader):
    """Django's own parses each time in Python, which was a fifth of what firing cost."""

    # Django keeps a loader that says it has the connection's zone.
    timezone = UTC

    def load(self, data: Buffer) -> datetime:
        return datetime.fromisoformat(str(data, "ascii"))

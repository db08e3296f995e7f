"""Looks into an installation's database from outside, to see what a fault really hit."""

import sqlite3
from contextlib import closing
from typing import NamedTuple

import psycopg

from tests.support.servers import eventually


class Delivery(NamedTuple):
    attempts: int
    state: str
    sent_at: object
    next_at: object


class Rows:
    def __init__(self, installation):
        self._url = installation.environment.get("TODO_AI_DATABASE_URL")
        self._data = installation.data

    def deliveries(self, ids):
        """By id."""
        columns = ", ".join(Delivery._fields)
        query = f"SELECT id, {columns} FROM reminders_delivery WHERE {_among(ids)}"
        return {row[0]: Delivery(*row[1:]) for row in self._read(query)}

    def have_fired(self, reminder_ids):
        """Or have been moved on by an edit."""
        due = f"{_among(reminder_ids)} AND fire_at < CURRENT_TIMESTAMP"
        return not self._read(f"SELECT id FROM reminders_reminder WHERE {due}")

    def are_locked(self, table, ids):
        if self._url:
            free = f"SELECT id FROM reminders_{table} WHERE {_among(ids)} FOR UPDATE SKIP LOCKED"
            return not self._read(free)
        with closing(self._connect()) as database:
            try:
                database.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                return error.sqlite_errorname == "SQLITE_BUSY"
        return False

    def _read(self, query):
        def read():
            with closing(self._connect()) as database:
                return [database.execute(query).fetchall()]

        # It may be restarting or recovering.
        return eventually(read, ignoring=(psycopg.OperationalError, sqlite3.OperationalError))[0]

    def _connect(self):
        if self._url:
            return psycopg.connect(self._url)
        [path] = self._data.glob("*.sqlite3")
        return sqlite3.connect(path, timeout=0)


def _among(ids):
    return f"id IN ({', '.join(map(str, ids))})"

"""Any command may migrate the database under a process that is still serving."""

import pytest
from django.db import connection

from reminders.models import Tag


def retype_tag_names(kind):
    """By another connection, which psycopg on ours knows nothing of."""
    with connection.get_new_connection(connection.get_connection_params()) as other:
        other.execute(f"ALTER TABLE reminders_tag ALTER name TYPE {kind}")


def test_reads_go_on_when_a_column_changes_its_type(transactional_db, owner):
    if connection.vendor != "postgresql":
        pytest.skip("Only PostgreSQL holds a prepared statement to its types.")
    todo = owner.add(tags=["home"])
    for _ in range(10):
        owner.read(todo)
    retype_tag_names("varchar(999)")
    try:
        assert owner.read(todo)["tags"] == ["home"]
    finally:
        retype_tag_names(Tag._meta.get_field("name").db_type(connection))
        connection.close()

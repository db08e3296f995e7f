"""Turns the permission table's rows into requests that leave nothing behind."""

import re
from contextlib import contextmanager

from django.db import connection, transaction

from tests.doors import permissions as table

# A refusal may leave a record of itself, and nothing else.
WRITES = re.compile(
    r'(INSERT INTO|UPDATE|DELETE FROM) "?(?!"|tools_auditentry|reminders_installation)'
)


def routes():
    admin = [(path, table.ADMIN) for path in table.ADMIN_PAGES]
    for name, may_add in table.ADMIN_TABLES.items():
        row = f"{name}/{{{name.partition('/')[2]}}}/change/"
        admin += [(f"{name}/", table.ADMIN), (row, table.ADMIN), (f"{name}/add/", may_add)]
    below = {"/api/v1/": table.REST, "/": table.PAGES}
    below["/admin/"] = [(f"GET {path}", allowed) for path, allowed in admin]
    for prefix, rows in below.items():
        for request, allowed, *body in rows:
            method, _space, path = request.partition(" ")
            yield method, prefix + path, allowed, body[0] if body else {}


def filled(value, things):
    if isinstance(value, dict):
        return {name: filled(each, things) for name, each in value.items()}
    if isinstance(value, list):
        return [filled(each, things) for each in value]
    if value == "subscription":
        return things[value]
    return value.format_map(things) if isinstance(value, str) else value


@contextmanager
def taken_back():
    """Gives a list of the statements inside that write."""
    writes = []

    def watch(execute, sql, values, many, context):
        result = execute(sql, values, many, context)
        if WRITES.match(sql) and (sql.startswith("INSERT") or context["cursor"].rowcount):
            writes.append(sql[:60])
        return result

    with transaction.atomic():
        with connection.execute_wrapper(watch):
            yield writes
        transaction.set_rollback(True)

"""The admin's pages with a million rows in each large table, against a thousand."""

import time
from statistics import median

from django.db import connection
from django.db.models import Model
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from benchmarks.population import populate, run_sql
from benchmarks.stage import Stage, report
from reminders.models import Delivery, LedgerEntry, Notification, Todo, User
from tools.models import AuditEntry

PEOPLE = 1000
FEW, MANY = 1000, 1_000_000
DAYS_OF_MESSAGES = 30
PAGES = {
    "health": "",
    "people": "reminders/user/",
    "lists": "reminders/todolist/",
    "to-dos": "reminders/todo/",
    "to-dos, the last page": "reminders/todo/?before=51",
    "to-dos of one person": "reminders/todo/?person=7",
    "to-dos, an empty filter": "reminders/todo/?state=trash",
    "to-dos, a search that finds nothing": "reminders/todo/?q=zeppelin",
    "one to-do": "reminders/todo/7/change/",
    "reminders": "reminders/reminder/",
    "reminders of one person": "reminders/reminder/?person=7",
    "reminders that are due": "reminders/reminder/?state=due",
    "reminders set aside": "reminders/reminder/?state=aside",
    "deliveries": "reminders/delivery/",
    "deliveries that failed": "reminders/delivery/?state=failed",
    "deliveries on their way": "reminders/delivery/?state=pending",
    "deliveries of one person": "reminders/delivery/?person=7",
    "deliveries to one destination": "reminders/delivery/?destination=7",
    "ledger, unknown outcomes": "reminders/ledgerentry/?state=unknown",
    "audit": "tools/auditentry/",
    "audit, a search that finds nothing": "tools/auditentry/?q=zeppelin",
}


def run(_stage: Stage | None = None) -> None:
    print(f"The admin on {connection.vendor}: {FEW:,} rows a table, then {MANY:,}")
    fill(FEW)
    few = measure()
    fill(MANY)
    for name, (ms, queries) in measure().items():
        report(name, f"{few[name][0]:.0f} → {ms:.0f} ms, {few[name][1]} → {queries} queries")


def measure() -> dict[str, tuple[float, int]]:
    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.get(is_superuser=True))
    figures = {}
    for name, path in PAGES.items():
        times = []
        for _ in range(3):
            started = time.perf_counter()
            with CaptureQueriesContext(connection) as queries:
                assert client.get(f"/admin/{path}").status_code == 200, path
            times.append(time.perf_counter() - started)
        figures[name] = (median(times) * 1000, len(queries))
    return figures


def fill(rows: int) -> None:
    populate(PEOPLE, 1)
    now, admin = timezone.now(), User.objects.earliest("id")
    User.objects.filter(id=admin.id).update(is_superuser=True)
    todo, person = Todo.objects.earliest("id"), f"{admin.id} + n % {PEOPLE}"
    destination = admin.destinations.create(kind="webhook", channel="standard", created=now)
    _copy(destination, PEOPLE - 1, user_id=person)

    place = f"{todo.list_id} + n % {PEOPLE}"
    _copy(todo, rows, list_id=place, creator_id=person, search_text="lower(title)")
    _copy(todo.reminders.get(), rows, user_id=person, todo_id=f"{todo.id + PEOPLE - 1} + n")

    # An id's first 14 hex digits are its time in microseconds.
    step = DAYS_OF_MESSAGES * 86_400_000_000 // rows
    moment = f"{int(now.timestamp() * 1e6)} - n * {step}"
    key = {
        "sqlite": f"printf('%014x%018x', {moment}, n)",
        "postgresql": f"rpad(lpad(to_hex({moment}), 14, '0'), 32, '0')::uuid",
    }[connection.vendor]
    message = Notification.objects.create(
        id=Notification.new_id(now), user=admin, todo_ids=[], unlisted=0, meant_for=now, created=now
    )
    _copy(message, rows, id=key, user_id=person)
    sent = Delivery.objects.create(notification=message, destination=destination, state="sent")
    _copy(sent, rows, notification_id=key, destination_id=f"{destination.id} + n % {PEOPLE}")

    _copy(LedgerEntry.objects.create(user=admin, created=now), rows, key="'k' || n", user_id=person)
    call = AuditEntry.objects.create(
        user=admin, tool="find-todos", duration_ms=1, replayed=False, retryable=False, created=now
    )
    _copy(call, rows, user_id=person)
    if connection.vendor == "postgresql":
        run_sql("ANALYZE")


def _copy(row: Model, times: int, **changed: str) -> None:
    """`changed` gives columns as SQL, in which `n` counts the copies."""
    meta = row._meta
    values = {each.column: f'"{each.column}"' for each in meta.concrete_fields if each != meta.pk}
    values |= changed
    columns, key = ", ".join(f'"{name}"' for name in values), getattr(row.pk, "hex", row.pk)
    run_sql(
        "WITH RECURSIVE copies(n) AS"
        f" (SELECT CAST(1 AS bigint) UNION ALL SELECT n + 1 FROM copies WHERE n < {times})"
        f" INSERT INTO {meta.db_table} ({columns}) SELECT {', '.join(values.values())}"
        f" FROM copies, {meta.db_table} WHERE id = '{key}'"
    )

"""Fills the database with people and to-dos, and makes their reminders fall due."""

import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from reminders.destinations import TRANSPORTS
from reminders.models import Destination, Membership, Reminder, Role, Todo, TodoList, User
from reminders.sealing import seal
from reminders.services import scheduling

ZONES = ("Asia/Shanghai", "Europe/London", "America/New_York", "UTC")
TITLES = ("Send the quarterly report to Dana", "给妈妈买药", "Renew the car insurance")
NOTICE_SECONDS = 3


def populate(
    people: int,
    todos_each: int,
    destination: Callable[[int], tuple[str, dict[str, str]]] | None = None,
) -> None:
    """Replaces everything. Each to-do is due in a year, until `arm` brings it forward."""
    now = timezone.now()
    later = now + timedelta(days=365)
    if connection.vendor == "postgresql":
        run_sql("TRUNCATE reminders_user RESTART IDENTITY CASCADE")
    else:
        TodoList.objects.all().delete()
        User.objects.all().delete()
    with transaction.atomic():
        users = User.objects.bulk_create(
            User(
                username=f"p{n}",
                folded_name=f"p{n}",
                timezone=ZONES[n % 4],
                language=("en", "zh-hans")[n % 3 == 0],
            )
            for n in range(people)
        )
        inboxes = TodoList.objects.bulk_create(TodoList(inbox_of=user) for user in users)
        Membership.objects.bulk_create(
            Membership(list=inbox, user=inbox.inbox_of, role=Role.OWNER) for inbox in inboxes
        )
        Reminder.objects.bulk_create(
            Reminder(user=user, kind="morning", planned_at=now, fire_at=later) for user in users
        )
        todos = [
            Todo(
                list=inbox,
                creator=inbox.inbox_of,
                title=TITLES[n % 3],
                priority=n % 10,
                created=now,
            )
            for n, inbox in enumerate(inboxes * todos_each)
        ]
        for todo in todos:
            todo.set_due(later, "UTC")
        scheduling.refresh(Todo.objects.bulk_create(todos), now)
        if destination:
            Destination.objects.bulk_create(
                _destination(user, *destination(n), now) for n, user in enumerate(users)
            )


def arm(stragglers: int = 0) -> float:
    """Makes every to-do due in a moment, and gives that time. The last few are 2 s later."""
    run_sql("TRUNCATE reminders_notification, reminders_firing CASCADE")
    due = int(time.time()) + NOTICE_SECONDS + 1
    last_on_time = User.objects.count() - stragglers
    _set_due(Todo.objects.filter(creator__lte=last_on_time), due)
    _set_due(Todo.objects.filter(creator__gt=last_on_time), due + 2)
    run_sql("VACUUM ANALYZE")
    run_sql("CHECKPOINT")
    if time.time() >= due:
        raise RuntimeError("Setting up took longer than its notice.")
    return due


def sleep_until(moment: float) -> None:
    time.sleep(max(0, moment - time.time()))


def run_sql(sql: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql)


def _set_due(todos: QuerySet[Todo], timestamp: int) -> None:
    when = datetime.fromtimestamp(timestamp, UTC)
    todos.update(due_at=when, due_date=when.date(), due_order=timestamp)
    Reminder.objects.filter(todo__in=todos).update(fire_at=when, due_order=timestamp)


def _destination(user: User, kind: str, fields: dict[str, str], now: datetime) -> Destination:
    setup = TRANSPORTS[kind].check(fields)
    return Destination(
        user=user, kind=kind, channel="standard", sealed_config=seal(setup.config), created=now
    )

"""One person with COUNT to-dos on four lists. Each line read names a view; its time is written."""

import json
import sys
import time
from datetime import timedelta

from todo_ai.startup import set_up_django

set_up_django()

from django.db import connection, transaction  # noqa: E402
from django.test import Client  # noqa: E402
from django.test.utils import CaptureQueriesContext  # noqa: E402
from django.utils import timezone  # noqa: E402

from benchmarks.population import TITLES, run_sql  # noqa: E402
from reminders.models import Todo, User  # noqa: E402
from reminders.models.bulk import update_rows  # noqa: E402
from reminders.services import accounts, lists, todos  # noqa: E402
from reminders.services.inputs import parse  # noqa: E402
from reminders.services.todo_inputs import NewTodo  # noqa: E402

NOW = timezone.now()
BATCH = 500


def populate(count: int) -> tuple[User, int]:
    user = accounts.create(accounts.NewAccount(username="ada", timezone="Asia/Shanghai"), NOW)
    list_ids = [lists.create(user, lists.NewList(name=name)) for name in "abcd"]
    shared = {"tags": ["home"], "assignee": "ada", "due": "2100-01-01"}
    wanted = [
        parse(NewTodo, shared | {"title": TITLES[n % 3], "priority": n % 11, "list": str(list_id)})
        for n, list_id in enumerate(list_ids * (count // 4))
    ]
    for start in range(0, count, BATCH):
        todos.add(user, wanted[start : start + BATCH], NOW)
    return user, list_ids[0]


def arrange(user: User, days: list[int], state: str, list_ids: list[int]) -> None:
    """Spreads every to-do over these days from now and these lists. `state` is a column to set."""
    rows = []
    for number, todo in enumerate(Todo.objects.order_by("id")):
        day = NOW.astimezone(user.zone).date() + timedelta(days=days[number % len(days)])
        todo.set_due(day, user.timezone)
        closed = dict.fromkeys(("done_at", "deleted_at"))
        closed |= {state: NOW - timedelta(minutes=number)} if state else {}
        place = {"id": todo.id, "list_id": list_ids[number % len(list_ids)]}
        rows.append(place | closed | {"due_date": day, "due_order": todo.due_order})
    with transaction.atomic():
        update_rows(Todo, rows)
    if connection.vendor == "postgresql":
        run_sql("VACUUM ANALYZE")  # As autovacuum would.


def main() -> None:
    user, first_list = populate(int(sys.argv[1]))
    four = list(range(first_list, first_list + 4))
    month = list(range(1 - NOW.astimezone(user.zone).day, 29 - NOW.astimezone(user.zone).day))
    views = {
        "Today": ("/", [0], "", four),
        "Today, all overdue": ("/", list(range(-60, 0)), "", four),
        "Upcoming": ("/upcoming/", list(range(1, 8)), "", four),
        "month": ("/calendar/", month, "", four),
        "a list": (f"/lists/{first_list}/", month, "", [first_list]),
        "a tag": ("/tagged/?tag=home", month, "", four),
        "Assigned to me": ("/assigned/", month, "", four),
        "a to-do's panel": (f"/todos/{Todo.objects.earliest('id').id}/", month, "", four),
        "Done": ("/done/", month, "done_at", four),
        "Trash": ("/trash/", month, "deleted_at", four),
        "Next": ("/next/", month, "", four),
        "search": ("/search/?q=insurance", month, "", four),
    }
    browser, arranged = Client(SERVER_NAME="localhost"), None
    browser.force_login(user)
    print(json.dumps(list(views)), flush=True)
    for line in sys.stdin:
        path, *shape = views[line.strip()]
        if shape != arranged:
            arrange(user, *(arranged := shape))
        with CaptureQueriesContext(connection) as queries:
            began = time.perf_counter()
            assert browser.get(path).status_code == 200
            took = time.perf_counter() - began
        print(json.dumps([took * 1000, len(queries)]), flush=True)


if __name__ == "__main__":
    main()

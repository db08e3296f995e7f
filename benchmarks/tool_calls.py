"""Times one call, bare and through the runtime, for each label read from standard input."""

import json
import random
import sys
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db import connection
from django.utils import timezone

from todo_ai.startup import set_up_django

Arguments = Callable[[], dict[str, Any]]


def main(count: int) -> None:
    from reminders.services import progress, trash
    from tools.runtime import ToolContext
    from tools.runtime.calling import call_tool
    from tools.runtime.declaring import DECLARED

    user, ids = _person_with(count)
    pick = random.Random(count).choice
    calls: dict[str, Arguments] = {
        "get-overview": dict,
        "find-todos": dict,
        "find-todos, overdue": lambda: {"view": "overdue"},
        "find-todos, searching": lambda: {"query": "report 7"},
        "plan-day": dict,
        "add-todos": lambda: {"todos": [{"title": "Call mum", "when": "tomorrow 3pm"}]},
        "update-todos": lambda: {"todos": [{"id": pick(ids), "notes": str(time.time())}]},
        "snooze-reminders": lambda: {"ids": [pick(ids)], "until": f"in {pick(range(1, 99))} hours"},
        "complete-todos": lambda: {"ids": [pick(ids)]},
    }

    def bare(name: str, arguments: dict[str, Any]) -> dict[str, Any]:
        """The tool's own function: its service calls and its result, and none of the runtime."""
        tool = DECLARED[name, "1.0.0"]
        return vars(
            tool.execute(tool.input(**arguments), ToolContext(user, "rest", timezone.now()))
        )

    def whole(name: str, arguments: dict[str, Any]) -> dict[str, Any]:
        response = call_tool(name, arguments, ToolContext(user, "rest", timezone.now()))
        if response.status != "SUCCESS":
            raise RuntimeError(response.summary)
        return response.data

    def timed(way: Callable[..., dict[str, Any]], name: str, arguments: dict[str, Any]) -> float:
        started = time.perf_counter()
        result = way(name, arguments)
        took = time.perf_counter() - started
        # Put things back, so that every round meets the same number of to-dos.
        if name == "complete-todos":
            progress.reopen(user, arguments["ids"], timezone.now())
        elif name == "add-todos":
            trash.delete(user, [int(dict(result["todos"][0])["id"])], timezone.now())
        return took * 1000

    print(json.dumps(list(calls)), flush=True)
    for number, label in enumerate(map(str.strip, sys.stdin)):
        # Whichever goes first meets cold caches, so they take turns at that too.
        order = (bare, whole) if number % 2 else (whole, bare)
        took = {way: timed(way, label.split(",")[0], calls[label]()) for way in order}
        print(json.dumps([took[bare], took[whole]]), flush=True)


def _person_with(count: int) -> tuple[Any, list[int]]:
    """Open to-dos on four lists: a quarter overdue, a tenth today, half later, the rest undated."""
    from benchmarks.population import run_sql
    from reminders.services import accounts, lists, todos
    from reminders.services.inputs import parse
    from reminders.services.todo_inputs import NewTodo

    now, chance = timezone.now(), random.Random(count)
    user = accounts.create(accounts.NewAccount(username=f"with{count}"), now)
    list_ids = [lists.create(user, lists.NewList(name=f"List {n}")) for n in range(4)]

    def fields(number: int) -> dict[str, Any]:
        days = chance.choices(
            [-chance.randint(1, 90), 0, chance.randint(1, 90), None], [5, 2, 10, 3]
        )[0]
        return {
            "title": f"Send report {number}",
            "list": str(chance.choice(list_ids)),
            "priority": chance.choice([0, 0, 3, 5, 7, 9]),
            "tags": chance.sample(["home", "work", "money"], chance.randint(0, 2)),
            "due": None if days is None else (now + timedelta(days=days)).date(),
        }

    ids = todos.add(user, [parse(NewTodo, fields(number)) for number in range(count)], now)
    if connection.vendor == "postgresql":
        run_sql("VACUUM ANALYZE")  # As autovacuum would.
    return user, ids


if __name__ == "__main__":
    set_up_django()
    main(int(sys.argv[1]))

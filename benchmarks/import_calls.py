"""Run by `imports` in a process of its own: prints the seconds that a to-do takes, each way."""

import json
import time

from benchmarks.import_files import FILES, LISTS, todos
from todo_ai.startup import start_alone

SINGLY = 1000
IMPORTED = 10_000


def main() -> None:
    start_alone()
    from django.utils import timezone

    from reminders.exchange import importing
    from reminders.services import accounts, lists
    from reminders.services.inputs import parse
    from reminders.services.todo_inputs import NewTodo
    from reminders.services.todos import add

    now = timezone.now()
    user = accounts.create(accounts.NewAccount(username="singly"), now)
    names = [f"List {number}" for number in range(LISTS)]
    ids = {name: str(lists.create(user, lists.NewList(name=name))) for name in names}
    # Loads the code of both ways.
    add(user, [parse(NewTodo, {"title": "First", "repeat": "FREQ=WEEKLY"})], now)
    importing.run(user, "first.csv", b"title\nFirst", now)
    started = time.perf_counter()
    for todo in todos(SINGLY):
        add(user, [parse(NewTodo, todo | {"list": ids[todo["list"]]})], now)
    seconds = {"singly": (time.perf_counter() - started) / SINGLY}
    for name, make in FILES.items():
        user, data = accounts.create(accounts.NewAccount(username=name), now), make(IMPORTED)
        started = time.perf_counter()
        assert importing.run(user, name, data, now).created == IMPORTED
        seconds[name] = (time.perf_counter() - started) / IMPORTED
    print(json.dumps(seconds))


if __name__ == "__main__":
    main()

"""The same made-up to-dos as files of several formats, and as fields for saving one at a time."""

import csv
import io
import json
import random
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import UUID

Fields = dict[str, Any]

TITLES = ("Send the quarterly report to Dana", "给妈妈买药", "Renew the car insurance 🚗")
NOTES = ("", "", "Ask about the second invoice, and bring last year's papers.")
LISTS = 12


def todos(count: int) -> Iterator[Fields]:
    """Two in three are dated, one in three is done, one in twenty repeats."""
    chance, today = random.Random(count), datetime.now(UTC).replace(second=0, microsecond=0)
    for number in range(count):
        due = today + timedelta(days=chance.randint(2, 700), minutes=chance.randrange(1440))
        done = chance.random() < 1 / 3
        yield {
            "title": f"{chance.choice(TITLES)} {number}",
            "notes": chance.choice(NOTES),
            "list": f"List {number % LISTS}",
            "tags": chance.sample(["home", "work", "errand", "电话"], chance.randint(0, 2)),
            "priority": chance.choice([0, 0, 3, 5, 7]),
            "due": chance.choice([None, due.date().isoformat(), due.isoformat()]),
            "repeat": "FREQ=WEEKLY" if not done and chance.random() < 0.075 else None,
            "done": done,
        }


def as_csv(count: int) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, next(todos(1)))
    writer.writeheader()
    writer.writerows(todo | {"tags": ",".join(todo["tags"])} for todo in todos(count))
    return text.getvalue().encode()


def as_taskwarrior(count: int) -> bytes:
    tasks = [
        {
            "uuid": str(UUID(int=number)),
            "description": todo["title"],
            "entry": "20240105T081500Z",
            "status": "completed" if todo["done"] else "pending",
            "project": todo["list"],
            "tags": todo["tags"],
            "priority": {3: "L", 5: "M", 7: "H"}.get(todo["priority"]),
            "due": todo["due"] and _compact(todo["due"]),
            "recur": todo["repeat"] and "weekly",
            "annotations": [{"description": todo["notes"]}] if todo["notes"] else None,
        }
        for number, todo in enumerate(todos(count))
    ]
    return json.dumps(tasks, ensure_ascii=False).encode()


def as_ics(count: int) -> bytes:
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0"]
    for number, todo in enumerate(todos(count)):
        properties = {
            "UID": f"{number}@example.org",
            "CREATED": "20240105T081500Z",
            "SUMMARY": todo["title"],
            "DESCRIPTION": todo["notes"].replace(",", "\\,"),
            "CATEGORIES": ",".join(todo["tags"]),
            "PRIORITY": {3: 9, 5: 5, 7: 1}.get(todo["priority"]),
            "DUE": todo["due"] and _compact(todo["due"]),
            "RRULE": todo["repeat"],
            "STATUS": "COMPLETED" if todo["done"] else "NEEDS-ACTION",
        }
        given = (f"{name}:{value}" for name, value in properties.items() if value)
        lines += ["BEGIN:VTODO", *given, "END:VTODO"]
    return "\r\n".join([*lines, "END:VCALENDAR"]).encode()


def _compact(moment: str) -> str:
    return moment.replace("+00:00", "Z").replace("-", "").replace(":", "")


FILES: dict[str, Callable[[int], bytes]] = {
    "todos.csv": as_csv,
    "taskwarrior.json": as_taskwarrior,
    "todos.ics": as_ics,
}

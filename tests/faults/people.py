"""People with many reminders, who go on editing them through whatever happens."""

import threading
from dataclasses import dataclass
from datetime import UTC, datetime

import requests

from tests.faults.books import MOODS
from tests.support.client import ApiClient

EDITS_A_SECOND = 10
BATCH = 200


@dataclass
class Promise:
    """What a person was told of one to-do."""

    person: ApiClient
    mood: str
    due: int
    finished_by: float | None = None
    # An edit of it got no answer, so either outcome is right.
    perhaps_finished: bool = False
    perhaps_due: int | None = None
    # Its due time was changed, perhaps as it fired.
    moved: bool = False


def spelt(second):
    return datetime.fromtimestamp(second, UTC).isoformat()


def enrol(installation, books, count):
    """Four in five have a receiver that stays calm."""
    names = [f"p{number}" for number in range(count)]
    installation.run("adduser", *names)
    people = []
    for number, token in enumerate(installation.run("token", *names).split()):
        mood = MOODS[1 + number // 5 % 3] if number % 5 == 0 else "calm"
        people.append((ApiClient(installation.http, token), mood))
        people[-1][0].webhook(f"{books.url}/{mood}")
    return people


def add_todos(people, count, start, seconds, chance):
    """By id."""
    promises = {}
    for person, mood in people:
        dues = [start + chance.randrange(seconds) for _ in range(count // len(people))]
        for at in range(0, len(dues), BATCH):
            some = dues[at : at + BATCH]
            added = person.post(
                "todos/batch/", todos=[{"title": "x", "due": spelt(due)} for due in some]
            )
            promises |= {
                t["id"]: Promise(person, mood, due)
                for t, due in zip(added["results"], some, strict=True)
            }
    return promises


class Editors(threading.Thread):
    """They pick on to-dos that are about to fire, or just have."""

    def __init__(self, promises, clock, chance):
        super().__init__(daemon=True)
        self._promises, self._clock, self._chance = promises, clock, chance
        self._stopping = threading.Event()
        self.edits = 0

    def stop(self):
        self._stopping.set()
        self.join()

    def run(self):
        untouched = dict(self._promises)
        while not self._stopping.wait(1 / EDITS_A_SECOND):
            now = self._clock.now()
            near = [todo_id for todo_id, each in untouched.items() if -0.5 < each.due - now < 2]
            if near:
                todo_id = self._chance.choice(near)
                self._edit(todo_id, untouched.pop(todo_id))

    def _edit(self, todo_id, promise):
        later = int(self._clock.latest()) + 4
        change = self._chance.choice([{"done": True}, {"title": "y"}, {"due": spelt(later)}])
        try:
            saved = promise.person.request("PATCH", f"todos/{todo_id}/", change).status_code == 200
        except requests.RequestException:
            saved = False
        self.edits += saved
        if not saved:
            promise.perhaps_finished = "done" in change
            promise.perhaps_due = later if "due" in change else None
        elif "done" in change:
            promise.finished_by = self._clock.latest()
        elif "due" in change:
            promise.due, promise.moved = later, True

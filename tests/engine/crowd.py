"""Three people who do things at random to shared lists, over REST and through the tools."""

import random
from datetime import timedelta

from django.utils import timezone

from reminders.models import Todo, TodoList
from tools.models import Write

REPEATS = [None, None, None, "FREQ=DAILY", "FREQ=WEEKLY;COUNT=2", "FREQ=HOURLY;INTERVAL=5"]
ROLES = ["owner", "editor", "editor", "viewer"]
ZONES = ["Asia/Shanghai", "America/New_York", "Pacific/Kiritimati"]


class Crowd:
    """Makes up requests. Many are refused, as when a viewer edits or a to-do is in the trash."""

    def __init__(self, seed, people):
        self.dice, self.people = random.Random(seed), people
        self.pick = self.dice.choice
        for person in people[:2]:
            list_id = person.post("lists/", name=f"Of {person.name}")["id"]
            for other in (each for each in people if each is not person):
                person.post(f"lists/{list_id}/members/", user=other.name)
            person.add(list=list_id)

    def request(self):
        kinds = [self._adding, self._editing, self._acting, self._by_tool, self._sharing, self._own]
        [kind] = self.dice.choices(kinds, weights=[2, 6, 4, 6, 2, 1])
        return self.pick(self.people), kind()

    def _adding(self):
        fields = self._timing() | self._field() | {"list": self._list(), "title": self._word()}
        return "POST", "todos/", fields

    def _editing(self):
        return "PATCH", f"todos/{self._todo()}/", self._field() | self.pick([{}, self._field()])

    def _acting(self):
        path = f"todos/{self._todo()}/"
        return self.pick(
            [
                *(("POST", f"{path}{each}/", {}) for each in ("complete", "reopen", "restore")),
                ("POST", f"{path}skip/", {}),
                ("POST", f"{path}snooze/", {"until": self._time()}),
                ("POST", f"{path}move/", {"due": self._timing()["due"]}),
                ("DELETE", path, None),
                ("DELETE", f"trash/{self._todo()}/", None),
            ]
        )

    def _by_tool(self):
        ids = list(dict.fromkeys(self._todo() for _ in range(self.pick([1, 1, 2, 3]))))
        changes = [
            {"parent": self._todo()},
            {"list": self._list()},
            {"assignee": self._name()},
            {"blocked_by": [self._todo()]},
            {"clear": [self.pick(["due", "repeat", "parent", "assignee"])]},
        ]
        managing = self.pick(["share", "unshare", "share", "unshare", "delete"])
        name, arguments = self.pick(
            [
                ("update-todos", {"todos": [{"id": each} | self.pick(changes) for each in ids]}),
                ("update-todos", {"todos": [{"id": each} | self.pick(changes) for each in ids]}),
                ("complete-todos", {"ids": ids}),
                ("complete-todos", {"ids": ids, "mark": self.pick(["skipped", "reopened"])}),
                ("reschedule-todos", {"ids": ids, "when": self._timing()["due"]}),
                ("snooze-reminders", {"ids": ids}),
                ("set-reminders", {"ids": ids, "minutes_before": [self.pick([0, 90])]}),
                ("add-todos", {"todos": [{"title": self._word(), "parent": ids[0]}]}),
                ("nudge", {"ids": ids}),
                ("manage-lists", {"action": managing, "list": self._list(), "user": self._name()}),
                ("delete-todos", {"ids": ids}),
                ("undo", {}),
                ("undo", {}),
                ("undo", {"change": self._write()}),
            ]
        )
        return "POST", f"tools/{name}/", arguments

    def _sharing(self):
        path = f"lists/{self._list()}/"
        return self.pick(
            [
                ("POST", f"{path}members/", {"user": self._name(), "role": self.pick(ROLES)}),
                ("POST", f"{path}members/", {"user": self._name(), "role": self.pick(ROLES)}),
                ("DELETE", f"{path}members/{self._name()}/", None),
                ("PATCH", path, {"following": self._flag()}),
                self.pick([("DELETE", path, None), *[("POST", "lists/", {"name": "More"})] * 2]),
            ]
        )

    def _own(self):
        settings = [{"timezone": self.pick(ZONES)}, {"morning": self.pick(["07:00", "11:00"])}]
        return "PATCH", "me/", self.pick(settings)

    def _field(self):
        return self.pick(
            [
                self._timing(),
                {"title": self._word(), "tags": [self._word()]},
                {"priority": self.pick([0, 9])},
                {"list": self._list()},
                {"parent": self.pick([None, self._todo(), self._todo()])},
                {"blocked_by": self.pick([[], [self._todo()]])},
                {"assignee": self.pick([None, self._name(), self._name()])},
                {"escalate": {"user": self._name(), "after_minutes": 30}},
                {"remind": self.pick([None, [], [{"before_minutes": 60}], [{"at": self._time()}]])},
                {self.pick(["done", "paused", "following", "muted"]): self._flag()},
            ]
        )

    def _timing(self):
        due = self.pick([self._time(), self._time(), self._time()[:10]])
        counts_from = self.pick(["due", "due", "completion"])
        return {"due": due, "repeat": self.pick(REPEATS), "repeat_from": counts_from}

    def _time(self):
        return (timezone.now() + timedelta(hours=self.pick([-20, 1, 5, 30, 80]))).isoformat()

    def _todo(self):
        return str(self.pick(Todo.objects.order_by("-id").values_list("id", flat=True)[:8] or [1]))

    def _write(self):
        return str(self.pick(Write.objects.order_by("-id").values_list("id", flat=True)[:5] or [1]))

    def _list(self):
        lists = TodoList.objects.order_by("id")
        return str(
            self.pick([*lists, *lists.filter(inbox_of=None), *lists.filter(inbox_of=None)]).id
        )

    def _name(self):
        return self.pick(self.people).name

    def _word(self):
        return self.pick(["milk", "Tax", "报税", "call"])

    def _flag(self):
        return self.pick([True, False])

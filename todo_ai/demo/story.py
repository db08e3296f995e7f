"""Acts out story.toml through the services, as its people would have."""

import tomllib
from datetime import datetime, timedelta
from importlib.resources import files
from typing import Any

from reminders.core.moments import local_day
from reminders.engine.tasks import fire_due_reminders
from reminders.models import Notification, User
from reminders.services import accounts, feed, lists, members, progress, todos
from reminders.services.inputs import parse
from reminders.services.todo_inputs import NewTodo

RINGS_IN = timedelta(seconds=40)
DAY = timedelta(days=1)

Entry = dict[str, Any]


class Story:
    def __init__(self, language: str, zone: str, now: datetime) -> None:
        self._script = tomllib.loads(files(__package__).joinpath("story.toml").read_text("utf-8"))
        self._language, self._zone, self._now = language, zone, now
        self._people: dict[str, User] = {}
        self._ids: dict[str, str] = {}

    def act_out(self, password: str) -> list[str]:
        """Gives the usernames. The first is the visitor's, an admin."""
        for part, name in self._script["people"].items():
            self._people[part] = self._join(self._say(name), password)
        for key, entry in self._script["lists"].items():
            self._ids[key] = str(self._make_list(entry))
        for entry in self._script["todos"]:
            self._make_todo(entry)
        _read_the_news()
        ringing = {"title": self._say(self._script["ringing"]["title"])}
        todos.add(
            self._people["me"], [parse(NewTodo, ringing | {"due": self._now + RINGS_IN})], self._now
        )
        return [person.username for person in self._people.values()]

    def _join(self, username: str, password: str) -> User:
        fields = {"username": username, "password": password}
        fields |= {"timezone": self._zone, "language": self._language}
        return accounts.create(
            parse(accounts.NewAccount, fields), self._now, admin=not self._people
        )

    def _make_list(self, entry: Entry) -> int:
        owner = self._people[entry["owner"]]
        list_id = lists.create(owner, lists.NewList(name=self._say(entry["name"])))
        for part in entry["editors"]:
            member = members.NewMember(user=self._people[part].username)
            members.add(owner, list_id, member, self._now)
        return list_id

    def _make_todo(self, entry: Entry) -> None:
        person = self._people[entry.get("by", "me")]
        fields = parse(NewTodo, self._fields(entry))
        ticks = self._ticks(entry)
        [todo_id] = todos.add(person, [fields], ticks[0] - DAY if ticks else self._now)
        for moment in ticks:
            progress.complete(person, [todo_id], moment)
        if "key" in entry:
            self._ids[entry["key"]] = str(todo_id)

    def _ticks(self, entry: Entry) -> list[datetime]:
        if "done" in entry:
            return [self._now - entry["done"] * DAY]
        if "ticked_every" in entry:
            return [self._now + day * DAY for day in range(entry["day"], 1, entry["ticked_every"])]
        return []

    def _fields(self, entry: Entry) -> Entry:
        as_written = ("title", "notes", "priority", "repeat", "repeat_from")
        fields = {name: self._say(entry[name]) for name in as_written if name in entry}
        fields |= {name: self._ids[entry[name]] for name in ("list", "parent") if name in entry}
        fields["tags"] = [self._say(tag) for tag in entry.get("tags", [])]
        fields["blocked_by"] = [self._ids[key] for key in entry.get("blocked_by", [])]
        if "assignee" in entry:
            fields["assignee"] = self._people[entry["assignee"]].username
        if "leads" in entry:
            fields["remind"] = [{"before_minutes": minutes} for minutes in entry["leads"]]
        if "day" in entry:
            day = local_day(self._now, self._people["me"].zone) + entry["day"] * DAY
            fields["due"] = f"{day}T{entry['at']}" if "at" in entry else day
        return fields

    def _say(self, value: Any) -> Any:
        return value[self._language != "en"] if isinstance(value, list) else value


def _read_the_news() -> None:
    """Messages about assignments stay in the feed, but do not cover the first page."""
    fire_due_reminders()
    for each in Notification.objects.select_related("user"):
        feed.dismiss(each.user, each.id.hex)

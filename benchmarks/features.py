"""Each feature, and how it is asked for at each door that has it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any

from benchmarks.visitor import Visitor

Call = Callable[[Visitor], object]
_numbers = count()
DOORS = ("page", "REST", "tool", "MCP", "chat", "shell")


@dataclass
class Feature:
    page: str | tuple[str, dict[str, str]] | None = None
    rest: str | tuple[str, str, dict[str, Any]] | None = None
    tool: tuple[str, dict[str, Any]] | None = None
    chat: str | None = None
    # The doors at which it searches or ranks, and so may grow with the data.
    searches_at: tuple[str, ...] = ()
    # Untimed, before each call.
    prepare: Call = lambda visitor: None
    upload: bytes | None = None

    def at(self, door: str, visitor: Visitor) -> Callable[[], object] | None:
        """Ready to be timed, if it can be asked for at this door."""
        if call := self._call(door, visitor):
            self.prepare(visitor)
        return call

    def _call(self, door: str, visitor: Visitor) -> Callable[[], object] | None:
        match door, self.page, self.rest:
            case "page", str(path), _:
                return partial(visitor.page, path)
            case "page", (path, fields), _:
                return partial(visitor.form, path, **fields)
            case "REST", _, str(path):
                return partial(visitor.rest, "GET", path)
            case "REST", _, (method, path, body):
                return partial(visitor.rest, method, path, **body)
            case "REST", _, _ if self.upload:
                return partial(visitor.upload, self.upload)
            case "chat", _, _ if self.chat:
                return partial(visitor.chat, self.chat)
            case "tool" | "MCP" | "shell", _, _ if self.tool:
                return partial(getattr(visitor, door.lower()), *self.tool)
        return None


def features(todo: dict[str, Any]) -> dict[str, Feature]:
    """`todo` is a fresh one on the longest list, whose title is like no other."""
    id, title, area = todo["id"], todo["title"], todo["list"]
    line = "Water the ferns friday 6pm p2 @home"

    def listing(page: str | None, query: str, chat: str | None, **search: str) -> Feature:
        return Feature(page, f"todos/?{query}", ("find-todos", search), chat)

    def search(words: str, chat: str | None) -> Feature:
        asked = ("find-todos", {"query": words})
        return Feature(f"/search/?q={words}", f"todos/?q={words}", asked, chat, DOORS)

    def share(visitor: Visitor) -> None:
        visitor.rest("POST", f"lists/{area}/members/", user="bob")

    def unshare(visitor: Visitor) -> None:
        share(visitor)
        visitor.rest("DELETE", f"lists/{area}/members/bob/")

    return {
        "all open": listing(None, "", "show my tasks"),
        "a list": listing(f"/lists/{area}/", f"list={area}", "what's on my Area 0 list", list=area),
        "today": listing("/", "view=today", "what's due today", view="today"),
        "overdue": listing(None, "view=overdue", "overdue", view="overdue"),
        "upcoming": listing("/upcoming/", "view=upcoming", None, view="upcoming"),
        "one day": Feature(chat="what do I have on Friday"),
        "done": listing("/done/", "state=done", None, state="done"),
        "a common tag": listing("/tagged/?tag=work", "tag=work", None, tag="work"),
        "a rare tag": listing("/tagged/?tag=rare", "tag=rare", None, tag="rare"),
        "all tags": Feature("/tagged/"),
        "month": Feature("/calendar/"),
        "assigned": Feature("/assigned/"),
        "trash": Feature("/trash/", "trash/"),
        "lists": Feature("/settings/", "lists/", chat="my lists"),
        "overview": Feature(tool=("get-overview", {})),
        "one to-do": Feature(f"/todos/{id}/", f"todos/{id}/"),
        "reminders": Feature("/reminders/", "notifications/"),
        "search, common": search("insurance", "find insurance"),
        "search, rare": search(title, f"find {title}"),
        "next": Feature("/next/", "todos/?view=next", ("plan-day", {}), "what's next", DOORS),
        "read a line": Feature(
            ("/todos/chips/", {"text": line}), ("POST", "parse/", {"text": line})
        ),
        "add": Feature(
            ("/todos/", {"text": line}),
            ("POST", "todos/", {"text": line}),
            ("add-todos", {"todos": [{"title": "Water the ferns", "when": "friday 6pm"}]}),
            f"add {line}",
        ),
        "edit": Feature(
            (f"/todos/{id}/", {"notes": "Ring first", "was-notes": ""}),
            ("PATCH", f"todos/{id}/", {"notes": "Ring first"}),
            ("update-todos", {"todos": [{"id": id, "notes": "Ring first"}]}),
        ),
        "move": Feature(
            ("/selection/date/", {"ids": id, "due": "2101-01-01"}),
            ("POST", f"todos/{id}/move/", {"due": "2101-01-01"}),
            ("reschedule-todos", {"ids": [id], "when": "friday"}),
            f"move {title} to friday",
            ("chat",),
        ),
        "snooze": Feature(
            (f"/todos/{id}/snooze/", {}),
            ("POST", f"todos/{id}/snooze/", {}),
            ("snooze-reminders", {"ids": [id]}),
            f"snooze {title}",
            ("chat",),
        ),
        "complete": Feature(
            (f"/todos/{id}/complete/", {}),
            ("POST", f"todos/{id}/complete/", {}),
            ("complete-todos", {"ids": [id]}),
            f"complete {title}",
            ("chat",),
        ),
        "delete": Feature((f"/todos/{id}/delete/", {}), ("DELETE", f"todos/{id}/", {})),
        "undo": Feature(
            tool=("undo", {}),
            prepare=lambda visitor: visitor.tool("complete-todos", {"ids": [id]}),
        ),
        "share": Feature(
            (f"/lists/{area}/settings/members/", {"user": "bob"}),
            ("POST", f"lists/{area}/members/", {"user": "bob"}),
            prepare=unshare,
        ),
        "unshare": Feature(
            (f"/lists/{area}/settings/members/remove/", {"user": "bob"}),
            ("DELETE", f"lists/{area}/members/bob/", {}),
            prepare=share,
        ),
        "import 20": Feature(
            upload="\n".join(["title", *(f"From {id}, row {n}" for n in range(20))]).encode()
        ),
    }


def fresh_todo(visitor: Visitor) -> dict[str, Any]:
    lists = visitor.rest("GET", "lists/")["results"]
    area = next(each["id"] for each in lists if each["name"] == "Area 0")
    fields = {
        "title": f"zither{next(_numbers)}x",
        "due": "2100-01-01",
        "tags": ["rare"],
        "list": area,
    }
    return visitor.rest("POST", "todos/", **fields)

"""Who changed what on a to-do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any

from reminders.core.moments import from_iso, spell
from reminders.models import Change, User
from reminders.services.access import Access, no_such_todo
from reminders.services.drafts import PERSONAL_FIELDS, TIME_FIELDS
from reminders.services.paging import Page, PageQuery, page_of
from reminders.services.todo_views import spell_rules


@dataclass
class FieldChange:
    before: Any
    after: Any


@dataclass
class ChangeView:
    version: int
    user: str | None
    created: datetime
    fields: dict[str, FieldChange]


def of_todo(access: Access, todo_id: int, query: PageQuery) -> Page[ChangeView]:
    """Newest first, without others' own reminders or what happened on lists out of sight."""
    if not access.todos_and_trash().filter(id=todo_id).exists():
        raise no_such_todo()
    changes = Change.objects.filter(todo=todo_id).select_related("change_set__user")
    if position := query.position(digits=9):
        changes = changes.filter(version__lt=position[0])
    rows = list(changes.order_by("-version")[: query.limit + 1])
    return page_of(
        rows, query, lambda change: (change.version,), partial(_present, access, todo_id)
    )


def _present(access: Access, todo_id: int, changes: Sequence[Change]) -> list[ChangeView]:
    speller = Speller(access, [change.fields for change in changes])
    moves = Change.objects.filter(todo=todo_id, fields__has_key="list").order_by("version")
    lists = {
        version: fields["list"][1] for version, fields in moves.values_list("version", "fields")
    }

    def in_sight(version: int) -> bool:
        return lists[max(each for each in lists if each <= max(version, 1))] in access.roles

    views = []
    for change in changes:
        author = change.change_set.user
        hidden = not (in_sight(change.version - 1) and in_sight(change.version))
        fields = {
            name: FieldChange(speller.spell(name, before), speller.spell(name, after))
            for name, (before, after) in change.fields.items()
            if author == access.user or not (hidden or name in PERSONAL_FIELDS)
        }
        if fields:
            created = change.change_set.created.astimezone(access.user.zone)
            views.append(
                ChangeView(change.version, author.username if author else None, created, fields)
            )
    return views


class Speller:
    """Spells stored values as the API does, leaving out to-dos that the reader cannot see."""

    def __init__(self, access: Access, changes: Sequence[Mapping[str, Any]]) -> None:
        def values(name: str) -> list[Any]:
            return [each for fields in changes for each in fields.get(name, ()) if each]

        self.user = access.user
        named = [*values("assignee"), *(each["user"] for each in values("escalate"))]
        self.usernames = dict(User.objects.filter(id__in=named).values_list("id", "username"))
        linked = [*values("parent"), *(each for ids in values("blocked_by") for each in ids)]
        self.todos = set(
            access.todos_and_trash().filter(id__in=linked).values_list("id", flat=True)
        )
        self.lists = access.roles

    def spell(self, name: str, value: Any) -> Any:
        if value is None:
            return None
        if name in TIME_FIELDS:
            return spell(from_iso(value), self.user.zone)
        match name:
            case "list":
                return str(value) if value in self.lists else None
            case "parent":
                return str(value) if value in self.todos else None
            case "blocked_by":
                return [str(each) for each in value if each in self.todos]
            case "assignee":
                return self.usernames.get(value)
            case "escalate":
                return value | {"user": self.usernames.get(value["user"])}
            case "repeat":
                return {name: value[name] for name in ("rule", "from_completion", "timezone")}
            case "remind":
                return spell_rules(value, self.user)
        return value

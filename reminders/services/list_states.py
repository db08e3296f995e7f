"""A list's name and members at one moment, so that a change to them can be taken back."""

from datetime import datetime
from typing import TypedDict

from django.db import transaction
from django.utils.translation import gettext as _

from reminders.errors import ConflictError
from reminders.models import Membership, Todo, TodoList, User
from reminders.services import lists, members
from reminders.services.access import Access


class ListState(TypedDict):
    name: str
    roles: dict[str, str]
    followers: list[str]
    # Who joined first, which decides who inherits it. PostgreSQL keeps no order of JSON keys.
    seniority: list[str]


def snapshot(list_id: int) -> ListState | None:
    on_it = Membership.objects.filter(list=list_id).order_by("id")
    rows = list(on_it.values_list("list__name", "user__username", "role", "following"))
    if not rows:
        return None
    roles, followers = {row[1]: row[2] for row in rows}, [row[1] for row in rows if row[3]]
    return {"name": rows[0][0], "roles": roles, "followers": followers, "seniority": list(roles)}


@transaction.atomic
def put_back(
    user: User, list_id: int, before: ListState | None, after: ListState | None, now: datetime
) -> None:
    """Refuses if what the change did has been changed again, or built on."""
    Access.locked(user)
    current = snapshot(list_id)
    if before is None:
        if current != after or Todo.objects.filter(list=list_id, deleted_at=None).exists():
            raise _changed_since()
        lists.delete(user, list_id, now)
    elif after is None:
        _recreate(list_id, before)
    elif current is None or not _still_holds(before, after, current):
        raise _changed_since()
    else:
        _restore(user, list_id, before, after, now)


def _recreate(list_id: int, state: ListState) -> None:
    """Under its old id, which its to-dos' history names."""
    made = TodoList.objects.create(id=list_id, name=state["name"])
    people = User.objects.filter(username__in=state["roles"])
    Membership.objects.bulk_create(
        Membership(
            list=made,
            user=person,
            role=state["roles"][person.username],
            following=person.username in state["followers"],
        )
        for person in sorted(people, key=lambda each: state["seniority"].index(each.username))
    )
    lists.announce(list_id)


def changed_people(before: ListState, after: ListState) -> set[str]:
    return {name for name, _role in before["roles"].items() ^ after["roles"].items()}


def _still_holds(before: ListState, after: ListState, current: ListState) -> bool:
    renamed_again = before["name"] != after["name"] != current["name"]
    return not (renamed_again or changed_people(before, after) & changed_people(after, current))


def _restore(user: User, list_id: int, before: ListState, after: ListState, now: datetime) -> None:
    if before["name"] != after["name"]:
        lists.update(user, list_id, lists.ListPatch(name=before["name"]), now)
    for name in changed_people(before, after):
        if role := before["roles"].get(name):
            members.add(
                user, list_id, members.NewMember.model_validate({"user": name, "role": role}), now
            )
        elif Todo.objects.filter(list=list_id, assignee__username=name).exists():
            raise _changed_since()
        else:
            members.remove(user, list_id, name, now)


def _changed_since() -> ConflictError:
    return ConflictError("list", _("The list has changed since, so it was left as it is."))

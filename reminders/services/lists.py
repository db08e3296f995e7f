"""Lists, the unit of sharing."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from reminders import events
from reminders.core import limits
from reminders.errors import InvalidError, NotFoundError, QuotaError
from reminders.models import Membership, Role, Todo, TodoList, User
from reminders.models.prepared import Prepared, given
from reminders.models.todos import OPEN
from reminders.services import scheduling, todos, trash
from reminders.services.access import Access
from reminders.services.editing import Edit, editing, tell_members
from reminders.services.inputs import LEFT_OUT, Input, Name
from reminders.services.turns import in_turns


class NewList(Input):
    name: Name


class ListPatch(Input):
    name: Name = LEFT_OUT
    following: bool = LEFT_OUT


@dataclass
class ListView:
    """`role` and `following` are the reader's own."""

    id: str
    name: str
    inbox: bool
    role: str
    following: bool


def all_of(user: User) -> list[ListView]:
    """The Inbox first, since it is made first."""
    return [
        ListView(str(list_id), _("Inbox") if inbox_of else name, bool(inbox_of), role, following)
        for list_id, name, inbox_of, role, following in _lists_of(user=user.id)
    ]


def get(user: User, list_id: int) -> ListView:
    return pick(all_of(user), list_id)


def pick(theirs: Iterable[ListView], list_id: int) -> ListView:
    for each in theirs:
        if each.id == str(list_id):
            return each
    raise NotFoundError("id", _("There is no such list."))


@transaction.atomic
def create(user: User, fields: NewList, *, inbox: bool = False) -> int:
    if user.memberships.filter(role=Role.OWNER).count() >= limits.LISTS:
        message = _("You own %(limit)s lists, the most allowed. Delete or leave one first.")
        raise QuotaError("name", message % {"limit": limits.LISTS})
    made = TodoList.objects.create(name=fields.name, inbox_of=user if inbox else None)
    Membership.objects.create(list=made, user=user, role=Role.OWNER)
    events.publish([user.id])
    return made.id


def update(user: User, list_id: int, patch: ListPatch, now: datetime) -> None:
    with transaction.atomic():
        access = Access.locked(user)
        access.require(list_id, Role.OWNER if patch.given("name") else Role.VIEWER, "id")
        if patch.given("name"):
            refuse_inbox(list_id, "name")
            TodoList.objects.filter(id=list_id).update(name=patch.name)
        if patch.given("following"):
            Membership.objects.filter(list=list_id, user=user).update(following=patch.following)
    if patch.given("following"):
        plan_reminders(user, list_id, now)
    announce(list_id)


def plan_reminders(user: User, list_id: int, now: datetime) -> None:
    """Of all its open to-dos, after a member or a group chat began or ceased to follow it."""
    on_it = Todo.objects.filter(OPEN, list=list_id)
    for ids in in_turns(list(on_it.values_list("id", flat=True))):
        with transaction.atomic():
            Access.locked(user)
            scheduling.refresh(list(on_it.filter(id__in=ids)), now)


def delete(user: User, list_id: int, now: datetime) -> None:
    """Its to-dos go to the trash, from where they are restored to this person's Inbox."""
    tops = Todo.objects.filter(list=list_id, parent=None)

    def clear(edit: Edit, these: QuerySet[Todo]) -> None:
        edit.access.require(list_id, Role.OWNER, "id")
        refuse_inbox(list_id, "id")
        drafts = edit.include(these)
        todos.move_to_list(edit, dict.fromkeys(drafts, _inbox_after(edit, list_id)))
        trash.discard(edit, drafts)

    for ids in in_turns(list(tops.values_list("id", flat=True))):
        with editing(user, now) as edit:
            clear(edit, tops.filter(id__in=ids))
    with editing(user, now) as edit:
        clear(edit, tops.all())  # What was added meanwhile.
        edit.save()
        announce(list_id)
        TodoList.objects.filter(id=list_id).delete()


def refuse_inbox(list_id: int, field: str) -> None:
    if TodoList.objects.filter(id=list_id, inbox_of__isnull=False).exists():
        raise InvalidError(field, _("The Inbox cannot be renamed, shared or deleted."))


def _inbox_after(edit: Edit, list_id: int) -> int:
    """An admin who deletes others' list leaves its to-dos to its first owner."""
    if list_id not in edit.user.overseen:
        return edit.access.inbox_id
    owners = Membership.objects.filter(list=list_id, role=Role.OWNER).order_by("id")
    return int(owners.values_list("user__inbox", flat=True)[0])


def announce(list_id: int) -> None:
    tell_members([list_id])


@Prepared
def _lists_of() -> QuerySet[Any, Any]:
    theirs = Membership.objects.filter(user=given("user")).order_by("id")
    return theirs.values_list("list", "list__name", "list__inbox_of", "role", "following")

"""Who is on a list. A list always keeps an owner."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from reminders.core.text import fold
from reminders.errors import InvalidError, NotFoundError
from reminders.models import Membership, Reminder, Role, Todo, User
from reminders.models.todos import OPEN
from reminders.services import lists, scheduling
from reminders.services.access import Access
from reminders.services.editing import editing
from reminders.services.inputs import Input
from reminders.services.turns import in_turns

RoleName = Literal["owner", "editor", "viewer"]


class NewMember(Input):
    user: str
    role: RoleName = "editor"


class MemberPatch(Input):
    role: RoleName


@dataclass
class MemberView:
    user: str
    role: str


def of_list(user: User, list_id: int) -> list[MemberView]:
    Access(user).require(list_id, Role.VIEWER, "id")
    members = Membership.objects.filter(list=list_id).order_by("id")
    return [MemberView(*row) for row in members.values_list("user__username", "role")]


def of_all_lists(user: User) -> dict[int, list[MemberView]]:
    by_list = defaultdict(list)
    members = Membership.objects.filter(list__members__user=user).order_by("id")
    for list_id, username, role in members.values_list("list", "user__username", "role"):
        by_list[list_id].append(MemberView(username, role))
    return by_list


@transaction.atomic
def add(user: User, list_id: int, fields: NewMember, now: datetime) -> MemberView:
    """Adding someone who is a member already changes their role."""
    Access.locked(user).require(list_id, Role.OWNER, "id")
    lists.refuse_inbox(list_id, "user")
    person = User.objects.filter(folded_name=fold(fields.user.strip()), is_active=True).first()
    if person is None:
        raise InvalidError("user", _("Nobody here has that username."))
    Membership.objects.update_or_create(
        list_id=list_id, user=person, defaults={"role": fields.role}
    )
    _settle(list_id, person.id, now)
    return MemberView(person.username, fields.role)


@transaction.atomic
def change(
    user: User, list_id: int, username: str, patch: MemberPatch, now: datetime
) -> MemberView:
    Access.locked(user).require(list_id, Role.OWNER, "id")
    _member(list_id, username)
    return add(user, list_id, NewMember(user=username, role=patch.role), now)


def remove(user: User, list_id: int, username: str, now: datetime) -> None:
    """An owner removes anyone; anyone may leave. Their to-dos become unassigned."""
    with editing(user, now) as edit:
        edit.access.require(list_id, Role.VIEWER, "id")
        member = _member(list_id, username)
        if member.user_id != user.id:
            edit.access.require(list_id, Role.OWNER, "id")
        lists.announce(list_id)
        member.delete()
        theirs = Q(assignee=member.user_id) | Q(escalate_to=member.user_id)
        for draft in edit.include(Todo.objects.filter(theirs, list=list_id)):
            draft.todo.release(member.user_id)
        edit.save()
        _settle(list_id, member.user_id, now)


def _member(list_id: int, username: str) -> Membership:
    member = Membership.objects.filter(list=list_id, user__folded_name=fold(username)).first()
    if member is None:
        raise NotFoundError("user", _("That person is not on this list."))
    return member


def _settle(list_id: int, user_id: int, now: datetime) -> None:
    if not Membership.objects.filter(list=list_id, role=Role.OWNER).exists():
        raise InvalidError("role", _("A list needs an owner. Make someone else one first."))
    members = Membership.objects.filter(list=list_id).values("user")
    # Owners stand in for a creator who has left, so any change of members can touch those.
    orphaned = Q(assignee=None) & (Q(creator=None) | ~Q(creator__in=members))
    theirs = Exists(Reminder.objects.filter(todo=OuterRef("id"), user=user_id))
    touched = Todo.objects.filter(OPEN, orphaned | Q(theirs), list=list_id)
    for ids in in_turns(list(touched.values_list("id", flat=True))):
        scheduling.refresh(list(Todo.objects.filter(id__in=ids)), now)
    lists.announce(list_id)

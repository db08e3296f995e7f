"""Who is on a list. A list always keeps an owner."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from django.db import transaction
from django.utils.translation import gettext as _

from reminders.core import limits
from reminders.core.text import fold
from reminders.errors import InvalidError, NotFoundError, QuotaError
from reminders.models import Membership, Role, User
from reminders.models.lists import Handover
from reminders.services import handovers, lists
from reminders.services.access import Access
from reminders.services.inputs import Input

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


def of_list(access: Access, list_id: int) -> list[MemberView]:
    access.require(list_id, Role.VIEWER, "id")
    members = Membership.objects.filter(list=list_id).order_by("id")
    return [MemberView(*row) for row in members.values_list("user__username", "role")]


def of_all_lists(user: User) -> dict[int, list[MemberView]]:
    by_list = defaultdict(list)
    members = Membership.objects.filter(list__members__user=user).order_by("id")
    for list_id, username, role in members.values_list("list", "user__username", "role"):
        by_list[list_id].append(MemberView(username, role))
    return by_list


def add(user: User, list_id: int, fields: NewMember, now: datetime) -> MemberView:
    """Adding someone who is a member already changes their role."""
    with transaction.atomic():
        Access.locked(user).require(list_id, Role.OWNER, "id")
        lists.refuse_inbox(list_id, "user")
        person = User.objects.filter(folded_name=fold(fields.user.strip()), is_active=True).first()
        if person is None:
            raise InvalidError("user", _("Nobody here has that username."))
        if Membership.objects.filter(list=list_id).exclude(user=person).count() >= limits.MEMBERS:
            message = _("This list has %(limit)s members, the most allowed.")
            raise QuotaError("user", message % {"limit": limits.MEMBERS})
        Membership.objects.update_or_create(
            list_id=list_id, user=person, defaults={"role": fields.role}
        )
        rest = _settle(user, list_id, person.id, now)
    handovers.finish(user, rest, now)
    return MemberView(person.username, fields.role)


def change(
    user: User, list_id: int, username: str, patch: MemberPatch, now: datetime
) -> MemberView:
    with transaction.atomic():
        Access.locked(user).require(list_id, Role.OWNER, "id")
        member = _member(list_id, username)
        member.role = patch.role
        member.save(update_fields=["role"])
        rest = _settle(user, list_id, member.user_id, now)
    handovers.finish(user, rest, now)
    return MemberView(member.user.username, member.role)


def remove(user: User, list_id: int, username: str, now: datetime) -> None:
    """An owner removes anyone; anyone may leave. Their to-dos become unassigned."""
    with transaction.atomic():
        access = Access.locked(user)
        access.require(list_id, Role.VIEWER, "id")
        member = _member(list_id, username)
        if member.user_id != user.id:
            access.require(list_id, Role.OWNER, "id")
        lists.announce(list_id)
        member.delete()
        rest = _settle(user, list_id, member.user_id, now)
    handovers.finish(user, rest, now)


def _member(list_id: int, username: str) -> Membership:
    member = Membership.objects.filter(list=list_id, user__folded_name=fold(username)).first()
    if member is None:
        raise NotFoundError("user", _("That person is not on this list."))
    return member


def _settle(user: User, list_id: int, member_id: int, now: datetime) -> Handover | None:
    if not Membership.objects.filter(list=list_id, role=Role.OWNER).exists():
        raise InvalidError("role", _("A list needs an owner. Make someone else one first."))
    lists.announce(list_id)
    return handovers.begin(user, list_id, member_id, now)

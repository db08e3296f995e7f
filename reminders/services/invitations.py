"""One-time links that make an account, join a list, or do both.

Any owner may invite people who have an account. A new account can use the model and the mail
server, so only the link of an admin, or of someone whom an admin has allowed, makes one.
A link is good only while its maker could still make it.
"""

import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from reminders.errors import DeniedError, InvalidError, NotFoundError, QuotaError
from reminders.models import Invitation, Membership, Role, User
from reminders.sealing import digest
from reminders.services import accounts, lists, members
from reminders.services.access import Access, lock_across_lists
from reminders.services.inputs import Input, parse

VALID_FOR = timedelta(days=7)
MOST_OPEN = 100


class NewInvitation(Input):
    role: members.RoleName = "editor"


class InvitationCode(Input):
    code: str


@dataclass
class InvitationView:
    """`makes_account` says whether it also works for someone who has no account yet."""

    id: str
    invited_by: str | None
    role: str | None
    makes_account: bool
    expires: datetime


@dataclass
class IssuedInvitation(InvitationView):
    code: str


def brings_people_in(user: User) -> bool:
    return user.is_superuser or user.may_invite


def for_first_account(now: datetime) -> str | None:
    """A code that makes an admin, as long as there is none."""
    return None if _has_admin() else _store(Invitation(), now)


def invite(user: User, now: datetime) -> IssuedInvitation:
    if not brings_people_in(user):
        raise DeniedError("user", _("Only an admin can do that."))
    return _issue(user, Invitation(), now)


@transaction.atomic
def invite_to_list(
    user: User, list_id: int, fields: NewInvitation, now: datetime
) -> IssuedInvitation:
    Access.locked(user).require(list_id, Role.OWNER, "id")
    lists.refuse_inbox(list_id, "id")
    invitation = Invitation(list_id=list_id, role=fields.role, makes_account=brings_people_in(user))
    return _issue(user, invitation, now)


def of_person(user: User, now: datetime) -> list[InvitationView]:
    """Their unused links that only make an account."""
    return [_view(each, user) for each in _open(now).filter(invited_by=user, list=None)]


def of_list(user: User, list_id: int, now: datetime) -> list[InvitationView]:
    Access(user).require(list_id, Role.OWNER, "id")
    return [_view(each, user) for each in _open(now).filter(list=list_id)]


def revoke(user: User, invitation_id: int) -> None:
    """By its maker, or by an owner of its list."""
    owned = Membership.objects.filter(user=user, role=Role.OWNER).values("list")
    theirs = Invitation.objects.filter(invited_by=user) | Invitation.objects.filter(list__in=owned)
    deleted, _kinds = theirs.filter(id=invitation_id).delete()
    if not deleted:
        raise _spent("id")


def check(code: str, now: datetime) -> Invitation:
    invitation = _open(now).filter(digest=digest(code)).select_related("list").first()
    if invitation is None or not _still_stands(invitation):
        raise _spent()
    return invitation


def makes_account(invitation: Invitation) -> bool:
    inviter = invitation.invited_by
    return invitation.makes_account and (inviter is None or brings_people_in(inviter))


@transaction.atomic
def accept(code: str, fields: accounts.NewAccount, now: datetime) -> User:
    """By someone new."""
    invitation = _locked(code, now)
    if not makes_account(invitation):
        raise DeniedError("code", _("This link is for people who have an account here."))
    user = accounts.create(fields, now, admin=invitation.invited_by is None)
    _use(invitation, user, now)
    return user


@transaction.atomic
def join(user: User, code: str, now: datetime) -> int:
    """By someone with an account. A member keeps their role, and leaves the link unused."""
    invitation = _locked(code, now)
    if invitation.list_id is None:
        raise InvalidError("code", _("This link makes an account, and you have one."))
    if not user.memberships.filter(list=invitation.list_id).exists():
        _use(invitation, user, now)
    return invitation.list_id


def _has_admin() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def _open(now: datetime) -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires__gt=now).select_related("invited_by").order_by("id")


def _issue(user: User, invitation: Invitation, now: datetime) -> IssuedInvitation:
    if _open(now).filter(invited_by=user).count() >= MOST_OPEN:
        message = _("You have %(limit)s unused links, the most allowed. Revoke one first.")
        raise QuotaError("role", message % {"limit": MOST_OPEN})
    invitation.invited_by = user
    code = _store(invitation, now)
    return IssuedInvitation(**vars(_view(invitation, user)), code=code)


def _store(invitation: Invitation, now: datetime) -> str:
    code = secrets.token_urlsafe(24)
    invitation.digest, invitation.expires = digest(code), now + VALID_FOR
    invitation.save()
    return code


def _still_stands(invitation: Invitation) -> bool:
    inviter = invitation.invited_by
    if inviter is None:
        return not _has_admin()
    if invitation.list_id is None:
        return inviter.is_active and brings_people_in(inviter)
    owns = inviter.memberships.filter(list=invitation.list_id, role=Role.OWNER)
    return inviter.is_active and owns.exists()


def _locked(code: str, now: datetime) -> Invitation:
    """Read again under the locks, so that of two people who use it at once one is refused."""
    if inviter := check(code, now).invited_by:
        Access.locked(inviter)
    lock_across_lists()
    return check(code, now)


def _use(invitation: Invitation, user: User, now: datetime) -> None:
    invitation.delete()
    if invitation.invited_by and invitation.list_id:
        member = parse(members.NewMember, {"user": user.username, "role": invitation.role})
        members.add(invitation.invited_by, invitation.list_id, member, now)


def _view(invitation: Invitation, reader: User) -> InvitationView:
    return InvitationView(
        id=str(invitation.id),
        invited_by=invitation.invited_by.username if invitation.invited_by else None,
        role=invitation.role or None,
        makes_account=makes_account(invitation),
        expires=invitation.expires.astimezone(reader.zone),
    )


def _spent(field: str = "code") -> NotFoundError:
    return NotFoundError(field, _("This link has been used or has expired."))

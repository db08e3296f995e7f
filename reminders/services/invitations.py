"""One-time links that make an account."""

import secrets
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from reminders.errors import NotFoundError
from reminders.models import Invitation, User
from reminders.sealing import digest
from reminders.services import accounts
from reminders.services.access import lock_across_lists, require_admin

VALID_FOR = timedelta(days=7)


def for_first_account(now: datetime) -> str | None:
    """A code that makes an admin, as long as there is none."""
    return None if _has_admin() else _issue(None, now)


def invite(user: User, now: datetime) -> str:
    require_admin(user)
    return _issue(user, now)


def check(code: str, now: datetime) -> Invitation:
    invitation = _matching(code).filter(expires__gt=now).first()
    if invitation is None or (invitation.invited_by_id is None and _has_admin()):
        raise NotFoundError("code", _("This link has been used or has expired."))
    return invitation


@transaction.atomic
def accept(code: str, fields: accounts.NewAccount, now: datetime) -> User:
    lock_across_lists()
    first = check(code, now).invited_by_id is None
    _matching(code).delete()
    return accounts.create(fields, now, admin=first)


def _has_admin() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def _issue(inviter: User | None, now: datetime) -> str:
    code = secrets.token_urlsafe(24)
    Invitation.objects.create(digest=digest(code), invited_by=inviter, expires=now + VALID_FOR)
    return code


def _matching(code: str) -> QuerySet[Invitation]:
    return Invitation.objects.filter(digest=digest(code))

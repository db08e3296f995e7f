"""What an admin may do to other people's accounts and lists."""

from collections.abc import Iterable
from copy import copy

from django.db import transaction
from django.utils.translation import gettext as _

from reminders.errors import InvalidError, NotFoundError
from reminders.models import Reminder, User
from reminders.services.access import lock_across_lists, require_admin
from reminders.services.inputs import LEFT_OUT, Input


class Standing(Input):
    admin: bool = LEFT_OUT
    active: bool = LEFT_OUT
    may_invite: bool = LEFT_OUT


def overseer(admin: User, list_ids: Iterable[int], zone: str | None = None) -> User:
    """The admin, whom any service will take for an owner of these lists. History names them.

    `zone` is the one that their dates are meant in, if not their own.
    """
    require_admin(admin)
    acting = copy(admin)
    acting.overseen, acting.timezone = frozenset(list_ids), zone or admin.timezone
    return acting


@transaction.atomic
def set_standing(admin: User, person_id: int, standing: Standing) -> None:
    """An account that is not active cannot sign in, use its tokens or be reminded."""
    require_admin(admin)
    lock_across_lists()
    if False in (standing.admin, standing.active):
        keep_an_admin(person_id, "admin" if standing.admin is False else "active")
    columns = {
        "is_superuser": standing.admin,
        "is_staff": standing.admin,
        "is_active": standing.active,
        "may_invite": standing.may_invite,
    }
    person = User.objects.filter(id=person_id, leaving=False)
    if not person.exists():
        raise NotFoundError("id", _("Nobody here has that username."))
    person.update(**{name: value for name, value in columns.items() if value is not None})


def try_reminders_again(admin: User, ids: Iterable[int]) -> int:
    """Those that were set aside, without waiting for the hourly try. Says how many."""
    require_admin(admin)
    return Reminder.objects.filter(id__in=ids, set_aside__isnull=False).update(set_aside=None)


def is_last_admin(person_id: int) -> bool:
    admins = User.objects.filter(is_superuser=True, is_active=True)
    return list(admins.values_list("id", flat=True)[:2]) == [person_id]


def keep_an_admin(person_id: int, field: str) -> None:
    """Call it under `lock_across_lists`, or two admins could each leave it to the other."""
    if is_last_admin(person_id):
        raise InvalidError(field, _("This is the only admin. Make someone else one first."))

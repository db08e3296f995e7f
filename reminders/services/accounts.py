"""People's accounts and settings."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Annotated, Literal
from zoneinfo import available_timezones

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from pydantic import AfterValidator, Field

from reminders import events
from reminders.errors import InvalidError
from reminders.models import User
from reminders.services import lists, scheduling
from reminders.services.access import Access
from reminders.services.inputs import LEFT_OUT, Clock, Input


@cache
def zone_names() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def _known_zone(name: str) -> str:
    if name not in zone_names():
        raise ValueError(_("Choose a time zone such as Asia/Shanghai or Europe/London."))
    return name


def _username(text: str) -> str:
    name = unicodedata.normalize("NFKC", text).strip()
    if not re.fullmatch(r"\w[\w.@+-]{0,149}", name):
        raise ValueError(_("A username is letters and digits, and may hold . @ + - and _."))
    return name


Zone = Annotated[str, AfterValidator(_known_zone)]
Language = Literal["en", "zh-hans"]
Password = Annotated[str, Field(max_length=1000)]


class NewAccount(Input):
    username: Annotated[str, AfterValidator(_username)]
    password: Password | None = None
    timezone: Zone = "UTC"
    language: Language = "en"


class NewPassword(Input):
    password: Password


class ProfilePatch(Input):
    timezone: Zone = LEFT_OUT
    language: Language = LEFT_OUT
    morning: Clock = LEFT_OUT
    quiet_hours: None = None


@dataclass
class Profile:
    username: str
    admin: bool
    timezone: str
    language: str
    morning: str
    quiet_hours: None


def create(fields: NewAccount, now: datetime, *, admin: bool = False) -> User:
    """With no password, nobody can sign in until one is set from a link."""
    user = User(
        username=fields.username,
        timezone=fields.timezone,
        language=fields.language,
        is_staff=admin,
        is_superuser=admin,
        date_joined=now,
    )
    if fields.password is None:
        user.set_unusable_password()
    else:
        _choose_password(user, fields.password)
    try:
        with transaction.atomic():
            user.save()
            lists.create(user, lists.NewList(name="Inbox"), inbox=True)
            scheduling.start_mornings(user, now)
    except IntegrityError:
        raise InvalidError("username", _("That username is taken.")) from None
    return user


def set_password(user: User, fields: NewPassword) -> None:
    _choose_password(user, fields.password)
    user.save(update_fields=["password"])


def profile(user: User) -> Profile:
    morning = user.morning.isoformat("seconds" if user.morning.second else "minutes")
    return Profile(user.username, user.is_superuser, user.timezone, user.language, morning, None)


@transaction.atomic
def update(user: User, patch: ProfilePatch, now: datetime) -> None:
    Access.locked(user)
    user.refresh_from_db(fields=["timezone", "morning"])
    clock = (user.timezone, user.morning)
    names = patch.model_fields_set - {"quiet_hours"}
    for name in names:
        setattr(user, name, getattr(patch, name))
    user.save(update_fields=names)
    if (user.timezone, user.morning) != clock:
        scheduling.follow_new_clock(user, now)
    events.publish([user.id])


def _choose_password(user: User, password: str) -> None:
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise InvalidError.of({"password": error.messages}) from None
    user.set_password(password)

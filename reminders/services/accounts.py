"""People's accounts and settings."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from pydantic import AfterValidator, Field

from reminders import events
from reminders.errors import InvalidError
from reminders.models import User
from reminders.services import clocks, lists, repeats
from reminders.services.editing import editing
from reminders.services.inputs import LEFT_OUT, Clock, Input, Zone


def _username(text: str) -> str:
    name = unicodedata.normalize("NFKC", text).strip()
    if not re.fullmatch(r"\w[\w.@+-]{0,149}", name):
        raise ValueError(_("A username is letters and digits, and may hold . @ + - and _."))
    return name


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
    date_order: Literal["month-first", "day-first"] = LEFT_OUT
    quiet_hours: None = None


@dataclass
class Profile:
    username: str
    admin: bool
    timezone: str
    language: str
    morning: str
    date_order: str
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
            clocks.start_mornings(user, now)
    except IntegrityError:
        raise InvalidError("username", _("That username is taken.")) from None
    return user


def set_password(user: User, fields: NewPassword) -> None:
    _choose_password(user, fields.password)
    user.save(update_fields=["password"])


def profile(user: User) -> Profile:
    morning = user.morning.isoformat("seconds" if user.morning.second else "minutes")
    order = "day-first" if user.day_first else "month-first"
    return Profile(
        user.username, user.is_superuser, user.timezone, user.language, morning, order, None
    )


def update(user: User, patch: ProfilePatch, now: datetime) -> None:
    changes = patch.model_dump(include={"timezone", "language", "morning"}, exclude_unset=True)
    if patch.given("date_order"):
        changes["day_first"] = patch.date_order == "day-first"
    with editing(user, now) as edit:
        user.refresh_from_db(fields=["timezone", "morning"])
        old_zone, old_morning = user.timezone, user.morning
        for name, value in changes.items():
            setattr(user, name, value)
        user.save(update_fields=changes)
        if user.timezone != old_zone:
            repeats.follow_owner(edit, old_zone)
            edit.save()
        if new_clock := (user.timezone, user.morning) != (old_zone, old_morning):
            clocks.move_morning(user, ZoneInfo(old_zone), now)
    if new_clock:
        clocks.move_dated_reminders(user, ZoneInfo(old_zone), now)
    events.publish([user.id])


def _choose_password(user: User, password: str) -> None:
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise InvalidError.of({"password": error.messages}) from None
    user.set_password(password)

"""People's accounts and settings."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import datetime, time
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from pydantic import AfterValidator, Field, model_validator

from reminders import events
from reminders.core import limits
from reminders.core.moments import instant_of
from reminders.errors import InvalidError
from reminders.models import User
from reminders.services import clocks, destinations, lists, peace, repeats
from reminders.services.editing import editing
from reminders.services.inputs import LEFT_OUT, Clock, Input, Moment, NagTimes, Zone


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


class QuietHours(Input):
    start: Clock
    end: Clock

    @model_validator(mode="after")
    def has_a_length(self) -> Self:
        if self.start == self.end:
            raise ValueError(_("Quiet hours cannot start and end at the same time."))
        return self


class ProfilePatch(Input):
    timezone: Zone = LEFT_OUT
    language: Language = LEFT_OUT
    morning: Clock = LEFT_OUT
    date_order: Literal["month-first", "day-first"] = LEFT_OUT
    quiet_hours: QuietHours | None = None
    paused_until: Moment | None = Field(
        default=None, description="Holds every message until then; a date means its morning."
    )
    nag_minutes: Annotated[int, Field(ge=0, le=limits.NAG_MINUTES)] | None = None
    nag_times: NagTimes = LEFT_OUT


@dataclass
class QuietHoursView:
    start: str
    end: str


@dataclass
class Profile:
    username: str
    admin: bool
    timezone: str
    language: str
    morning: str
    date_order: str
    quiet_hours: QuietHoursView | None
    paused_until: datetime | None
    nag_minutes: int | None
    nag_times: int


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


def set_password(user: User, fields: NewPassword, keep_browser: int | None = None) -> None:
    """Signs out every browser, since a session holds a hash of the password, and ends Web Push.

    `keep_browser` is the destination of the one in use.
    """
    _choose_password(user, fields.password)
    with transaction.atomic():
        user.save(update_fields=["password"])
        destinations.forget_browsers(user, keep=keep_browser)


def profile(user: User) -> Profile:
    start, end = user.quiet_start, user.quiet_end
    return Profile(
        username=user.username,
        admin=user.is_superuser,
        timezone=user.timezone,
        language=user.language,
        morning=_spell(user.morning),
        date_order="day-first" if user.day_first else "month-first",
        quiet_hours=QuietHoursView(_spell(start), _spell(end)) if start and end else None,
        paused_until=user.paused_until and user.paused_until.astimezone(user.zone),
        nag_minutes=user.nag_minutes,
        nag_times=user.nag_times,
    )


def update(user: User, patch: ProfilePatch, now: datetime) -> None:
    changes = _columns(user, patch, now)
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
    if changes.keys() & {"timezone", "quiet_start", "paused_until", "nag_minutes"}:
        peace.reconsider(user, now)
    events.publish([user.id])


def _columns(user: User, patch: ProfilePatch, now: datetime) -> dict[str, Any]:
    as_given = {"timezone", "language", "morning", "nag_times"}
    changes = patch.model_dump(include=as_given, exclude_unset=True)
    if patch.given("date_order"):
        changes["day_first"] = patch.date_order == "day-first"
    if patch.given("nag_minutes"):
        changes["nag_minutes"] = patch.nag_minutes or None
    if patch.given("quiet_hours"):
        hours = patch.quiet_hours
        changes |= {"quiet_start": hours and hours.start, "quiet_end": hours and hours.end}
    if patch.given("paused_until"):
        zone, morning = ZoneInfo(patch.timezone or user.timezone), patch.morning or user.morning
        until = patch.paused_until and instant_of(patch.paused_until, morning, zone)
        if until and until <= now and until != user.paused_until:
            raise InvalidError("paused_until", _("That time has passed."))
        changes["paused_until"] = until
    return changes


def _spell(clock: time) -> str:
    return clock.isoformat("seconds" if clock.second else "minutes")


def _choose_password(user: User, password: str) -> None:
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise InvalidError.of({"password": error.messages}) from None
    user.set_password(password)

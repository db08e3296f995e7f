"""Checks a password, and slows down whoever guesses it or keeps asking for a new one."""

from datetime import datetime, timedelta
from typing import Annotated, NamedTuple

from django.contrib.auth import authenticate
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from pydantic import Field

from reminders.core.text import fold
from reminders.errors import InvalidError, ThrottledError
from reminders.models import SignInAttempt, User
from reminders.services import accounts, allowances
from reminders.services.accounts import Password
from reminders.services.inputs import Input


class Throttle(NamedTuple):
    is_reset: bool
    window: timedelta
    # The tightest, so that one stranger cannot lock a person out.
    per_name_and_address: int
    per_name: int
    per_address: int


GUESSES = Throttle(False, timedelta(minutes=15), 8, 40, 100)
RESETS = Throttle(True, timedelta(hours=1), 3, 6, 20)


class Username(Input):
    username: Annotated[str, Field(max_length=150)]


class Credentials(Username):
    password: Password


class OwnPassword(Input):
    password: Password


class PasswordChange(Input):
    current: Password
    password: Password


def check(credentials: Credentials, address: str, now: datetime) -> User:
    attempts = _count(GUESSES, credentials.username, address, now)
    user = authenticate(username=credentials.username.strip(), password=credentials.password)
    if user is None:
        raise InvalidError("password", _("The username or password is wrong."))
    attempts.delete()
    allowances.admit_request(user, "browser")  # Or right passwords would make sessions unchecked.
    return user


def confirm(user: User, password: str, address: str, now: datetime, field: str) -> None:
    """For a step that a borrowed browser or a token must not be enough for."""
    attempts = _count(GUESSES, user.username, address, now)
    if not user.check_password(password):
        raise InvalidError(field, _("That is not your password."))
    attempts.delete()


def change_password(
    user: User, change: PasswordChange, address: str, now: datetime, keep_browser: int | None = None
) -> None:
    confirm(user, change.current, address, now, "current")
    accounts.set_password(user, accounts.NewPassword(password=change.password), keep_browser)


def ask_for_reset(fields: Username, address: str, now: datetime) -> User | None:
    """Counted alike whether or not the name exists. The caller must answer alike too."""
    _count(RESETS, fields.username, address, now)
    return User.objects.filter(folded_name=fold(fields.username.strip()), is_active=True).first()


def forget_old(now: datetime) -> None:
    SignInAttempt.objects.filter(created__lt=now - max(GUESSES.window, RESETS.window)).delete()


def _count(
    throttle: Throttle, username: str, address: str, now: datetime
) -> QuerySet[SignInAttempt]:
    """Before the slow check, so that tries made at once are all counted. Gives this asker's."""
    name, address = fold(username).strip()[:150], address[:64]
    attempt = SignInAttempt.objects.create(
        username=name, address=address, is_reset=throttle.is_reset, created=now
    )
    recent = SignInAttempt.objects.filter(
        is_reset=throttle.is_reset, created__gt=now - throttle.window
    )
    own = recent.filter(username=name, address=address)
    if (
        own.count() > throttle.per_name_and_address
        or recent.filter(username=name).count() > throttle.per_name
        or recent.filter(address=address).count() > throttle.per_address
    ):
        attempt.delete()
        minutes = throttle.window // timedelta(minutes=1)
        message = _("Too many attempts. Try again in %s minutes.") % minutes
        raise ThrottledError("password", message, minutes * 60)
    return own

"""Checks a password, and slows down whoever guesses."""

from datetime import datetime, timedelta
from typing import Annotated

from django.contrib.auth import authenticate
from django.utils.translation import gettext as _
from pydantic import Field

from reminders.core.text import fold
from reminders.errors import InvalidError, ThrottledError
from reminders.models import SignInAttempt, User
from reminders.services.accounts import Password
from reminders.services.inputs import Input

WINDOW = timedelta(minutes=15)
# The first is the tightest, so that one stranger cannot lock a person out.
FAILURES_PER_NAME_AND_ADDRESS = 8
FAILURES_PER_NAME = 40
FAILURES_PER_ADDRESS = 100


class Credentials(Input):
    username: Annotated[str, Field(max_length=150)]
    password: Password


def check(credentials: Credentials, address: str, now: datetime) -> User:
    name, address = fold(credentials.username).strip()[:150], address[:64]
    # Counted before the slow check, so that guesses made at once are all counted.
    attempt = SignInAttempt.objects.create(username=name, address=address, created=now)
    recent = SignInAttempt.objects.filter(created__gt=now - WINDOW)
    own = recent.filter(username=name, address=address)
    if (
        own.count() > FAILURES_PER_NAME_AND_ADDRESS
        or recent.filter(username=name).count() > FAILURES_PER_NAME
        or recent.filter(address=address).count() > FAILURES_PER_ADDRESS
    ):
        attempt.delete()
        raise ThrottledError("password", _("Too many attempts. Try again in 15 minutes."))
    user = authenticate(username=credentials.username.strip(), password=credentials.password)
    if user is None:
        raise InvalidError("password", _("The username or password is wrong."))
    own.delete()
    return user

"""Links that are handed to people outside any page."""

from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator

from reminders.core.addresses import is_loopback
from reminders.models import User


def links_stay_local() -> bool:
    return is_loopback(urlsplit(settings.BASE_URL).hostname or "")


def join_link(code: str) -> str:
    return f"{settings.BASE_URL}/join/{code}/"


def set_password_link(user: User) -> str:
    """Good for three days, and until the password is set."""
    return f"{settings.BASE_URL}/set-password/{user.id}/{default_token_generator.make_token(user)}/"

"""The command line's work on accounts. Each function does all of its names or none."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from reminders.core.text import fold
from reminders.errors import InvalidError, NotFoundError
from reminders.models import User
from reminders.services import accounts, tokens
from reminders.services.inputs import parse, refuse_unstorable
from todo_ai.links import set_password_link


@transaction.atomic
def add(names: Sequence[str], *, admin: bool, zone: str, language: str) -> list[str]:
    links = []
    for name in names:
        try:
            fields = {"username": name, "timezone": zone, "language": language}
            user = accounts.create(parse(accounts.NewAccount, fields), timezone.now(), admin=admin)
        except InvalidError as error:
            raise InvalidError(name, str(error)) from None
        links.append(set_password_link(user))
    return links


def password_links(names: Sequence[str]) -> list[str]:
    return [set_password_link(named(name)) for name in names]


@transaction.atomic
def new_tokens(names: Sequence[str], scope: str) -> list[str]:
    fields = parse(tokens.NewToken, {"name": "Command line", "scope": scope})
    return [tokens.issue(named(name), fields, timezone.now()).token for name in names]


def named(name: str) -> User:
    refuse_unstorable({"name": name})
    try:
        return User.objects.get(folded_name=fold(name), is_active=True)
    except User.DoesNotExist:
        raise NotFoundError(name, "Nobody here has that username.") from None

"""API tokens. Only a hash is stored, so each is shown once."""

import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from django.utils.translation import gettext as _

from reminders.core import limits
from reminders.errors import NotFoundError, QuotaError
from reminders.models import ApiToken, User
from reminders.models.prepared import Prepared, columns_of, given
from reminders.sealing import digest
from reminders.services.inputs import Input, Name

PREFIX = "tdai_"
# So that reading through the API is not a write each time.
LAST_USED_PRECISION = timedelta(hours=1)

_COLUMNS = columns_of(ApiToken)
_with_owner = Prepared(
    lambda: ApiToken.objects.filter(digest=given("digest"), user__is_active=True).values_list(
        *_COLUMNS, *(f"user__{name}" for name in columns_of(User))
    )
)


class NewToken(Input):
    name: Name = "API"
    scope: Literal["full", "read", "agent"] = "full"


@dataclass
class TokenView:
    id: str
    name: str
    scope: str
    created: datetime
    last_used: datetime | None


@dataclass
class IssuedToken(TokenView):
    token: str


def issue(user: User, fields: NewToken, now: datetime) -> IssuedToken:
    if user.tokens.count() >= limits.TOKENS:
        message = _("You have %(limit)s tokens, the most allowed. Revoke one first.")
        raise QuotaError("name", message % {"limit": limits.TOKENS})
    secret = PREFIX + secrets.token_urlsafe(32)
    token = user.tokens.create(
        name=fields.name, scope=fields.scope, digest=digest(secret), created=now
    )
    return IssuedToken(**vars(_view(token, user)), token=secret)


def all_of(user: User) -> list[TokenView]:
    return [_view(token, user) for token in user.tokens.order_by("id")]


def revoke(user: User, token_id: int) -> None:
    deleted, _kinds = user.tokens.filter(id=token_id).delete()
    if not deleted:
        raise NotFoundError("id", _("There is no such token."))


def revoke_all(user: User) -> None:
    user.tokens.all().delete()


def from_header(authorization: str) -> str | None:
    scheme, _space, secret = authorization.partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def recognise(secret: str, now: datetime) -> ApiToken | None:
    rows = _with_owner(digest=digest(secret))
    if not rows:
        return None
    token = ApiToken.from_db("default", _COLUMNS, rows[0][: len(_COLUMNS)])
    token.user = User.from_db("default", columns_of(User), rows[0][len(_COLUMNS) :])
    if token.last_used is None or now - token.last_used > LAST_USED_PRECISION:
        ApiToken.objects.filter(id=token.id).update(last_used=now)
    return token


def _view(token: ApiToken, user: User) -> TokenView:
    last_used = token.last_used.astimezone(user.zone) if token.last_used else None
    created = token.created.astimezone(user.zone)
    return TokenView(str(token.id), token.name, token.scope, created, last_used)

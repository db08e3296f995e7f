"""Bearer tokens, and what each scope may do."""

from typing import Any

from django.utils import timezone
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from reminders.models import ApiToken, User
from reminders.services import allowances, tokens


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, ApiToken] | None:
        secret = tokens.from_header(request.META.get("HTTP_AUTHORIZATION", ""))
        if secret is None:
            return None
        token = tokens.recognise(secret, timezone.now())
        if token is None:
            raise AuthenticationFailed("This token is not valid, or was revoked.")
        allowances.admit_request(token.user, "program")
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class WithinScope(BasePermission):
    message = "This token's scope does not allow that."

    def has_permission(self, request: Request, view: Any) -> bool:
        if not request.user.is_authenticated:
            return False
        scope, reading = scope_of(request), request.method in view.reading_methods
        allowed = scope == ApiToken.Scope.FULL or (scope == ApiToken.Scope.READ and reading)
        return allowed or view.open_to_every_scope


def scope_of(request: Request) -> str:
    return request.auth.scope if isinstance(request.auth, ApiToken) else ApiToken.Scope.FULL


class BearerTokenScheme(OpenApiAuthenticationExtension):
    target_class = BearerToken
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}

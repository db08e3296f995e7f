"""What all REST views share: checked input, idempotency keys, paging and errors."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import wraps
from typing import Any, cast

import orjson
from django.utils import timezone, translation
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import APIException
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser, JSONParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from reminders.errors import RefusedError
from reminders.models import User
from reminders.services import ledger
from reminders.services.inputs import Input, parse, refuse_unstorable
from reminders.services.paging import Page
from todo_ai.api import openapi
from todo_ai.api.authentication import BearerToken, WithinScope
from todo_ai.api.encoding import JsonRenderer, dumps, read_body, read_upload
from todo_ai.statuses import as_refused

KEY_HEADER = "Idempotency-Key"

Handler = Callable[..., Any]


@dataclass(frozen=True)
class Call:
    user: User
    now: datetime


class AlwaysJson(DefaultContentNegotiation):
    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class Endpoint(APIView):
    authentication_classes = [BearerToken, SessionAuthentication]
    permission_classes = [WithinScope]
    parser_classes: list[type[BaseParser]] = [JSONParser]
    renderer_classes = [JsonRenderer]
    content_negotiation_class = AlwaysJson
    metadata_class = None
    reading_methods: tuple[str, ...] = ("GET", "HEAD")
    open_to_every_scope = False
    # Set where a view waits on the network, which it must not do in the ledger's transaction.
    ignores_key = False

    @property
    def person(self) -> User:
        return cast(User, self.request.user)

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, RefusedError):
            return as_refused(Response({"errors": exc.errors}), exc)
        response = super().handle_exception(exc)
        if isinstance(exc, APIException):
            field = "authorization" if response.status_code in (401, 403) else "request"
            response.data = {"errors": {field: [str(exc.detail)]}}
        return response


def operation(
    *,
    body: type[Input] | None = None,
    query: type[Input] | None = None,
    form: type[Input] | None = None,
    answer: Any = None,
    status: int = 200,
) -> Callable[[Handler], Handler]:
    """Declares a method once, for both its checks and its OpenAPI entry.

    The method takes a `Call`, then the checked body or query, then the path's values.
    With `form` the body is multipart, and the method takes its `file`, then its other fields.
    With no `answer` it is a 204.
    """
    status = status if answer else 204

    def decorate(handler: Handler) -> Handler:
        @wraps(handler)
        def method(view: Endpoint, request: Request, **path: Any) -> Response:
            call = Call(view.person, timezone.now())
            translation.activate(call.user.language)
            refuse_unstorable(path)
            reading = request.method in view.reading_methods
            if form:
                return Response(handler(view, call, *read_upload(request, form), **path), status)
            data = read_body(request) if body or not reading else {}
            fields = parse(body or Input, data)
            filters = parse(query or Input, request.query_params.dict())
            arguments = [fields] if body else [filters] if query else []

            def run() -> Any:
                return _with_next_link(handler(view, call, *arguments, **path), request)

            key = None if reading or view.ignores_key else idempotency_key(request)
            if key is None:
                return Response(run(), status)
            outcome = _once(call, key, request, data, run)
            replayed = {"Idempotent-Replayed": "true"} if outcome.replayed else None
            return Response(outcome.result, status, headers=replayed)

        return openapi.document(
            method, body=body, query=query, form=form, answer=answer, status=status
        )

    return decorate


def idempotency_key(request: Request) -> str | None:
    key = request.headers.get(KEY_HEADER)
    if key is not None:
        ledger.callers_key(key)
    return key


def _once(
    call: Call, key: str, request: Request, data: Any, run: Callable[[], Any]
) -> ledger.Outcome:
    asked = json.dumps([request.method, request.path, data], sort_keys=True)
    return ledger.once(
        call.user, ledger.callers_key(key), asked, lambda: orjson.loads(dumps(run())), call.now
    )


def _with_next_link(result: Any, request: Request) -> Any:
    if not isinstance(result, Page):
        return result
    here = request.build_absolute_uri()
    following = replace_query_param(here, "cursor", result.cursor) if result.cursor else None
    return {"results": result.results, "next": following}

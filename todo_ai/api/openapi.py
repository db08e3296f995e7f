"""Gives drf-spectacular the schemas of the types that the services really take and return."""

from collections.abc import Callable
from dataclasses import dataclass, make_dataclass
from functools import cache
from typing import Any, get_args, get_origin

from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ComponentIdentity, ResolvedComponent
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from pydantic import TypeAdapter

from reminders.services.inputs import Input
from reminders.services.ledger import LONGEST_KEY
from reminders.services.paging import Page

IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    {"type": "string", "minLength": 1, "maxLength": LONGEST_KEY},
    location="header",
    description="A repeat with the same key replays the first answer and writes nothing.",
)


@dataclass
class Errors:
    errors: dict[str, list[str]]


class Shape:
    """Stands where drf-spectacular expects a serializer."""

    of: type


def document(
    method: Callable[..., Any],
    *,
    body: type[Input] | None,
    query: type[Input] | None,
    form: type[Input] | None = None,
    answer: Any,
    status: int,
) -> Callable[..., Any]:
    class Schema(AutoSchema):
        def get_operation_id(self) -> str:
            return method.__qualname__.replace(".", "_")

        def _get_request_for_media_type(self, serializer: Any, direction: Any = "request") -> Any:
            """The stock one renames a PATCH body and cannot tell whether a body is needed."""
            if form:
                return _with_a_file(form), True
            if body is None:
                return None, False
            needed = any(field.is_required() for field in body.model_fields.values())
            return self.resolve_serializer(serializer, direction).ref, needed

        def get_override_parameters(self) -> list[Any]:
            ids = [
                OpenApiParameter(part[1:-1], str, "path")
                for part in self.path.split("/")
                if part.startswith("{")
            ]
            keyed = [] if self.method == "GET" or form else [IDEMPOTENCY_KEY]
            return ids + _parameters(query) + keyed

    refusal = OpenApiResponse(_shape(Errors), "Nothing was changed. `errors` names each field.")
    responses = {status: _shape(answer) if answer else None, "4XX": refusal}
    method.kwargs = {"schema": Schema}  # type: ignore[attr-defined]
    request = {"multipart/form-data": _shape(form)} if form else body and _shape(body)
    return extend_schema(request=request, responses=responses)(method)


def _with_a_file(form: type[Input]) -> dict[str, Any]:
    file = {"type": "string", "format": "binary"}
    properties = {"file": file, **form.model_json_schema()["properties"]}
    return {"type": "object", "properties": properties, "required": ["file"]}


def _parameters(query: type[Input] | None) -> list[OpenApiParameter]:
    parameters = []
    for name, schema in (query.model_json_schema()["properties"] if query else {}).items():
        not_null = schema.get("anyOf", [schema])[0]
        parameters.append(
            OpenApiParameter(name, not_null, description=schema.get("description", ""))
        )
    return parameters


@cache
def _shape(kind: Any) -> type[Shape]:
    if get_origin(kind) is Page:
        [item] = get_args(kind)
        fields = [("results", list[item]), ("next", str | None)]  # type: ignore[valid-type]
        kind = make_dataclass(f"{item.__name__}Page", fields)
    return type(kind.__name__, (Shape,), {"of": kind})


class ShapeExtension(OpenApiSerializerExtension):
    target_class = Shape
    match_subclasses = True

    def get_name(self, auto_schema: AutoSchema, direction: str) -> str:
        return str(self.target.of.__name__)

    def get_identity(self, auto_schema: AutoSchema, direction: str) -> ComponentIdentity:
        return ComponentIdentity(self.get_name(auto_schema, direction))

    def map_serializer(self, auto_schema: AutoSchema, direction: str) -> dict[str, Any]:
        schema = TypeAdapter(self.target.of).json_schema(
            ref_template="#/components/schemas/{model}"
        )
        for name, part in schema.pop("$defs", {}).items():
            component = ResolvedComponent(
                name, ResolvedComponent.SCHEMA, part, ComponentIdentity(name)
            )
            auto_schema.registry.register_on_missing(component)
        return schema

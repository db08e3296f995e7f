"""Input schemas as a model reads them: flat, and without words that tell it nothing."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema


class _Compact(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        described = super().default_schema(schema)
        says_nothing = described.get("default") in (None, [], "") or described["default"] is False
        return {k: v for k, v in described.items() if k != "default" or not says_nothing}

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        described = super().model_schema(schema)
        return {k: v for k, v in described.items() if k not in ("title", "additionalProperties")}


def compact_schema(model: type[BaseModel]) -> dict[str, Any]:
    """With no `$ref`, which some model servers cannot follow."""
    schema = model.model_json_schema(schema_generator=_Compact)
    parts = schema.pop("$defs", {})

    def flat(node: Any) -> Any:
        if isinstance(node, list):
            return [flat(each) for each in node]
        if not isinstance(node, dict):
            return node
        target = parts[node["$ref"].rpartition("/")[2]] if "$ref" in node else {}
        return {key: flat(value) for key, value in (target | node).items() if key != "$ref"}

    return dict(flat(schema))

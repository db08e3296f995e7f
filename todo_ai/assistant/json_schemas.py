"""A caller's JSON Schema: bounded, self-contained, and with defaults to fall back on."""

import json
from typing import Any

from django.utils.translation import gettext as _

from reminders.errors import InvalidError

FIELD = "output_schema"
MOST_CHARACTERS = 16_000
MOST_NODES = 2000
DEEPEST = 14
# A pattern can take exponential time to match, and the others reach outside the schema.
REFUSED_KEYWORDS = ("pattern", "patternProperties", "$dynamicRef", "$recursiveRef", "$id")
# Under these, keys are the caller's own names or data rather than keywords.
NAMED_SCHEMAS = ("properties", "dependentSchemas")
DATA = ("default", "const", "enum", "examples")

Schema = dict[str, Any]


def checked(schema: Schema) -> Schema:
    """With its local references written out, which also refuses any that go round in a circle."""
    from jsonschema import Draft202012Validator, SchemaError

    flat: Schema = _Flattener(schema).flat(schema, depth=0)
    if any(len(json.dumps(each, ensure_ascii=False)) > MOST_CHARACTERS for each in (schema, flat)):
        too_long = _("Use at most %(max_length)s characters.") % {"max_length": MOST_CHARACTERS}
        raise InvalidError(FIELD, too_long)
    try:
        Draft202012Validator.check_schema(flat)
    except SchemaError as error:
        raise InvalidError(
            FIELD, _("This is not a JSON Schema: %s") % error.message[:200]
        ) from None
    return flat


def problems(schema: Schema, value: Any) -> list[str]:
    from jsonschema import Draft202012Validator
    from referencing import Registry

    validator = Draft202012Validator(schema, registry=Registry())
    return [f"{each.json_path}: {each.message[:200]}" for each in validator.iter_errors(value)]


def defaults(schema: Schema) -> Any:
    """What its `default`s add up to, if that fits the schema; else None."""
    value = _default(schema)
    return None if problems(schema, value) else value


def _default(schema: Any) -> Any:
    if not isinstance(schema, dict):
        return None
    if "default" in schema:
        return schema["default"]
    parts = schema.get("properties", {})
    values = {name: _default(part) for name, part in parts.items()}
    has_one = {name for name, part in parts.items() if isinstance(part, dict) and "default" in part}
    return {k: v for k, v in values.items() if v is not None or k in has_one} or None


class _Flattener:
    def __init__(self, root: Schema) -> None:
        self._root = root
        self._nodes = 0

    def flat(self, node: Any, depth: int) -> Any:
        self._nodes += 1
        if depth > DEEPEST or self._nodes > MOST_NODES:
            raise InvalidError(FIELD, _("This is nested too deeply."))
        if isinstance(node, list):
            return [self.flat(each, depth + 1) for each in node]
        if not isinstance(node, dict):
            return node
        for keyword in node.keys() & set(REFUSED_KEYWORDS):
            raise InvalidError(FIELD, _("%s is not supported here.") % keyword)
        target = self.flat(self._target(node["$ref"]), depth + 1) if "$ref" in node else {}
        skipped = ("$ref", "$defs", "definitions", "$schema")
        return target | {
            key: self._part(key, part, depth) for key, part in node.items() if key not in skipped
        }

    def _part(self, keyword: str, part: Any, depth: int) -> Any:
        if keyword in NAMED_SCHEMAS and isinstance(part, dict):
            return {name: self.flat(each, depth + 1) for name, each in part.items()}
        return part if keyword in DATA else self.flat(part, depth + 1)

    def _target(self, reference: Any) -> Schema:
        start, *path = str(reference).split("/")
        target: Any = self._root
        for name in path:
            target = target.get(name) if isinstance(target, dict) else None
        if start != "#" or not isinstance(target, dict):
            raise InvalidError(FIELD, _("A $ref must name a part of this same schema."))
        return target

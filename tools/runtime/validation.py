"""Checks a call's arguments, and says for each bad one what would fit."""

from collections import defaultdict
from typing import Any

from pydantic import BaseModel, ValidationError

from reminders.errors import InvalidError
from reminders.services.inputs import explain, refuse_unstorable
from tools.runtime.declaring import Tool

MOST_PROBLEMS = 10


def validate(tool: Tool, arguments: Any) -> BaseModel:
    refuse_unstorable(arguments)
    try:
        return tool.input.model_validate(arguments, extra="forbid")
    except ValidationError as error:
        errors = defaultdict(list)
        for problem in error.errors(include_url=False)[:MOST_PROBLEMS]:
            message, place = explain(problem), problem["loc"]
            if problem["type"] == "extra_forbidden":
                names = ", ".join(_fields_at(tool.definition["input_schema"], place[:-1]))
                message += f" Use: {names}." if names else " It takes no arguments."
            errors[".".join(map(str, place))[:100] or "arguments"].append(message)
        raise InvalidError.of(dict(errors)) from None


def _fields_at(schema: dict[str, Any], place: tuple[int | str, ...]) -> list[str]:
    for step in place:
        inner = (
            schema.get("items") if isinstance(step, int) else schema.get("properties", {}).get(step)
        )
        schema = inner or {}
    return list(schema.get("properties", ()))

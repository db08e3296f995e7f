"""Gets a value of a given shape from the model, or falls back and says that it did."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.conf import settings
from django.utils.translation import gettext as _
from pydantic import BaseModel, ValidationError

from reminders.errors import InvalidError
from reminders.models import User
from reminders.services.inputs import refuse_unstorable
from todo_ai.assistant import json_schemas, model, prompts
from todo_ai.assistant.conversations import Message
from todo_ai.assistant.json_schemas import Schema
from todo_ai.assistant.model import Completion, ModelError
from tools.runtime.schemas import compact_schema

ATTEMPTS = 3
MOST_PROBLEMS_SHOWN = 8
ANSWER = "answer"

Value = TypeVar("Value")
Typed = TypeVar("Typed", bound=BaseModel)

# Models whose servers turned down `json_schema`, so that it is tried only once.
_without_native_mode: set[object] = set()


@dataclass(frozen=True)
class Structured(Generic[Value]):
    """`fallback` says why `value` is not the model's, if it is not."""

    value: Value
    fallback: str | None = None


class _UnfitError(Exception):
    """What is wrong with an answer, in words for the model."""


def typed(
    user: User, task: str, text: str, kind: type[Typed], fallback: Callable[[], Typed]
) -> Structured[Typed]:
    def convert(value: Any) -> Typed:
        try:
            return kind.model_validate(value)
        except ValidationError as error:
            raise _UnfitError(
                *(f"{each['loc']}: {each['msg']}" for each in error.errors())
            ) from None

    return _obtain(user, task, text, compact_schema(kind), convert, fallback)


def matching(user: User, task: str, text: str, schema: Schema) -> Structured[Any]:
    """`schema` has been through `json_schemas.checked`."""
    # Servers take only an object at the top.
    wrapped = schema.get("type") != "object"
    asked = (
        {"type": "object", "properties": {"value": schema}, "required": ["value"]}
        if wrapped
        else schema
    )

    def convert(value: Any) -> Any:
        if wrapped and isinstance(value, dict) and value.keys() == {"value"}:
            value = value["value"]
        if found := json_schemas.problems(schema, value):
            raise _UnfitError(*found)
        return value

    return _obtain(user, task, text, asked, convert, lambda: json_schemas.defaults(schema))


def _obtain(
    user: User,
    task: str,
    text: str,
    schema: Schema,
    convert: Callable[[Any], Value],
    fallback: Callable[[], Value],
) -> Structured[Value]:
    # The schema is in the prompt too, since some servers take one and then ignore it.
    instructions = f"{task} Answer only with JSON that fits this schema: {json.dumps(schema)}"
    messages: list[Message] = [
        {"role": "system", "content": instructions},
        {"role": "user", "content": text},
    ]
    try:
        for _attempt in range(ATTEMPTS):
            completion = _ask(user, messages, schema)
            said = completion.calls[0].raw if completion.calls else completion.text
            try:
                return Structured(convert(_read(said, cut_off=completion.cut_off)))
            except _UnfitError as unfit:
                wrong = "; ".join(unfit.args[:MOST_PROBLEMS_SHOWN])
                messages.append({"role": "assistant", "content": said or "(nothing)"})
                messages.append(
                    {"role": "user", "content": f"That does not fit: {wrong}. Answer again."}
                )
    except ModelError as error:
        return Structured(fallback(), str(error))
    return Structured(fallback(), _("The model's answers did not fit."))


def _ask(user: User, messages: list[Message], schema: Schema) -> Completion:
    if settings.MODEL not in _without_native_mode:
        native = {"type": "json_schema", "json_schema": {"name": ANSWER, "schema": schema}}
        try:
            return model.ask(user, messages, response_format=native)
        except ModelError as error:
            if error.status not in (400, 422, 501):
                raise
    # Not forced, which some servers refuse; an answer in plain text is read as well.
    completion = model.ask(
        user, messages, tools=[prompts.function(ANSWER, "Give your answer.", schema)]
    )
    _without_native_mode.add(settings.MODEL)
    return completion


def _read(said: str, *, cut_off: bool) -> Any:
    from json_repair import repair_json

    # Repairing half an answer would pass it off as a whole one.
    if cut_off:
        raise _UnfitError("it was cut off, so be briefer")
    try:
        value = json.loads(repair_json(said), parse_constant=_refuse_constant)
        refuse_unstorable(value)
    except (ValueError, RecursionError, InvalidError):
        raise _UnfitError("it is not JSON") from None
    return value


def _refuse_constant(name: str) -> None:
    raise ValueError(name)

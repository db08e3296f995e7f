"""The objects of a JSON file, checked one at a time so that a bad one spares the rest."""

from collections.abc import Iterator
from typing import Any, TypeVar

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from reminders.exchange.reading.source import check_count
from reminders.exchange.records import Skipped
from reminders.services.inputs import explain


class Shape(BaseModel):
    """One object of a JSON file. A null is the same as a field left out."""

    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def without_nulls(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        return {name: value for name, value in given.items() if value is not None}


ShapeT = TypeVar("ShapeT", bound=Shape)


def shaped(
    shape: type[ShapeT], values: list[Any], within: str = ""
) -> Iterator[tuple[str, ShapeT] | Skipped]:
    """Each with its place in the file."""
    item = _("item %s")
    for number, value in enumerate(drained(values), 1):
        where = (f"{within[:100]}, " if within else "") + item % number
        try:
            yield where, shape.model_validate(value)
        except ValidationError as error:
            yield Skipped(where, first_fault(error))


def drained(values: list[Any]) -> Iterator[Any]:
    """Empties each object once it is read, so that the file and its records are not both held."""
    check_count(len(values))
    for value in values:
        yield value
        if isinstance(value, dict):
            value.clear()


def first_fault(error: ValidationError) -> str:
    problem = error.errors(include_url=False)[0]
    return ": ".join(filter(None, [".".join(map(str, problem["loc"])), explain(problem)]))

"""Values that several formats spell alike."""

import re
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from typing import Any, TypeVar, cast
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _
from icalendar.prop import vDuration
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from reminders.core.moments import Due, instant
from reminders.core.text import fold
from reminders.core.timing import RemindRule
from reminders.exchange.reading import Source, check_count
from reminders.exchange.records import Record, Skipped
from reminders.services.inputs import explain, zone_names

YES = frozenset({"true", "yes", "y", "1", "x", *"√✓✔☑✅", "是", "wahr", "vrai"})
AS_EMOJI = "\ufe0f"
MINUTE = timedelta(minutes=1)
WEEKDAYS = "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"
TAG_SEPARATORS = re.compile(r"[,;，；、\n]")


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


def is_yes(text: str) -> bool:
    return fold(text).rstrip(AS_EMOJI) in YES


def whole_number(text: str) -> int | None:
    """Spreadsheets may write 3 as 3.0 or 3E+00."""
    try:
        number = float(text.replace("−", "-").replace(",", ".")) if text else None
    except ValueError:
        return None
    return int(number) if number is not None and number.is_integer() else None


def tags_in(text: str) -> list[str]:
    return TAG_SEPARATORS.split(text) if text else []


def every(count: int, frequency: str) -> str:
    return f"FREQ={frequency};INTERVAL={count}"


def all_day_at_midnight(moment: Due | None, source: Source) -> Due | None:
    """For a format with no dates but instants: the start or the end of the person's day."""
    if not isinstance(moment, datetime):
        return moment
    local = moment.astimezone(source.zone) if moment.tzinfo else moment
    return local.date() if local.time() in (time.min, time(23, 59, 59)) else moment


def duration(text: str) -> timedelta | None:
    try:
        return cast(timedelta, vDuration.from_ical(text.strip().upper()))  # type: ignore[no-untyped-call]
    except (ValueError, OverflowError):
        return None


def add_reminder(record: Record, rule: RemindRule) -> None:
    record.remind = record.remind or []
    record.remind.append(rule)


def add_alarm(record: Record, base: Due | None, offset: timedelta | None, source: Source) -> bool:
    """`offset` counts from `base`, and from midnight if that is a date. False if it is no time.

    It becomes a lead where it can, since a lead moves with the due date and repeats with it.
    """
    if base is None or offset is None:
        return False
    zone = ZoneInfo(record.timezone) if record.timezone in zone_names() else source.zone
    try:
        rings = instant(_at(base, time.min), zone) + offset
        lead = instant(_at(record.due, source.morning), zone) - rings if record.due else None
    except OverflowError:
        return False
    if lead is not None and (lead >= timedelta() or record.repeat):
        add_reminder(record, {"before_minutes": max(0, lead // MINUTE)})
    else:
        add_reminder(record, {"at": rings.isoformat()})
    return True


def _at(moment: Due, clock: time) -> datetime:
    return moment if isinstance(moment, datetime) else datetime.combine(moment, clock)

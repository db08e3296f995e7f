"""Checks what comes in, the same way for every door, and names the field that is wrong."""

import re
import unicodedata
from collections import defaultdict
from datetime import date, datetime, time
from functools import cache
from typing import Annotated, Any, TypeVar
from zoneinfo import available_timezones

from django.utils.translation import gettext as _
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationError,
    WithJsonSchema,
)
from pydantic_core import ErrorDetails

from reminders.core import limits
from reminders.core.moments import FIRST_YEAR, LAST_YEAR, Due
from reminders.errors import InvalidError

UNSTORABLE = re.compile("[\0\ud800-\udfff]")
CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
INVISIBLE_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)
ISO_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]{0,13}(Z|[+-][\d:]{2,8})?", re.ASCII)
CLOCK = re.compile(r"([01]\d|2[0-3]):[0-5]\d(:[0-5]\d)?", re.ASCII)
DEEPEST_INPUT = 16
WHOLE_BODY = "body"
ID_PATTERN = "[1-9][0-9]{0,17}"
NO_SUCH_ID = 0


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)

    def given(self, field: str) -> bool:
        return field in self.model_fields_set


InputT = TypeVar("InputT", bound=Input)


def parse(kind: type[InputT], data: object) -> InputT:
    refuse_unstorable(data)
    try:
        return kind.model_validate(data)
    except ValidationError as error:
        errors = defaultdict(list)
        for problem in error.errors(include_url=False):
            errors[_field_name(problem["loc"])].append(explain(problem))
        raise InvalidError.of(dict(errors)) from None


def refuse_unstorable(data: object, path: tuple[str | int, ...] = ()) -> None:
    if len(path) > DEEPEST_INPUT:
        raise InvalidError(str(path[0]), _("This is nested too deeply."))
    if isinstance(data, str) and UNSTORABLE.search(data):
        raise InvalidError(_field_name(path), _("Text cannot hold a NUL or a lone surrogate."))
    if isinstance(data, dict):
        for key, value in data.items():
            place = (*path, UNSTORABLE.sub("\ufffd", key))
            refuse_unstorable(key, place)
            refuse_unstorable(value, place)
    elif isinstance(data, list):
        for index, value in enumerate(data):
            refuse_unstorable(value, (*path, index))


def row_id(text: object) -> int:
    """Ids are opaque to callers, so one that we never issued is missing rather than malformed."""
    if not isinstance(text, str):
        raise ValueError(_("An id is a string."))
    return int(text) if re.fullmatch(ID_PATTERN, text) else NO_SUCH_ID


def _field_name(path: tuple[str | int, ...]) -> str:
    """`tags` for any fault inside tags, but `todos.2.tags` for an item of a batch."""
    in_batch = path[:1] == ("todos",)
    return ".".join(map(str, path[: 3 if in_batch else 1])) or WHOLE_BODY


def explain(problem: ErrorDetails) -> str:
    messages = {
        "value_error": "%(error)s",
        "missing": _("This field is required."),
        "extra_forbidden": _("This field is not known."),
        "string_type": _("This must be text."),
        "int_type": _("This must be a whole number."),
        "bool_type": _("This must be true or false."),
        "list_type": _("This must be a list."),
        "model_type": _("This must be a JSON object."),
        "string_too_long": _("Use at most %(max_length)s characters."),
        "too_long": _("Use at most %(max_length)s items."),
        "too_short": _("Give at least one item."),
        "greater_than_equal": _("This must be %(ge)s or more."),
        "less_than_equal": _("This must be %(le)s or less."),
        "literal_error": _("This must be %(expected)s."),
    }
    message = messages.get(problem["type"])
    return message % problem.get("ctx", {}) if message else problem["msg"]


def one_line(text: str) -> str:
    line = CONTROLS.sub(" ", text).strip()
    if all(unicodedata.category(c) in ("Zs", "Cf") or c in INVISIBLE_LETTERS for c in line):
        raise ValueError(_("This cannot be blank."))
    return line


def year_out_of_range() -> str:
    years = {"first": FIRST_YEAR, "last": LAST_YEAR}
    return _("The year must be from %(first)s to %(last)s.") % years


def _moment(value: Any) -> Due:
    """A date, or a time that is still naive if it came with no offset."""
    moment = value if isinstance(value, date) else _from_iso(value)
    if not FIRST_YEAR <= moment.year <= LAST_YEAR:
        raise ValueError(year_out_of_range())
    return moment.replace(microsecond=0) if isinstance(moment, datetime) else moment


def _from_iso(value: object) -> Due:
    try:
        if isinstance(value, str) and ISO_DATE.fullmatch(value):
            return date.fromisoformat(value)
        if isinstance(value, str) and ISO_TIME.fullmatch(value):
            return datetime.fromisoformat(value)
    except ValueError:
        raise ValueError(_("There is no such date or time.")) from None
    raise ValueError(_("Write a date as 2027-01-08, or a time as 2027-01-08T15:00."))


def _timed_moment(value: Any) -> datetime:
    moment = _moment(value)
    if not isinstance(moment, datetime):
        raise ValueError(_("Give a time as well as a date, as in 2027-01-08T15:00."))
    return moment


def _day(value: Any) -> date:
    if isinstance(day := _moment(value), datetime):
        raise ValueError(_("Give a date with no time."))
    return day


def _clock(value: Any) -> time:
    if not (isinstance(value, str) and CLOCK.fullmatch(value)):
        raise ValueError(_("Write a time of day as 09:00."))
    return time.fromisoformat(value)


@cache
def zone_names() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def _known_zone(name: str) -> str:
    if name not in zone_names():
        raise ValueError(_("Choose a time zone such as Asia/Shanghai or Europe/London."))
    return name


def _text_like(*examples: str) -> WithJsonSchema:
    return WithJsonSchema({"type": "string", "examples": list(examples)})


Id = Annotated[int, BeforeValidator(row_id), _text_like("42")]
Name = Annotated[str, Field(max_length=limits.NAME), AfterValidator(one_line)]
NagTimes = Annotated[int, Field(ge=1, le=limits.NAGS)]
Zone = Annotated[str, AfterValidator(_known_zone)]
Moment = Annotated[Due, PlainValidator(_moment), _text_like("2027-01-08T15:00", "2027-01-08")]
TimedMoment = Annotated[datetime, PlainValidator(_timed_moment), _text_like("2027-01-08T15:00")]
Day = Annotated[date, PlainValidator(_day), WithJsonSchema({"type": "string", "format": "date"})]
Clock = Annotated[time, PlainValidator(_clock), _text_like("09:00")]

# The default of a field that may be left out but may not be null.
LEFT_OUT: Any = Field(default_factory=lambda: None)

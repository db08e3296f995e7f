"""Values that several formats spell alike."""

import re
from datetime import datetime, time

from reminders.core.moments import Due
from reminders.core.text import fold
from reminders.exchange.reading.source import Source

YES = frozenset({"true", "yes", "y", "1", "x", *"√✓✔☑✅", "是", "wahr", "vrai"})
AS_EMOJI = "\ufe0f"
EVERY_WEEKDAY = "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"
TAG_SEPARATORS = re.compile(r"[,;，；、\n]")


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

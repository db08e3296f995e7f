"""todo.txt: a to-do on each line."""

import re
from collections.abc import Iterator
from itertools import islice

from django.utils.translation import gettext_lazy as _

from reminders.exchange import limits
from reminders.exchange.formats import Format, Likeness
from reminders.exchange.reading.dates import Dates
from reminders.exchange.reading.source import Source, check_count
from reminders.exchange.reading.values import EVERY_WEEKDAY, every
from reminders.exchange.records import HIGH, LOW, MEDIUM, Entry, Record

DAY = r"\d{4}-\d\d-\d\d"
START = re.compile(
    rf"(?P<done>x\s+(?:(?P<done_at>{DAY})\s+)?)?(?:\((?P<priority>[A-Z])\)\s+)?"
    rf"(?:(?P<created>{DAY})\s+)?(?:(?P<also>{DAY})\s+(?(done)|(?!)))?"
)
# Any other word with a colon may be an address or a time of day, and stays in the title.
SETTING = re.compile(r"(?<!\S)(due|t|rec|pri|id|p|dep):(\S+)", re.IGNORECASE)
NAME = re.compile(r"[+@](?![\d.,]+$)[^\s+@]\S*")
SIGNS = re.compile(rf"^(x |\([A-Z]\) |{DAY} )|\s[+@]\w|\bdue:\d")
NOT_A_LIST = re.compile(r"^\s*(<[!?a-z]|%PDF|BEGIN:)", re.IGNORECASE)
RECURRENCE = re.compile(r"(\+?)(\d{0,4})([dbwmy])")
UNITS = {"d": "DAILY", "w": "WEEKLY", "m": "MONTHLY", "y": "YEARLY"}
PRIORITIES = {"A": HIGH, "B": MEDIUM, "C": LOW, "D": 2}
LINES_SEEN = 50


def recognises(source: Source) -> bool:
    """A text file that is no table, or any file with the format's signs on many lines."""
    lines = [line for line in islice(source.lines(), LINES_SEEN) if line.strip()]
    if not lines or NOT_A_LIST.search("".join(lines)) or source.json is not None:
        return False
    if 3 * sum(bool(SIGNS.search(line)) for line in lines) >= len(lines):
        return True
    is_table = len(lines) > 1 and any(all(mark in line for line in lines) for mark in ",;\t")
    # Other text in a zip is a README or an attachment.
    return source.name.lower().endswith("todo.txt" if source.in_zip else ".txt") and not is_table


def read(source: Source) -> Iterator[Entry]:
    check_count(sum(not line.isspace() for line in source.lines()))
    settings = (found[2] for line in source.lines() for found in SETTING.finditer(line))
    dates, place = Dates(source, lambda: settings), str(_("line %s"))
    for number, line in enumerate(source.lines(), 1):
        if line.strip():
            yield _task(line[: limits.VALUE_CHARACTERS].strip(), place % number, dates)


def _task(line: str, where: str, dates: Dates) -> Record:
    start = START.match(line)
    assert start
    text = line[start.end() :]
    settings = [(name.lower(), value) for name, value in SETTING.findall(text)]
    words = SETTING.sub("", text).split()
    names = [word for word in words if NAME.fullmatch(word)]
    project = next((name for name in names if name.startswith("+")), None)
    record = Record(
        where=where,
        title=_title(words) or text,
        list=project and project[1:],
        tags=[name[1:] for name in names if name != project],
        blocked_by=[key for name, keys in settings if name == "dep" for key in keys.split(",")],
        done=bool(start["done"]),
        priority=_priority(start["priority"] or dict(settings).get("pri", "")),
    )
    done_at, created = start["done_at"], start["created"]
    if start["also"]:
        done_at, created = created, start["also"]
    record.created = dates.stamp(record, _("Created"), created)
    record.done_at = dates.stamp(record, _("Done"), done_at)
    for name, value in settings:
        _apply(record, name, value, dates)
    return record


def _title(words: list[str]) -> str:
    """A project or a context inside the sentence is part of it."""
    said = [index for index, word in enumerate(words) if not NAME.fullmatch(word)]
    return " ".join(words[said[0] : said[-1] + 1]) if said else ""


def _priority(letter: str) -> int:
    return PRIORITIES.get(letter.upper(), 1) if letter else 0


def _apply(record: Record, name: str, value: str, dates: Dates) -> None:
    match name:
        case "due":
            record.due = dates.take(record, _("Due"), value)
        case "t":
            record.keep(_("Start"), value)
        case "rec":
            _set_repeat(record, value)
        case "id":
            record.key = value
        case "p":
            record.parent = value


def _set_repeat(record: Record, text: str) -> None:
    """It counts from completion, unless it has a plus. `b` is a working day."""
    found = RECURRENCE.fullmatch(text)
    count = int(found[2] or 1) if found else 0
    if not found or (found[3] == "b" and count != 1):
        record.set_aside(_("Repeat"), text)
        return
    record.repeat = EVERY_WEEKDAY if found[3] == "b" else every(count, UNITS[found[3]])
    record.from_completion = not found[1]


FORMAT = Format("todotxt", "todo.txt", recognises, read, likeness=Likeness.ANY_TEXT)

"""Dates as files spell them: ISO, a spreadsheet's local form, or words."""

import re
from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import cached_property, lru_cache

from dateutil import parser
from django.utils.translation import gettext as _

from reminders.core import phrases
from reminders.core.moments import FIRST_YEAR, LAST_YEAR, Due
from reminders.exchange.reading.source import Source, UnreadableError
from reminders.exchange.records import Label, Record

LONGEST = 200
ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d|\d{8}", re.ASCII)
ISO_TIME = re.compile(r"(\d{4}-\d\d-\d\d[T ]\d\d:|\d{8}T)\d\d", re.ASCII)
YEAR_LAST = re.compile(r"(\d\d?)([/.-])(\d\d?)\2(\d{4}|\d\d)(?!\d)", re.ASCII)
WHOLE_DATE = re.compile(r"\d{4}([/.-])\d\d?\1\d|.*\b\d\d?-[a-z]{3}-\d\d", re.ASCII | re.I)
YEAR = re.compile(r"(?<!\d)(19|20|21)\d\d(?!\d)")
SERIAL = re.compile(r"([2-7]\d{4})([.,]\d+)?", re.ASCII)
SERIAL_ZERO = datetime(1899, 12, 30)
UNIX_TIME = re.compile(r"(\d{10})(\d{3})?", re.ASCII)
# dateutil takes GMT+8 to be eight hours west, as POSIX does and people do not.
BEFORE_AN_OFFSET = re.compile(r"(?<![a-z])(GMT|UTC) ?(?=[+-]\d)", re.ASCII | re.I)
HOURS_OR_OFFSET = re.compile(r" (\d\d?):(\d\d) ?- ?(\d\d?):(\d\d)$", re.ASCII)
CHINESE = re.compile("[\u4e00-\u9fff]")
MONTHS = 12
CENTURIES = parser.parserinfo()


def as_instant(moment: Due | None) -> datetime | None:
    """For a time of creation or completion. Noon is on the same day in most zones."""
    if moment is None or isinstance(moment, datetime):
        return moment
    return datetime.combine(moment, time(12))


class Dates:
    """Reads the dates of one file. `all_of_them` is asked only if one needs the others' help."""

    def __init__(self, source: Source, all_of_them: Callable[[], Iterable[str]] = tuple) -> None:
        self._source, self._all_of_them = source, all_of_them
        self.words = lru_cache(maxsize=4096)(self._words)

    def take(self, record: Record, label: Label, text: str | None) -> Due | None:
        """What cannot be read goes into the record's notes."""
        if not text:
            return None
        moment = self.read(text, record.where)
        if moment is None:
            record.set_aside(label, text)
        return moment

    def stamp(self, record: Record, label: Label, text: str | None) -> datetime | None:
        return as_instant(self.take(record, label, text))

    def take_due(self, record: Record, text: str) -> None:
        """Also a repeat, or a day such as "Friday" that depends on when it is read."""
        record.due = self.read(text, record.where) if text else None
        if record.due or not text:
            return
        said = self.words(text)
        if said is None:
            record.set_aside(_("Due"), text)
            return
        record.due, record.due_words, record.repeat = said.due, text, said.repeat
        record.from_completion = said.repeat_from == "completion"
        if not said.repeat:
            message = _("“%(words)s” is not an exact date, and was read as %(date)s.")
            record.warn(message % {"words": text, "date": f"{said.due:%Y-%m-%d}"})

    def read(self, text: str, where: str) -> Due | None:
        """Only what names its year."""
        try:
            moment = self._read(text.strip(), where) if len(text) <= LONGEST else None
        except (ValueError, OverflowError):
            return None
        return moment if moment and FIRST_YEAR <= moment.year <= LAST_YEAR else None

    def _read(self, text: str, where: str) -> Due | None:
        if _could_be_a_span(text):
            return None
        if moment := _from_standard(text):
            return moment
        if serial := SERIAL.fullmatch(text):
            seconds = round(float(text.replace(",", ".")) * 24 * 3600)
            moment = SERIAL_ZERO + timedelta(seconds=seconds)
            return moment if serial[2] else moment.date()
        if unix := UNIX_TIME.fullmatch(text):
            return datetime.fromtimestamp(int(unix[1]), UTC)
        if figures := YEAR_LAST.match(text):
            text = self._with_year_first(figures, where) + text[figures.end() :]
        if not (YEAR.search(text) or WHOLE_DATE.match(text)):
            return None
        if text.isascii() and (moment := _spelt_out(BEFORE_AN_OFFSET.sub("", text))):
            return moment
        said = self.words(text)
        return said.due if said and not said.repeat else None

    def _words(self, text: str) -> phrases.Reading | None:
        """None unless all of the text is understood."""
        source = self._source
        today = source.now.astimezone(source.zone).replace(tzinfo=None)
        said = phrases.parse(
            text[:LONGEST], today, zone=source.zone, day_first=self._day_first is True
        )
        is_whole = len(text) <= LONGEST and not said.title.strip(" ,()")
        return said if is_whole and said.due else None

    def _with_year_first(self, figures: re.Match[str], where: str) -> str:
        first, second, year = int(figures[1]), int(figures[3]), int(figures[4])
        could_be_year_first = len(figures[1]) == len(figures[4]) == 2 and second <= MONTHS
        if could_be_year_first and self._may_put_the_year_first:
            message = _(
                "In %(where)s, “%(value)s” could have the year first or last. "
                "Write dates as 2027-01-31."
            )
            raise UnreadableError(message % {"where": where, "value": figures[0]})
        day_first = first > MONTHS if max(first, second) > MONTHS else self._day_first
        if day_first is None and first != second and figures[2] != ".":
            message = _(
                "In %(where)s, “%(value)s” could have the day or the month first. Say which with "
                "the option for dates, day-first or month-first, or write dates as 2027-01-31."
            )
            raise UnreadableError(message % {"where": where, "value": figures[0]})
        month, day = (first, second) if day_first is False else (second, first)
        return date(CENTURIES.convertyear(year), month, day).isoformat()

    @cached_property
    def _may_put_the_year_first(self) -> bool:
        """As Chinese spreadsheets do, unless the person has said otherwise."""
        return self._source.day_first is None and bool(CHINESE.search(self._source.text))

    @cached_property
    def _day_first(self) -> bool | None:
        """As the person said, else as every date that can be read only one way has it."""
        if self._source.day_first is not None:
            return self._source.day_first
        found = filter(None, map(YEAR_LAST.match, self._all_of_them()))
        pairs = {(int(figures[1]) > MONTHS, int(figures[3]) > MONTHS) for figures in found}
        shown = {first for first, second in pairs if first != second}
        return shown.pop() if len(shown) == 1 else None


def _from_standard(text: str) -> Due | None:
    """ISO 8601, with or without its dashes."""
    try:
        if ISO_TIME.match(text):
            return datetime.fromisoformat(text)
        return date.fromisoformat(text) if ISO_DAY.fullmatch(text) else None
    except ValueError:
        return None


def _could_be_a_span(text: str) -> bool:
    """9:00-10:00 is an hour of the morning as well as a time in Hawaii."""
    if not (found := HOURS_OR_OFFSET.search(text)):
        return False
    figures = [int(each) for each in found.groups()]
    return figures[:2] < figures[2:]


@lru_cache(maxsize=4096)
def _spelt_out(text: str) -> Due | None:
    """Read twice, because dateutil silently fills in whatever the text leaves out."""
    try:
        one, other = (
            parser.parse(text, default=default, tzinfos=_only_offsets)
            for default in (datetime(2000, 1, 1, 0), datetime(2004, 3, 3, 1))
        )
    except (ValueError, ArithmeticError):
        return None
    if one.date() != other.date():
        return None
    return one if one.hour == other.hour else one.date()


def _only_offsets(name: str | None, offset: int | None) -> timezone | None:
    """A name such as CST stands for several zones."""
    if name and offset is None:
        raise ValueError(name)
    return None if offset is None else timezone(timedelta(seconds=offset))

"""Brings one record within what a to-do may hold. What does not fit goes into its notes."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, time
from functools import lru_cache
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from reminders.core import limits
from reminders.core.moments import (
    FIRST_YEAR,
    LAST_YEAR,
    Due,
    from_iso,
    instant,
    instant_on,
    local_day,
    localised,
)
from reminders.core.repeating import Course, Repeat, Workdays, parse_rule
from reminders.core.text import fold
from reminders.core.timing import RemindRule
from reminders.exchange.limits import OCCURRENCES_OF_ONE
from reminders.exchange.records import Record, Settled
from reminders.models import Occurrence, User
from reminders.services.inputs import INVISIBLE_LETTERS, UNSTORABLE, one_line, zone_names

STAMPS = ("created", "done_at", "deleted_at", "last_done_at", "snoozed_until")
RANGES = {
    "nag_minutes": range(limits.NAG_MINUTES + 1),
    "nag_times": range(1, limits.NAGS + 1),
    "escalate_minutes": range(1, limits.ESCALATE_MINUTES + 1),
}
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
STATES = frozenset(Occurrence.State.values)


def storable(text: str) -> str:
    return UNSTORABLE.sub("\ufffd", text.replace("\0", ""))


def line_of(text: str) -> str:
    """Empty if it is blank."""
    if text[:1].isalnum() and text[0] not in INVISIBLE_LETTERS and text.isprintable():
        return text.rstrip()  # Nearly all are, and this is quick.
    try:
        return one_line(COLOUR_CODE.sub("", storable(text)))
    except ValueError:
        return ""


def add_to_notes(record: Record, label: str, value: str) -> None:
    """For what is found not to fit after the notes were put together."""
    notes = f"{record.notes}\n{label}: {storable(value)}".lstrip()
    if len(notes) <= limits.NOTES:
        record.notes = notes


class Fitter:
    def __init__(self, user: User, now: datetime, workdays: Workdays) -> None:
        self._user, self._now, self._workdays = user, now, workdays
        # Files repeat the same few rules, and starting a series is the dearest step here.
        self._begun = lru_cache(maxsize=4096)(self._begin)

    def fit(self, record: Record) -> bool:
        """False if there is nothing to call it."""
        if not _fit_title(record):
            return False
        if record.list is not None and not record.list.strip():
            record.list = None
        record.priority = min(max(record.priority, 0), 10)
        if record.tags:
            _fit_tags(record)
        self._fit_times(record)
        if record.repeat:
            self._fit_repeat(record)
        if not record.repeat:
            record.repeat, record.paused = None, False
        if record.remind:
            _fit_reminders(record, ZoneInfo(record.timezone or self._user.timezone))
        for name, allowed in RANGES.items():
            if (value := getattr(record, name)) is not None and value not in allowed:
                record.set_aside(name, value)
                setattr(record, name, None)
        _fit_notes(record)
        return True

    def _fit_times(self, record: Record) -> None:
        if record.timezone and record.timezone not in zone_names():
            record.set_aside(_("Time zone"), record.timezone)
            record.timezone = None
        zone = ZoneInfo(record.timezone or self._user.timezone)
        if record.due and not _in_range(record.due):
            record.set_aside(_("Due"), record.due)
            record.due = None
        # A series starts on the wall clock, which keeps a time that the clocks skip that day.
        if record.due and not isinstance(record.repeat, str):
            record.due = _exact(record.due, zone)
        for name in STAMPS:
            if stamp := getattr(record, name):
                setattr(record, name, instant(stamp, zone) if _in_range(stamp) else None)
        record.done_at = (record.done_at or self._now) if record.done else None
        if len(record.occurrences) > OCCURRENCES_OF_ONE:
            record.occurrences = record.occurrences[-OCCURRENCES_OF_ONE:]
            record.warn(_("Only its last %s occurrences are kept.") % f"{OCCURRENCES_OF_ONE:,}")
        if record.occurrences:
            record.occurrences = [
                _fit_occurrence(each, zone)
                for each in record.occurrences
                if each.state in STATES and _in_range(each.due)
            ]

    def _fit_repeat(self, record: Record) -> None:
        given, zone = record.repeat, ZoneInfo(record.timezone or self._user.timezone)
        try:
            course = (
                self._resume(record, given) if isinstance(given, Repeat) else self._start(record)
            )
            if record.excluded and not record.done_at:
                course = self._past_exclusions(record, course)
        except (ValueError, TypeError, OverflowError):
            record.set_aside(_("Repeat"), given.rule if isinstance(given, Repeat) else given)
            record.repeat, record.due = None, record.due and _exact(record.due, zone)
        else:
            record.due, record.repeat = course.due, course.repeat
            record.timezone = course.repeat.timezone

    def _resume(self, record: Record, repeat: Repeat) -> Course:
        """Raises unless the engine can work with this series."""
        anchor = from_iso(repeat.anchor)
        on_the_clock = not (isinstance(anchor, datetime) and anchor.tzinfo)
        known = repeat.timezone in zone_names() and 0 <= repeat.spent < 2**31
        if not (record.due and known and on_the_clock and _in_range(anchor)):
            raise ValueError(repeat)
        course = Course(record.due, repeat, self._workdays)
        is_floating = isinstance(course.slot, datetime) and not course.slot.tzinfo
        if is_floating or not _in_range(course.slot) or course.timed < course.rule.needs_time:
            raise ValueError(repeat)
        course.after(record.due)
        return course

    def _start(self, record: Record) -> Course:
        """The series goes on from the last occurrence that the file has settled."""
        timezone = record.timezone or self._user.timezone
        zone, start = ZoneInfo(timezone), record.due
        if isinstance(start, datetime):
            start = start.astimezone(zone) if start.tzinfo else start
            start = start.replace(tzinfo=None, microsecond=0)
        course = self._begun(str(record.repeat), start, timezone, record.from_completion)
        alike = [each for each in record.occurrences if type(each.due) is type(course.due)]
        last = max(alike, key=lambda each: each.due, default=None)
        if last and course.is_behind(last.due):
            record.last_done_at = last.recorded
            if rest := course.settled(last.due, last.recorded):
                return rest
            record.done_at = record.done_at or last.recorded or self._now
        return course

    def _past_exclusions(self, record: Record, course: Course) -> Course:
        """A series has no gaps, so only those that it would start with can be left out."""
        zone = course.zone
        excluded = {_exact(each, zone) for each in record.excluded if _in_range(each)}
        if not course.timed:
            excluded = {local_day(each, zone) for each in excluded}
        for _each in range(len(excluded)):
            if (day := local_day(course.due, zone)) in excluded:
                rest = course.settled(course.latest(instant_on(day, time.max, zone)), None)
            elif course.due in excluded:
                rest = course.settled(course.due, None)
            else:
                break
            if rest is None:
                record.done_at = self._now
                return course
            course = rest
        if later := sorted(
            str(localised(each, zone)) for each in excluded if course.is_behind(each)
        ):
            record.set_aside("EXDATE", ", ".join(later))
        return course

    def _begin(self, rule: str, start: Due | None, timezone: str, from_completion: bool) -> Course:
        repeat = Repeat(str(parse_rule(rule)), "", timezone, from_completion)
        repeat = replace(repeat, pinned=timezone != self._user.timezone)
        keep_start = isinstance(start, datetime) if parse_rule(rule).needs_time else bool(start)
        start = start or local_day(self._now, ZoneInfo(timezone))
        return Course.begin(start, repeat, self._workdays, keep_start=keep_start)


def _in_range(moment: Due) -> bool:
    return FIRST_YEAR <= moment.year <= LAST_YEAR


def _exact(due: Due, zone: ZoneInfo) -> Due:
    if not isinstance(due, datetime):
        return due
    return instant(due.replace(microsecond=0) if due.microsecond else due, zone)


def _fit_title(record: Record) -> bool:
    title = line_of(record.title) or line_of(record.notes.strip().partition("\n")[0])
    if len(title) > limits.TITLE:
        if title not in record.notes:
            record.notes = f"{title}\n\n{record.notes}".strip()
        title = title[: limits.TITLE - 1] + "…"
        record.warn(_("The title was too long. All of it is kept in the notes."))
    record.title = title
    return bool(title)


def _fit_tags(record: Record) -> None:
    first_spelling: dict[str, str] = {}
    for tag in filter(None, map(line_of, record.tags)):
        first_spelling.setdefault(fold(tag), tag)
    record.tags = [tag for tag in first_spelling.values() if len(tag) <= limits.TAG][: limits.TAGS]
    if len(record.tags) < len(first_spelling):
        left = (tag for tag in first_spelling.values() if tag not in record.tags)
        record.set_aside(_("Tags"), ", ".join(left))


def _fit_occurrence(settled: Settled, zone: ZoneInfo) -> Settled:
    recorded = settled.recorded
    recorded = instant(recorded, zone) if recorded and _in_range(recorded) else None
    return settled._replace(due=_exact(settled.due, zone), recorded=recorded)


def _fit_reminders(record: Record, zone: ZoneInfo) -> None:
    rules: list[RemindRule] = []
    unfit: list[str] = []
    for given in record.remind or ():
        rule = _usable(given, zone)
        if rule and rule not in rules and len(rules) < limits.REMIND_RULES:
            rules.append(rule)
        elif rule not in rules:
            unfit += map(str, given.values())
    if unfit:
        record.set_aside(_("Reminder"), ", ".join(unfit))
    record.remind = rules or None


def _usable(rule: RemindRule, zone: ZoneInfo) -> RemindRule | None:
    if "at" not in rule:
        minutes = rule.get("before_minutes", -1)
        return {"before_minutes": minutes} if 0 <= minutes <= limits.LEAD_MINUTES else None
    with suppress(ValueError):
        if _in_range(moment := datetime.fromisoformat(rule["at"])):
            return {"at": instant(moment, zone).replace(microsecond=0).isoformat()}
    return None


def _fit_notes(record: Record) -> None:
    if record.extras:
        extras = "\n".join(f"{label}: {value}" for label, value in record.extras)
        record.notes = f"{record.notes.rstrip()}\n\n{extras}".lstrip()
        record.extras.clear()
    if len(record.notes) > limits.NOTES:
        record.notes = record.notes[: limits.NOTES - 1] + "…"
        record.warn(_("The notes were cut to %s characters.") % f"{limits.NOTES:,}")
    record.notes = storable(record.notes)

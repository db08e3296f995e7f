"""Taskwarrior: what `task export` prints."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime

from django.utils.translation import gettext_lazy as _
from pydantic import ConfigDict

from reminders.exchange.formats import Format
from reminders.exchange.reading.dates import Dates
from reminders.exchange.reading.shapes import Shape, shaped
from reminders.exchange.reading.source import Source
from reminders.exchange.reading.values import EVERY_WEEKDAY, all_day_at_midnight, every, tags_in
from reminders.exchange.records import HIGH, LOW, MEDIUM, Entry, Record, Settled, Skipped

PRIORITIES = {"": 0, "L": LOW, "M": MEDIUM, "H": HIGH}
BOOKKEEPING = {"id", "modified", "urgency", "mask", "imask", "rtype"}
PERIOD = re.compile(r"p?(\d{0,4}) ?([a-z]+?)s?")
UNITS = {
    (1, "HOURLY"): "h hr hour hourly",
    (1, "DAILY"): "d day daily",
    (1, "WEEKLY"): "w wk week weekly sennight",
    (2, "WEEKLY"): "biweekly fortnight",
    (1, "MONTHLY"): "m mo mth mnth month monthly",
    (2, "MONTHLY"): "bimonthly",
    (3, "MONTHLY"): "q qtr qrtr quarter quarterly",
    (6, "MONTHLY"): "semiannual",
    (1, "YEARLY"): "y yr year yearly annual",
    (2, "YEARLY"): "biannual biyearly",
}
PERIODS = {word: period for period, words in UNITS.items() for word in words.split()}


class Annotation(Shape):
    description: str = ""


class Task(Shape):
    model_config = ConfigDict(extra="allow")

    uuid: str | None = None
    description: str = ""
    status: str = "pending"
    project: str | None = None
    priority: str = ""
    tags: list[str] | str = ""
    depends: list[str] | str = ""
    annotations: list[Annotation] = []
    entry: str = ""
    end: str = ""
    due: str = ""
    scheduled: str = ""
    wait: str = ""
    until: str = ""
    recur: str = ""
    # The template of a repeating task, and not a task above this one.
    parent: str | None = None


def recognises(source: Source) -> bool:
    first = next(iter(_tasks(source)), None)
    return (
        isinstance(first, dict)
        and "description" in first
        and bool({"uuid", "entry"} & first.keys())
    )


def read(source: Source) -> Iterator[Entry]:
    dates = Dates(source)
    series: dict[str | None, list[tuple[Task, Record]]] = defaultdict(list)
    for found in shaped(Task, _tasks(source)):
        if isinstance(found, Skipped):
            yield found
            continue
        where, task = found
        record = _record(task, where, dates, source)
        if task.recur:
            series[task.parent or task.uuid or task.description].append((task, record))
        if task.status == "deleted":
            yield Skipped(where, str(_("It was deleted there.")))
        elif record.done or not task.recur:
            yield record
    for key, members in series.items():
        yield from _as_one_series(key, members, dates)


def _tasks(source: Source) -> list[object]:
    return source.json if isinstance(source.json, list) else [source.json]


def _record(task: Task, where: str, dates: Dates, source: Source) -> Record:
    record = Record(
        where=where,
        key=task.uuid,
        lasting_key=task.uuid,
        title=task.description,
        notes="\n".join(each.description for each in task.annotations),
        list=task.project,
        tags=_listed(task.tags),
        blocked_by=_listed(task.depends),
        done=task.status == "completed",
    )
    if task.priority.upper() in PRIORITIES:
        record.priority = PRIORITIES[task.priority.upper()]
    else:
        record.set_aside(_("Priority"), task.priority)
    record.created = dates.stamp(record, _("Created"), task.entry)
    record.done_at = dates.stamp(record, _("Done"), task.end)
    record.due = all_day_at_midnight(dates.take(record, _("Due"), task.due), source)
    others = {"scheduled": task.scheduled, "wait": task.wait, "until": task.until}
    for name, text in others.items():
        record.keep(name, text and dates.take(record, name, text))
    for name, value in (task.model_extra or {}).items():
        if name not in BOOKKEEPING:
            record.keep(name, value)
    return record


def _listed(values: list[str] | str) -> list[str]:
    return values if isinstance(values, list) else tags_in(values)


def _as_one_series(
    key: str | None, members: list[tuple[Task, Record]], dates: Dates
) -> Iterator[Entry]:
    """A template and its open copies are one to-do, which is due when the first of them is."""
    live = [(task, r) for task, r in members if not r.done and task.status != "deleted"]
    if not live:
        return
    live.sort(key=lambda member: (member[0].status == "recurring", member[0].due))
    (task, record), *others = live
    record.lasting_key, record.repeat = key, _rule(task.recur)
    if isinstance(until := dates.read(task.until, record.where), datetime):
        record.repeat += f";UNTIL={until.astimezone(UTC):%Y%m%dT%H%M%SZ}"
    if task.status == "recurring":
        record.occurrences = [
            Settled(each.due, "done" if each.done else "skipped", each.done_at)
            for _task, each in members
            if each.due and each is not record
        ]
    yield record
    why = _("It is part of the repeating to-do in %s.") % record.where
    yield from (Skipped(each.where, why) for _task, each in others)


def _rule(recur: str) -> str:
    """What is not understood is handed on as it is, to be kept in the notes."""
    found = PERIOD.fullmatch(recur.lower())
    if found and found[2] == "weekday":
        return EVERY_WEEKDAY
    if not found or found[2] not in PERIODS:
        return recur
    count, frequency = PERIODS[found[2]]
    return every(count * int(found[1] or 1), frequency)


FORMAT = Format("taskwarrior", "Taskwarrior", recognises, read)

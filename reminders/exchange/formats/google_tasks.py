"""Google Tasks: `Tasks.json` from Takeout."""

from collections.abc import Iterator
from datetime import UTC, datetime, time
from typing import Any

from django.utils.translation import gettext_lazy as _

from reminders.core.moments import instant
from reminders.exchange.formats import Format
from reminders.exchange.reading.dates import Dates
from reminders.exchange.reading.shapes import Shape, shaped
from reminders.exchange.reading.source import Source
from reminders.exchange.reading.values import whole_number
from reminders.exchange.records import Entry, ListRecord, Record, Skipped


class Link(Shape):
    description: str = ""
    link: str = ""


class Task(Shape):
    id: str | None = None
    title: str = ""
    notes: str = ""
    status: str = ""
    due: str = ""
    created: str = ""
    completed: str = ""
    parent: str | None = None
    position: str = ""
    deleted: bool = False
    links: list[Link] = []


class TaskList(Shape):
    id: str = ""
    title: str = ""
    items: list[Any] = []


class Takeout(Shape):
    items: list[TaskList] = []


def recognises(source: Source) -> bool:
    return isinstance(source.json, dict) and source.json.get("kind") == "tasks#taskLists"


def read(source: Source) -> Iterator[Entry]:
    dates = Dates(source)
    for tasks in Takeout.model_validate(source.json).items:
        listed = ListRecord(key=tasks.id or tasks.title, name=tasks.title)
        yield listed
        for found in shaped(Task, tasks.items, tasks.title):
            yield found if isinstance(found, Skipped) else _entry(*found, listed, dates)


def _entry(where: str, task: Task, listed: ListRecord, dates: Dates) -> Entry:
    if task.deleted:
        return Skipped(where, str(_("It was deleted there.")))
    record = Record(
        where=where,
        key=task.id,
        lasting_key=task.id,
        title=task.title,
        notes=task.notes,
        list=listed.key,
        parent=task.parent,
        position=whole_number(task.position),
        done=task.status == "completed",
    )
    record.created = dates.stamp(record, _("Created"), task.created)
    record.done_at = dates.stamp(record, _("Done"), task.completed)
    # A date, written as midnight in UTC wherever the person lives.
    due = dates.take(record, _("Due"), task.due)
    if isinstance(due, datetime):
        due = (due if due.time() == time.min else instant(due, UTC)).date()
    record.due = due
    for link in task.links:
        record.keep(link.description or _("Link"), link.link)
    return record


FORMAT = Format("google-tasks", "Google Tasks", recognises, read)

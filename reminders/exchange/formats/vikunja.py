"""Vikunja: `data.json`, alone or in the zip of a data export."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.utils.translation import gettext_lazy as _

from reminders.core.moments import Due
from reminders.exchange.formats import Format
from reminders.exchange.reading.alarms import add_alarm, add_reminder
from reminders.exchange.reading.dates import Dates, as_instant
from reminders.exchange.reading.shapes import Shape, shaped
from reminders.exchange.reading.source import Source
from reminders.exchange.reading.values import every
from reminders.exchange.records import (
    HIGH,
    LOW,
    MEDIUM,
    URGENT,
    Entry,
    Label,
    ListRecord,
    Record,
    Skipped,
)

PRIORITIES = {0: 0, 1: LOW, 2: MEDIUM, 3: HIGH, 4: URGENT, 5: 10}
MONTHLY, FROM_COMPLETION = 1, 2
SECONDS = {"WEEKLY": 7 * 86400, "DAILY": 86400, "HOURLY": 3600, "MINUTELY": 60, "SECONDLY": 1}
NO_DATE = "0001-"
HTML = re.compile(r"\s*<(p|h\d|ul|ol|div|pre|blockquote|table)\b")
LONGEST_HTML = 200_000


class Named(Shape):
    """A label, a person, a file or another task."""

    id: str = ""
    title: str = ""
    username: str = ""
    name: str = ""


class Comment(Shape):
    comment: str = ""


class Attachment(Shape):
    file: Named | None = None


class Alarm(Shape):
    reminder: str = ""
    relative_period: int = 0
    relative_to: str = ""


class Task(Shape):
    id: str = ""
    title: str = ""
    description: str = ""
    done: bool = False
    priority: int = 0
    position: float = 0
    percent_done: float = 0
    created: str = ""
    done_at: str = ""
    due_date: str = ""
    start_date: str = ""
    end_date: str = ""
    repeat_after: int = 0
    repeat_mode: int = 0
    reminders: list[Alarm] = []
    reminder_dates: list[str] = []
    labels: list[Named] = []
    assignees: list[Named] = []
    comments: list[Comment] = []
    attachments: list[Attachment] = []
    related_tasks: dict[str, list[Named] | None] = {}


class Project(Shape):
    id: str = ""
    title: str = ""
    tasks: list[Any] = []
    # Old exports call a project a list, and gather those in namespaces.
    lists: list["Project"] = []
    child_projects: list["Project"] = []


def recognises(source: Source) -> bool:
    first = source.json[0] if isinstance(source.json, list) and source.json else None
    return isinstance(first, dict) and "title" in first and bool({"tasks", "lists"} & first.keys())


def read(source: Source) -> Iterator[Entry]:
    dates = Dates(source)
    projects = [Project.model_validate(each) for each in reversed(source.json)]
    while projects:
        project = projects.pop()
        projects += reversed(project.lists + project.child_projects)
        key = project.title if project.title == "Inbox" else f"{project.id} {project.title}"
        if not project.lists:
            yield ListRecord(key=key, name=project.title)
        for found in shaped(Task, project.tasks, project.title):
            yield found if isinstance(found, Skipped) else _record(*found, key, dates, source)


def _record(where: str, task: Task, list_key: str, dates: Dates, source: Source) -> Record:
    related = {kind: others or [] for kind, others in task.related_tasks.items()}
    record = Record(
        where=where,
        key=task.id,
        title=task.title,
        notes=_as_markdown(task.description),
        list=list_key,
        tags=[label.title for label in task.labels],
        priority=PRIORITIES.get(task.priority, 10 if task.priority > 0 else 0),
        position=task.position,
        done=task.done,
        parent=next((other.id for other in related.get("parenttask", ())), None),
        blocked_by=[other.id for other in related.get("blocked", ())],
    )
    record.created = as_instant(_moment(record, _("Created"), task.created, dates))
    record.done_at = as_instant(_moment(record, _("Done"), task.done_at, dates))
    # Ids start from 1 on every server.
    record.lasting_key = f"{task.id} {task.created}"
    _set_timing(record, task, dates, source)
    record.keep(_("Progress"), task.percent_done and f"{task.percent_done:.0%}")
    record.keep(_("Assignee"), ", ".join(person.username for person in task.assignees))
    for kind in sorted(related.keys() - {"parenttask", "subtask", "blocked", "blocking"}):
        record.keep(kind, ", ".join(other.title for other in related[kind]))
    for comment in task.comments:
        record.keep(_("Comment"), _as_markdown(comment.comment))
    if files := ", ".join(each.file.name for each in task.attachments if each.file):
        record.keep(_("Attachments"), files)
        record.warn(str(_("Attachments are not imported. Their names are kept in the notes.")))
    return record


def _moment(record: Record, label: Label, text: str, dates: Dates) -> Due | None:
    return None if text.startswith(NO_DATE) else dates.take(record, label, text)


def _set_timing(record: Record, task: Task, dates: Dates, source: Source) -> None:
    start = _moment(record, _("Start"), task.start_date, dates)
    end = _moment(record, _("End"), task.end_date, dates)
    record.due = _moment(record, _("Due"), task.due_date, dates) or end
    record.keep(_("Start"), start)
    record.keep(_("End"), end != record.due and end)
    if task.repeat_mode == MONTHLY:
        record.repeat = every(1, "MONTHLY")
    elif task.repeat_after > 0:
        unit = next(unit for unit, length in SECONDS.items() if task.repeat_after % length == 0)
        record.repeat = every(task.repeat_after // SECONDS[unit], unit)
        record.from_completion = task.repeat_mode == FROM_COMPLETION
    bases = {"due_date": record.due, "start_date": start, "end_date": end}
    for alarm in [*task.reminders, *(Alarm(reminder=each) for each in task.reminder_dates)]:
        rings = as_instant(_moment(record, _("Reminder"), alarm.reminder, dates))
        offset = (
            timedelta(seconds=alarm.relative_period) if abs(alarm.relative_period) < 2**32 else None
        )
        if add_alarm(record, bases.get(alarm.relative_to), offset, source):
            continue
        if record.repeat:  # There, a fixed time moves on with each repeat.
            add_alarm(record, rings, timedelta(), source)
        elif rings:
            add_reminder(record, {"at": rings.isoformat()})


def _as_markdown(text: str) -> str:
    """Newer versions keep HTML."""
    if HTML.match(text) and len(text) <= LONGEST_HTML:
        from markdownify import markdownify  # Slow to load, and seldom needed.

        with suppress(RecursionError):
            return str(markdownify(text, heading_style="ATX", bullets="-")).strip()
    return text


FORMAT = Format("vikunja", "Vikunja", recognises, read)

"""Importing a file, for every door: check all of it, find what is here already, then write.

contents       reads the whole file, within `field_limits` and with its `links` joined
identities     knows a to-do again in a later file
target_lists   chooses the list here for each list of the file
writer         stores what is new or changed, as `drafts`
history        lists past imports, for `undoing`
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from typing import Literal

from django.db import transaction
from django.utils.translation import gettext as _
from pydantic import Field

from reminders.core import limits
from reminders.core.moments import Due, localised
from reminders.core.repeating import Repeat
from reminders.errors import QuotaError
from reminders.exchange.importing.contents import Contents, check
from reminders.exchange.importing.field_limits import line_of
from reminders.exchange.importing.identities import Item, recognise
from reminders.exchange.importing.target_lists import TargetLists
from reminders.exchange.importing.writer import Progress, Writer, note_progress, open_to_change
from reminders.exchange.reading.encodings import Encoding
from reminders.exchange.reading.source import Source, stem_of
from reminders.exchange.records import Remark
from reminders.models import Role, User, Workday
from reminders.models.imports import Import
from reminders.services import allowances
from reminders.services.access import Access
from reminders.services.inputs import Input
from reminders.services.turns import Pace, giving_way

LONGEST_NAME = 255
SAMPLE = 10


class Options(Input):
    dry_run: bool = Field(
        default=False, strict=False, description="Says what would happen, and writes nothing."
    )
    dates: Literal["day-first", "month-first"] | None = Field(
        default=None, description="How to read 3/4/2027, where the file does not show it."
    )
    encoding: Encoding = Field(
        default="utf-8", description="How the file was saved, if it has no byte order mark."
    )


@dataclass
class ListCount:
    name: str
    new: bool
    todos: int


@dataclass
class Glimpse:
    title: str
    due: Due | None
    repeat: str | None
    priority: int
    tags: Sequence[str]
    done: bool


@dataclass
class Report:
    """`id` is null if nothing was written. `lists` and `sample` show what is new.

    `skipped` to-dos were left out; those with `warnings` were imported, but deserve a look.
    """

    id: str | None
    format: str
    created: int
    updated: int
    unchanged: int
    skipped: list[Remark]
    warnings: list[Remark]
    lists: list[ListCount]
    sample: list[Glimpse]


@giving_way()
def run(
    user: User,
    name: str,
    data: bytes,
    now: datetime,
    options: Options | None = None,
    progress: Progress = lambda done, total: None,
) -> Report:
    options, digest = options or Options(), sha256(data).hexdigest()
    past = list(user.imports.exclude(state=Import.State.UNDONE).order_by("id"))
    # A name can decide the list, so a renamed copy of a file goes by the name it first had.
    name = next((each.name for each in past if each.digest == digest), line_of(name[:LONGEST_NAME]))
    day_first = options.dates == "day-first" if options.dates else None
    upload = Source(name, data, user.zone, now, user.morning, day_first, options.encoding)
    contents = check(user, upload, Workday.overrides())

    namesakes = {each.id for each in past if stem_of(each.name) == upload.stem}
    report, new_lists = _foresee(Access(user), contents, namesakes)
    _require_room(user, report.created, len(new_lists))
    unfinished = any(each.digest == digest and each.state == Import.State.RUNNING for each in past)
    if options.dry_run or not (report.created or report.updated or new_lists or unfinished):
        return report

    batch = _begin(user, name, digest, contents.format, now)
    writer = Writer(batch, contents, now, progress)
    writer.write(new_lists)
    report.id, report.created, report.updated = str(batch.id), writer.created, writer.updated
    report.unchanged = len(contents.items) - writer.created - writer.updated
    return report


def _foresee(
    access: Access, contents: Contents, namesakes: Collection[int]
) -> tuple[Report, list[str]]:
    """What writing would do, and the keys of the lists that it would make."""
    places, updated = TargetLists(access, contents.lists), 0
    for portion in Pace().portions(contents.items):
        recognise(access, portion, namesakes)
        if changed := [item for item in portion if item.changed]:
            updated += len(open_to_change(changed, places))
    new = [item for item in contents.items if not item.todo_id]
    counts = Counter(item.record.list for item in new)
    new_lists = places.missing(counts, used={item.record.list for item in contents.items})
    by_list: Counter[int] = Counter()
    for key in counts.keys() & places.found.keys():
        by_list[places.found[key]] += counts[key]
    report = Report(
        id=None,
        format=contents.format,
        created=len(new),
        updated=updated,
        unchanged=len(contents.items) - len(new) - updated,
        skipped=contents.skipped,
        warnings=contents.warnings,
        lists=[ListCount(access.names[each], False, by_list[each]) for each in sorted(by_list)]
        + [ListCount(contents.lists[key].name, True, counts[key]) for key in new_lists],
        sample=[_glimpse(item, access.user) for item in new[:SAMPLE]],
    )
    return report, new_lists


def _require_room(user: User, todos: int, lists: int) -> None:
    """Each write checks this too, but by then part of the file would be in."""
    if todos and not allowances.has_room_for(user, todos):
        message = _("This file adds %(count)s to-dos, and you may keep %(limit)s in all.")
        raise QuotaError("file", message % {"count": f"{todos:,}", "limit": f"{limits.TODOS:,}"})
    if lists and user.memberships.filter(role=Role.OWNER).count() + lists > limits.LISTS:
        message = _("This file adds %(count)s lists, and you may own %(limit)s in all.")
        raise QuotaError("file", message % {"count": f"{lists:,}", "limit": f"{limits.LISTS:,}"})


def _glimpse(item: Item, user: User) -> Glimpse:
    record = item.record
    rule = record.repeat.rule if isinstance(record.repeat, Repeat) else None
    due = localised(record.due, user.zone)
    return Glimpse(record.title, due, rule, record.priority, record.tags, bool(record.done_at))


@transaction.atomic
def _begin(user: User, name: str, digest: str, format_name: str, now: datetime) -> Import:
    """One that was cut short goes on as the same import, so that one undo covers all of it."""
    Access.locked(user)
    batch, _is_new = user.imports.get_or_create(
        digest=digest,
        state=Import.State.RUNNING,
        defaults={"name": name, "format": format_name, "started": now},
    )
    note_progress(batch, batch.percent)
    return batch

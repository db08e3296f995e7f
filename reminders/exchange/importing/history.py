"""A person's past imports."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from reminders.errors import NotFoundError
from reminders.models import User
from reminders.models.imports import Import
from reminders.services.paging import Page, PageQuery, page_of

# One that is at work is heard from several times a second.
SILENCE = timedelta(seconds=30)
INTERRUPTED = "interrupted"
AT_WORK = (Import.State.RUNNING, Import.State.UNDOING)


@dataclass
class ImportView:
    """`state` is `running`, `finished`, `undoing`, `undone` or `interrupted`."""

    id: str
    name: str
    format: str
    state: str
    percent: int
    started: datetime
    created: int
    updated: int


def all_of(user: User, query: PageQuery, now: datetime) -> Page[ImportView]:
    """Newest first."""
    batches = user.imports.order_by("-id")
    if position := query.position():
        batches = batches.filter(id__lt=position[0])
    return page_of(
        list(batches[: query.limit + 1]),
        query,
        lambda batch: (batch.id,),
        lambda some: [_view(batch, now) for batch in some],
    )


def get(user: User, import_id: int, now: datetime) -> ImportView:
    return _view(stored(user, import_id), now)


def stored(user: User, import_id: int) -> Import:
    if batch := user.imports.filter(id=import_id).first():
        return batch
    raise NotFoundError("id", _("There is no such import."))


def is_at_work(batch: Import, now: datetime) -> bool:
    return batch.state in AT_WORK and now - batch.heard_from <= SILENCE


def _view(batch: Import, now: datetime) -> ImportView:
    is_silent = batch.state in AT_WORK and not is_at_work(batch, now)
    return ImportView(
        id=str(batch.id),
        name=batch.name,
        format=batch.format,
        state=INTERRUPTED if is_silent else batch.state,
        percent=batch.percent,
        started=batch.started.astimezone(batch.user.zone),
        created=batch.created,
        updated=batch.updated,
    )

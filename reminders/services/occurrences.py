"""The record of a series: which occurrences were done, skipped or missed."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from reminders.core import limits
from reminders.core.moments import Due, from_iso, localised
from reminders.core.repeating import Course
from reminders.errors import ConflictError
from reminders.models import Occurrence, User
from reminders.services.access import Access, no_such_todo
from reminders.services.drafts import Draft
from reminders.services.editing import Edit
from reminders.services.paging import Page, PageQuery, page_of


@dataclass
class OccurrenceView:
    """`user` and `recorded` say whose tick or skip settled it, and when."""

    due: Due | None
    state: str
    user: str | None
    recorded: datetime


def of_todo(user: User, todo_id: int, query: PageQuery) -> Page[OccurrenceView]:
    """Newest first."""
    if not Access(user).todos_and_trash().filter(id=todo_id).exists():
        raise no_such_todo()
    settled = Occurrence.objects.filter(todo=todo_id).select_related("change_set__user")
    if position := query.position():
        settled = settled.filter(id__lt=position[0])

    def present(rows: Sequence[Occurrence]) -> list[OccurrenceView]:
        return [
            OccurrenceView(
                due=localised(from_iso(row.due), user.zone),
                state=row.state,
                user=row.change_set.user.username if row.change_set.user else None,
                recorded=row.change_set.created.astimezone(user.zone),
            )
            for row in rows
        ]

    rows = list(settled.order_by("-id")[: query.limit + 1])
    return page_of(rows, query, lambda row: (row.id,), present)


def catch_up(draft: Draft, course: Course, occurrence: Due) -> Course:
    """Records the occurrences before this one as missed."""
    missed = course.before(occurrence, limits.MISSED_RECORDED)
    draft.settled += [(each, Occurrence.State.MISSED) for each in missed]
    return course.at(occurrence)


def settle(
    edit: Edit, draft: Draft, course: Course, occurrence: Due, *, skipping: bool
) -> Course | None:
    """Records it, and those before it as missed. Gives what is left of the series."""
    jumped = course.before(occurrence, 1)
    if jumped and not course.at(jumped[0]).is_behind(course.passed_by(edit.now, edit.user.zone)):
        raise ConflictError("due", _("An earlier occurrence is still to come."))
    catch_up(draft, course, occurrence)
    draft.settled.append(
        (occurrence, Occurrence.State.SKIPPED if skipping else Occurrence.State.DONE)
    )
    if not skipping:
        draft.todo.last_done_at = edit.now
    rest = course.settled(occurrence, None if skipping else edit.now)
    if rest:
        draft.todo.set_course(rest)
    else:
        draft.todo.set_due(occurrence, course.repeat.timezone)
    return rest

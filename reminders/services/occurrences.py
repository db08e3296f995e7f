"""The record of a series: which occurrences were done, skipped or missed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import reduce
from operator import or_

from django.db.models import Max, Q
from django.utils.translation import gettext as _

from reminders.core import limits
from reminders.core.moments import Due, from_iso, localised
from reminders.core.repeating import Course
from reminders.errors import ConflictError
from reminders.models import Change, Occurrence, User
from reminders.services import subtasks
from reminders.services.access import Access, no_such_todo
from reminders.services.drafts import Draft
from reminders.services.editing import Edit
from reminders.services.paging import Page, PageQuery, page_of

TICK_FIELDS = ("due", "repeat", "last_done_at", "done_at")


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


def take_back_last(edit: Edit, drafts: Sequence[Draft]) -> None:
    """Undoes each series' last tick or skip, with what it did to subtasks."""
    if not drafts:
        return
    of_these = Occurrence.objects.filter(todo__in=[draft.todo.id for draft in drafts])
    ticks = of_these.exclude(state=Occurrence.State.MISSED)
    last = dict(ticks.values("todo").annotate(last=Max("change_set")).values_list("todo", "last"))
    if not last:
        return
    family = subtasks.with_descendants(edit, [draft for draft in drafts if draft.todo.id in last])
    changes = Change.objects.filter(
        change_set__in=last.values(), todo__in=[draft.todo.id for draft, _top in family]
    )
    fields_of = {(change.todo_id, change.change_set_id): change.fields for change in changes}
    taken_back = defaultdict(list)
    for draft, top in family:
        change_set_id = last[top.todo.id]
        ticked = fields_of.get((draft.todo.id, change_set_id), {})
        names = [name for name in TICK_FIELDS if name in ticked]
        if all(draft.before[name] == ticked[name][1] for name in names):
            for name in names:
                draft.put_back(name, ticked[name][0])
            if draft is top:
                taken_back[change_set_id].append(top.todo.id)
        elif draft is top and draft.todo.is_open:
            raise ConflictError("due", _("This to-do was rescheduled after its last tick."))
    each_tick = (Q(change_set=each, todo__in=ids) for each, ids in taken_back.items())
    of_these.filter(reduce(or_, each_tick, Q(id=None))).delete()

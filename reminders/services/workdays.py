"""An admin's corrections to China's statutory calendar, for years that the library lacks."""

from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import Max

from reminders.core.moments import from_iso, local_day, sort_key
from reminders.models import Occurrence, Todo, TodoList, User, Workday
from reminders.models.repeats import WORKDAYS_PART
from reminders.models.todos import OPEN
from reminders.services import scheduling
from reminders.services.access import require_admin
from reminders.services.drafts import Draft
from reminders.services.editing import Edit, editing
from reminders.services.inputs import Day, Input


class WorkdayFields(Input):
    """`works` of null goes back to the library's calendar."""

    day: Day
    works: bool | None


@dataclass
class WorkdayView:
    day: date
    works: bool | None


def overrides() -> list[WorkdayView]:
    return [WorkdayView(day, works) for day, works in sorted(Workday.overrides().items())]


def override(user: User, fields: WorkdayFields, now: datetime) -> WorkdayView:
    """Everyone's series that count workdays follow at once."""
    require_admin(user)
    with editing(user, now) as edit:
        Workday.objects.filter(day=fields.day).delete()
        if fields.works is not None:
            Workday.objects.create(day=fields.day, works=fields.works)
        counting = Todo.objects.filter(OPEN, repeat__rule__icontains=WORKDAYS_PART)
        their_lists = TodoList.objects.filter(id__in=counting.values("list")).order_by("id")
        list(their_lists.select_for_update(no_key=True).values_list("id"))
        drafts = edit.include(counting)
        settled = (
            Occurrence.objects.filter(todo__in=counting).values("todo").annotate(last=Max("due"))
        )
        last_settled = dict(settled.values_list("todo", "last"))
        for draft in drafts:
            _follow(edit, draft, fields.day, last_settled.get(draft.todo.id))
        edit.save()
        scheduling.follow_new_workdays([draft.todo for draft in drafts], now)
    return WorkdayView(fields.day, fields.works)


def _follow(edit: Edit, draft: Draft, day: date, last_settled: str | None) -> None:
    """A coming due value moves off a day that no longer works, or back to one that now does."""
    course = draft.todo.course(edit.workdays)
    assert course
    zone = course.zone
    if course.repeat.moved_from or not local_day(edit.now, zone) <= day <= local_day(
        course.due, zone
    ):
        return
    passed = [course.passed_by(edit.now, zone)]
    if last_settled:
        passed.append(from_iso(last_settled))
    since = max(passed, key=lambda due: sort_key(due, zone))
    if sort_key(course.due, zone) > sort_key(since, zone) and (rest := course.resumed(since)):
        concerned = {local_day(course.due, zone), local_day(rest.due, zone)}
        draft.todo.set_course(rest if day in concerned else course)

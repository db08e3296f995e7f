"""What a morning message names: priority to-dos, then today's, then overdue ones."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date, datetime, timedelta
from math import inf
from zoneinfo import ZoneInfo

from django.db.models import Q

from reminders.core.moments import Due, local_day, sort_key
from reminders.core.repeating import Course, course_of
from reminders.core.timing import PRIORITY_HORIZON, URGENT_ABOVE
from reminders.engine.claims import Person, staying_alive
from reminders.models import Reminder, Workday
from reminders.models.todos import is_blocked
from reminders.wording import Subject

# A to-do's own date can be two days ahead of the server's while it is today for its reader.
ZONE_MARGIN = timedelta(days=2)
PRIORITY, TODAY, OVERDUE = range(3)


def agendas(people: Mapping[int, Person], now: datetime) -> dict[int, list[Subject]]:
    last_day = now.date() + ZONE_MARGIN
    near = Q(todo__due_date__isnull=True) | Q(todo__due_date__lte=last_day + PRIORITY_HORIZON)
    candidates = (
        Reminder.objects.filter(user__in=people, active=True)
        .filter(Q(todo__due_date__lte=last_day) | Q(todo__priority__gt=URGENT_ABOVE) & near)
        .exclude(snoozed_until__gt=now)
        .annotate(blocked=is_blocked("todo"))
        .values_list(
            "user",
            "todo",
            "todo__title",
            "todo__priority",
            "todo__due_at",
            "todo__due_date",
            "todo__repeat",
            "blocked",
        )
    )
    workdays = Workday.needed_by(row[6] for row in candidates)
    placed = defaultdict(list)
    for user_id, todo_id, title, priority, due_at, due_date, repeat, blocked in staying_alive(
        candidates
    ):
        zone = ZoneInfo(people[user_id].timezone)
        course = course_of(due_at or due_date, repeat, workdays)
        due = _todays_or_last(course, now, zone) if course else due_at or due_date
        todo = Subject(todo_id, title, priority, due, repeats=bool(course))
        day = local_day(todo.due, zone) if todo.due else None
        group = _group(day, local_day(now, zone), urgent=priority > URGENT_ABOVE and not blocked)
        if group is not None:
            order = (-priority if group == PRIORITY else 0, sort_key(due, zone) if due else inf)
            placed[user_id].append((group, order, todo))
    return {user_id: [row[-1] for row in sorted(rows)] for user_id, rows in placed.items()}


def _todays_or_last(course: Course, now: datetime, zone: ZoneInfo) -> Due:
    """A series that nobody ticked is named by today's occurrence, not by its old due value."""
    today, current = local_day(now, zone), course.current(now, zone)
    coming = course.after(current) if local_day(current, zone) < today else None
    return coming if coming and local_day(coming, zone) == today else current


def _group(day: date | None, today: date, *, urgent: bool) -> int | None:
    if urgent and (day is None or day <= today + PRIORITY_HORIZON):
        return PRIORITY
    if day is None or day > today:
        return None
    return TODAY if day == today else OVERDUE

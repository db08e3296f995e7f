from datetime import datetime
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Exists, F, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce

from reminders.core import limits
from reminders.core.moments import Due, local_day, sort_key
from reminders.core.repeating import Course, Workdays, course_of
from reminders.models.accounts import User
from reminders.models.lists import TodoList

OPEN = Q(done_at__isnull=True, deleted_at__isnull=True)
RUNNING_SERIES = OPEN & Q(repeat__isnull=False, paused=False)
VIEW_FILTERS = ("due_at", "due_date", "paused", "done_at", "deleted_at")
# The order of a list, and of a to-do's subtasks: as added, until someone rearranges them.
PLACE = Coalesce("position", "id", output_field=models.BigIntegerField())


class Todo(models.Model):
    list = models.ForeignKey(TodoList, models.CASCADE, related_name="todos")
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="subtasks")
    creator = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    assignee = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    title = models.CharField(max_length=limits.TITLE)
    notes = models.TextField(default="")
    priority = models.PositiveSmallIntegerField(default=0)
    # See `PLACE`. Rearranged to-dos trade places, so no two ever have the same.
    position = models.BigIntegerField(null=True)

    # What the person set: a date, perhaps a time, and the zone whose clocks they meant.
    due_date = models.DateField(null=True)
    due_time = models.TimeField(null=True)
    timezone = models.CharField(max_length=64)
    # Derived from those. A date alone has no `due_at`, and sorts at the end of its day.
    due_at = models.DateTimeField(null=True)
    due_order = models.BigIntegerField(null=True)

    # A `core.repeating.Repeat`.
    repeat = models.JSONField(null=True)
    paused = models.BooleanField(default=False)
    last_done_at = models.DateTimeField(null=True)

    # With none, each person's own setting holds. Zero minutes is no nagging.
    nag_minutes = models.PositiveSmallIntegerField(null=True)
    nag_times = models.PositiveSmallIntegerField(null=True)
    escalate_to = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    escalate_minutes = models.PositiveSmallIntegerField(null=True)

    # Title, notes and tags, case-folded here because the databases fold differently.
    search_text = models.TextField(default="")
    version = models.PositiveIntegerField(default=0)
    created = models.DateTimeField()
    done_at = models.DateTimeField(null=True)
    deleted_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(priority__lte=10), name="priority_in_range"),
        ]
        indexes = [
            # The trailing columns let SQLite count from the index alone.
            models.Index(
                fields=["list", "id", "done_at", "deleted_at"],
                condition=OPEN,
                name="open_todos_of_a_list",
            ),
            models.Index(
                fields=["list", "due_order", "id", *VIEW_FILTERS],
                condition=OPEN,
                name="dated_views",
            ),
            models.Index(F("list"), PLACE, condition=OPEN & Q(parent=None), name="list_view"),
            models.Index(
                fields=["list", "parent"],
                condition=OPEN & Q(parent__isnull=False),
                name="open_subtasks_of_a_list",
            ),
            models.Index(
                fields=["assignee", "due_order", "id"],
                condition=OPEN & Q(assignee__isnull=False),
                name="assigned_view",
            ),
            models.Index(
                fields=["list", "done_at", "id", "deleted_at"],
                condition=Q(done_at__isnull=False, deleted_at=None),
                name="done_view",
            ),
            models.Index(
                fields=["list", "due_order", "id"], condition=RUNNING_SERIES, name="forecast"
            ),
            models.Index(
                fields=["list", "deleted_at"],
                condition=Q(last_done_at__isnull=False),
                name="ticked_series",
            ),
            models.Index(
                fields=["list", "deleted_at", "id"],
                condition=Q(deleted_at__isnull=False),
                name="trash_view",
            ),
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def is_open(self) -> bool:
        return self.done_at is None and self.deleted_at is None

    @property
    def due(self) -> Due | None:
        return self.due_at or self.due_date

    def release(self, user_id: int | None) -> None:
        """Someone who is no longer on its list is neither its assignee nor told when it waits."""
        if self.assignee_id == user_id:
            self.assignee_id = None
        if self.escalate_to_id == user_id:
            self.escalate_to_id = self.escalate_minutes = None

    def course(self, workdays: Workdays) -> Course | None:
        return course_of(self.due, self.repeat, workdays)

    def set_course(self, course: Course) -> None:
        self.set_due(course.due, course.repeat.timezone)
        self.repeat = course.repeat.as_json()

    def set_due(self, due: Due | None, timezone: str) -> None:
        zone = ZoneInfo(timezone)
        self.timezone = timezone
        self.due_date = local_day(due, zone) if due else None
        self.due_order = sort_key(due, zone) if due else None
        self.due_at = due if isinstance(due, datetime) else None
        self.due_time = self.due_at.astimezone(zone).time() if self.due_at else None


class Tag(models.Model):
    todo = models.ForeignKey(Todo, models.CASCADE, related_name="tags", db_index=False)
    name = models.CharField(max_length=limits.TAG)
    folded = models.TextField()
    # The id of its to-do's list while that is open, so that tags are found and counted by index.
    open_on = models.BigIntegerField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["todo", "folded"], name="tags_of_a_todo"),
            models.Index(
                fields=["open_on", "folded", "todo", "name"],
                condition=Q(open_on__isnull=False),
                name="tags_in_use",
            ),
        ]


class Dependency(models.Model):
    """`todo` waits for `blocker`."""

    todo = models.ForeignKey(Todo, models.CASCADE, related_name="blockers", db_index=False)
    blocker = models.ForeignKey(Todo, models.CASCADE, related_name="dependents")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["todo", "blocker"], name="one_dependency"),
            models.CheckConstraint(condition=~Q(todo=F("blocker")), name="not_its_own_blocker"),
        ]


def is_blocked(todo_column: str = "id") -> Exists:
    """For a query: whether an open to-do holds up the one in that column."""
    # Looked up by id rather than joined: before its first ANALYZE, PostgreSQL would scan every
    # open to-do for each one.
    blocker = Todo.objects.filter(id=OuterRef("blocker"))
    closed_at = Subquery(blocker.values(at=Coalesce("done_at", "deleted_at")))
    blockers = Dependency.objects.filter(todo=OuterRef(todo_column)).alias(closed_at=closed_at)
    return Exists(blockers.filter(closed_at__isnull=True))

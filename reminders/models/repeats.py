from collections.abc import Iterable, Mapping
from typing import Any

from django.db import models

from reminders.core.repeating import Workdays
from reminders.models.history import ChangeSet
from reminders.models.todos import Todo

WORKDAYS_PART = "X-WORKDAYS"


class Occurrence(models.Model):
    """How one due date of a repeating to-do ended."""

    class State(models.TextChoices):
        DONE = "done"
        SKIPPED = "skipped"
        MISSED = "missed"

    todo = models.ForeignKey(Todo, models.CASCADE, related_name="occurrences", db_index=False)
    change_set = models.ForeignKey(ChangeSet, models.CASCADE, related_name="+")
    # An ISO date, or an ISO instant in UTC.
    due = models.CharField(max_length=25)
    state = models.CharField(max_length=10, choices=State)

    class Meta:
        indexes = [models.Index(fields=["todo", "id"], name="record_of_a_series")]


class Workday(models.Model):
    """An admin's correction to China's statutory calendar."""

    day = models.DateField(primary_key=True)
    works = models.BooleanField()

    @classmethod
    def overrides(cls) -> Workdays:
        return dict(cls.objects.values_list("day", "works"))

    @classmethod
    def needed_by(cls, repeats: Iterable[Mapping[str, Any] | None]) -> Workdays:
        """Spares the query unless one of these stored repeats counts workdays."""
        counts_them = any(each and WORKDAYS_PART in each["rule"] for each in repeats)
        return cls.overrides() if counts_them else {}

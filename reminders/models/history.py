from django.db import models

from reminders.models.accounts import User
from reminders.models.todos import Todo


class ChangeSet(models.Model):
    """One write by one person, to any number of to-dos."""

    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField()


class Change(models.Model):
    """What a write did to one to-do: `fields` maps each name to `[before, after]`."""

    change_set = models.ForeignKey(ChangeSet, models.CASCADE, related_name="changes")
    todo = models.ForeignKey(Todo, models.CASCADE, related_name="changes", db_index=False)
    version = models.PositiveIntegerField()
    fields = models.JSONField()
    # If it took back a tick or restored one: the `Occurrence` rows taken out, and those put in.
    record = models.JSONField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["todo", "version"], name="one_change_per_version")
        ]

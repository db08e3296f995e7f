"""What was imported, so that it is not added twice and can be undone."""

from django.db import models

from reminders.models.accounts import User
from reminders.models.history import ChangeSet
from reminders.models.lists import TodoList
from reminders.models.todos import Todo


class Import(models.Model):
    """One file, over as many runs as it took."""

    class State(models.TextChoices):
        RUNNING = "running"
        FINISHED = "finished"
        UNDOING = "undoing"
        UNDONE = "undone"

    user = models.ForeignKey(User, models.CASCADE, related_name="imports")
    name = models.TextField()
    digest = models.CharField(max_length=64)
    format = models.CharField(max_length=30)
    state = models.CharField(max_length=10, choices=State, default=State.RUNNING)
    started = models.DateTimeField()
    # When it last got on, by which one that was cut short is told from one at work.
    heard_from = models.DateTimeField(auto_now_add=True)
    percent = models.PositiveSmallIntegerField(default=0)
    created = models.PositiveIntegerField(default=0)
    updated = models.PositiveIntegerField(default=0)


class ImportWrite(models.Model):
    """Marks a change set as an import's, and so as nobody's own edit."""

    batch = models.ForeignKey(Import, models.CASCADE, related_name="writes")
    change_set = models.OneToOneField(ChangeSet, models.CASCADE, related_name="import_write")


class Imported(models.Model):
    """What a to-do or a list of a file became. A file that changes it adds a newer row.

    The row outlives what it names, so that what was erased here does not come back.
    """

    batch = models.ForeignKey(Import, models.CASCADE, related_name="items")
    # A hash of the person and of what the file knows it by.
    identity = models.BigIntegerField(db_index=True)
    todo = models.ForeignKey(
        Todo, models.DO_NOTHING, null=True, related_name="+", db_index=False, db_constraint=False
    )
    list = models.ForeignKey(
        TodoList,
        models.DO_NOTHING,
        null=True,
        related_name="+",
        db_index=False,
        db_constraint=False,
    )
    # Whether this import made it.
    is_new = models.BooleanField()
    # A hash of each aspect as the file had it; see `exchange.importing.identities`.
    marks = models.TextField()

from django.db import models

from reminders.models import User


class Profile(models.TextChoices):
    """A kind of agent. Each has its own set of allowed tool versions."""

    CHAT = "chat"
    MCP = "mcp"
    REST = "rest"


class ToolVersion(models.Model):
    """A draft until it is published; from then on its definition may not change."""

    name = models.CharField(max_length=64)
    version = models.CharField(max_length=32)
    definition = models.JSONField()
    published = models.BooleanField(default=False)
    chat = models.BooleanField(default=False)
    mcp = models.BooleanField(default=False)
    rest = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["name", "version"], name="one_definition"),
            models.CheckConstraint(
                condition=models.Q(published=True) | models.Q(chat=False, mcp=False, rest=False),
                name="allowed_means_published",
            ),
        ]


class Confirmation(models.Model):
    """A call that waits for its person's approval."""

    class State(models.TextChoices):
        WAITING = "waiting"
        APPROVED = "approved"
        DECLINED = "declined"

    id = models.CharField(primary_key=True, max_length=32)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    tool = models.CharField(max_length=64)
    version = models.CharField(max_length=32)
    sealed_arguments = models.TextField()
    # The parts of its `ToolContext` that outlive the request.
    context = models.JSONField()
    lines = models.JSONField()
    # What it would touch, with versions; None if it could not be rehearsed.
    footprint = models.JSONField(null=True)
    sealed_response = models.TextField(default="")
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    created = models.DateTimeField()


class Write(models.Model):
    """What one call changed, so that it can be undone."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    conversation = models.CharField(max_length=100)
    tool = models.CharField(max_length=64)
    change_set_ids = models.JSONField()
    # For the tool's own `undo` function: what to reverse that is not a to-do.
    reverse = models.JSONField(null=True)
    undone = models.BooleanField(default=False)
    created = models.DateTimeField(db_index=True)

    class Meta:
        indexes = [models.Index(fields=["user", "id"], name="writes_of_a_person")]


class Mention(models.Model):
    """A to-do that a conversation has been reminded of already."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    conversation = models.CharField(max_length=100)
    todo_id = models.BigIntegerField()
    created = models.DateTimeField(db_index=True)

    class Meta:
        indexes = [models.Index(fields=["user", "conversation"], name="said_in_a_conversation")]


class AuditEntry(models.Model):
    """One call. `arguments` and `result` are short and masked."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    source = models.CharField(max_length=10)
    conversation = models.CharField(max_length=100)
    trace_id = models.CharField(max_length=32)
    tool = models.CharField(max_length=64)
    # Empty if no such tool could be called.
    version = models.CharField(max_length=32)
    arguments = models.TextField()
    status = models.CharField(max_length=20)
    result = models.TextField()
    duration_ms = models.PositiveIntegerField()
    replayed = models.BooleanField()
    retryable = models.BooleanField()
    created = models.DateTimeField(db_index=True)

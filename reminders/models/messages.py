import random
from datetime import datetime
from uuid import UUID

from django.db import models
from django.db.models import Q

from reminders.core import limits
from reminders.core.moments import GRACE
from reminders.models.accounts import User

RANDOM_BITS = 72


class Channel(models.TextChoices):
    STANDARD = "standard"
    MOBILE = "mobile"
    VOICE = "voice"


class Notification(models.Model):
    """One message to one person: a row in their feed, and what their deliveries carry."""

    class Kind(models.TextChoices):
        DEADLINE = "deadline"
        MORNING = "morning"
        UNBLOCKED = "unblocked"
        BUNDLE = "bundle"
        NUDGE = "nudge"
        TEST = "test"

    id = models.UUIDField(primary_key=True)
    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    text = models.TextField()
    # The username of whoever sent a nudge.
    sender = models.CharField(max_length=150, db_default="", default="")
    todo_ids = models.JSONField()
    # For each repeating to-do, by id, the occurrence that this is about.
    occurrences = models.JSONField(null=True)
    # To-dos that were since snoozed or rescheduled, and so are left out of retries.
    withdrawn = models.JSONField(null=True)
    # To-dos of a morning message beyond those in `todo_ids`.
    unlisted = models.PositiveIntegerField()
    meant_for = models.DateTimeField()
    created = models.DateTimeField()
    seen = models.BooleanField(db_default=False)

    class Meta:
        indexes = [models.Index(fields=["user", "id"], name="feed")]

    @property
    def late(self) -> bool:
        return self.created - self.meant_for > GRACE

    @staticmethod
    def first_id_at(moment: datetime) -> UUID:
        return UUID(int=_time_bits(moment))

    @staticmethod
    def new_id(now: datetime) -> UUID:
        """Sorts by time, and never recurs after a restore, when receivers would drop it."""
        return UUID(int=_time_bits(now) | random.getrandbits(RANDOM_BITS))


def _time_bits(moment: datetime) -> int:
    return int(moment.timestamp() * 1_000_000) << RANDOM_BITS


class Destination(models.Model):
    """A place where a person is reached. A removed one stays, emptied, for its deliveries."""

    class State(models.TextChoices):
        ACTIVE = "active"
        DISABLED = "disabled"
        REMOVED = "removed"

    user = models.ForeignKey(User, models.CASCADE, related_name="destinations")
    kind = models.CharField(max_length=20)
    name = models.CharField(max_length=limits.NAME)
    channel = models.CharField(max_length=10, choices=Channel)
    sealed_config = models.TextField()
    state = models.CharField(max_length=10, choices=State, default=State.ACTIVE)
    error = models.TextField(default="")
    created = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Delivery(models.Model):
    """One notification on its way to one destination."""

    class State(models.TextChoices):
        PENDING = "pending"
        SENT = "sent"
        FAILED = "failed"
        CANCELLED = "cancelled"

    notification = models.ForeignKey(
        Notification, models.CASCADE, related_name="deliveries", db_index=False
    )
    destination = models.ForeignKey(Destination, models.CASCADE, related_name="+", db_index=False)
    state = models.CharField(max_length=10, choices=State)
    attempts = models.PositiveIntegerField(db_default=0)
    # When it may next be taken: its turn, its retry, or the end of a sender's lease.
    next_at = models.DateTimeField(null=True)
    first_failure = models.DateTimeField(null=True)
    error = models.TextField(db_default="")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["notification", "destination"], name="one_delivery"),
            models.CheckConstraint(
                condition=Q(state="pending", next_at__isnull=False)
                | (~Q(state="pending") & Q(next_at__isnull=True)),
                name="pending_means_queued",
            ),
        ]
        indexes = [
            models.Index(
                fields=["next_at"], condition=Q(next_at__isnull=False), name="next_to_send"
            )
        ]

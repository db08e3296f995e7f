import itertools
import random
from datetime import datetime
from uuid import UUID

from django.db import models
from django.db.models import Q

from reminders.core import limits
from reminders.core.moments import GRACE
from reminders.models.accounts import User

# An id is its microsecond, then a count, so that one batch keeps its order, then chance.
COUNT_BITS, RANDOM_BITS = 20, 52

_count = itertools.count()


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
        ASSIGNED = "assigned"
        NUDGE = "nudge"
        ESCALATION = "escalation"
        # That a destination was paused.
        NOTICE = "notice"
        # To an e-mail address, with the link that confirms it.
        CONFIRM = "confirm"
        TEST = "test"

    id = models.UUIDField(primary_key=True)
    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    text = models.TextField()
    # Who assigned, nudged or did not act; for a notice, the destination.
    sender = models.CharField(max_length=150, db_default="", default="")
    todo_ids = models.JSONField()
    # For each repeating to-do, by id, the occurrence that this is about.
    occurrences = models.JSONField(null=True)
    # For each to-do that it nags about, by id, `[number, of how many]`.
    nags = models.JSONField(null=True)
    # For each to-do of a bundle or a morning that is more than due, by id, `[kind, sender]`.
    news = models.JSONField(null=True)
    # To-dos that were since snoozed or rescheduled, and so are left out of retries.
    withdrawn = models.JSONField(null=True)
    # To-dos that a newer nag has told of. Retries leave them out too, but its page still has them.
    replaced = models.JSONField(null=True)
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
        place = next(_count) % (1 << COUNT_BITS) << RANDOM_BITS
        return UUID(int=_time_bits(now) | place | random.getrandbits(RANDOM_BITS))


def _time_bits(moment: datetime) -> int:
    return int(moment.timestamp() * 1_000_000) << (COUNT_BITS + RANDOM_BITS)


class Destination(models.Model):
    """A place where a person is reached. A removed one stays, emptied, for its deliveries."""

    class State(models.TextChoices):
        ACTIVE = "active"
        UNCONFIRMED = "unconfirmed"
        # By us, because it kept failing.
        PAUSED = "paused"
        DISABLED = "disabled"
        REMOVED = "removed"

    user = models.ForeignKey(User, models.CASCADE, related_name="destinations")
    kind = models.CharField(max_length=20)
    name = models.CharField(max_length=limits.NAME)
    channel = models.CharField(max_length=10, choices=Channel)
    sealed_config = models.TextField()
    # Tells when one place is added twice, without opening its secrets.
    fingerprint = models.CharField(max_length=64, db_index=True)
    priority_only = models.BooleanField(default=False)
    state = models.CharField(max_length=12, choices=State, default=State.ACTIVE)
    # Of the failures since it last took a message.
    error = models.TextField(default="")
    failures = models.PositiveIntegerField(default=0)
    failing_since = models.DateTimeField(null=True)
    created = models.DateTimeField()

    class Meta:
        indexes = [
            models.Index(
                fields=["failing_since"], condition=Q(failing_since__isnull=False), name="failing"
            )
        ]

    def __str__(self) -> str:
        return self.name


class RateUse(models.Model):
    """How much of a rate limit is used, for all senders. See `core.pacing`."""

    key = models.CharField(primary_key=True, max_length=50)
    rested_at = models.DateTimeField()


class Lane(models.IntegerChoices):
    """Each is a queue of its own, so that a slow kind of service holds up no other."""

    HTTP = 0
    MAIL = 1
    APPRISE = 2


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
    destination = models.ForeignKey(Destination, models.CASCADE, related_name="+")
    state = models.CharField(max_length=10, choices=State)
    lane = models.PositiveSmallIntegerField(choices=Lane, db_default=Lane.HTTP)
    attempts = models.PositiveIntegerField(db_default=0)
    # When it may next be taken: its turn, its retry, or the end of a sender's lease.
    next_at = models.DateTimeField(null=True)
    sent_at = models.DateTimeField(null=True)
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
                fields=["lane", "next_at"], condition=Q(next_at__isnull=False), name="next_to_send"
            ),
            models.Index(fields=["id"], condition=Q(state="failed"), name="given_up"),
        ]


class FailedAttempt(models.Model):
    """The attempt that worked is the delivery's own `sent_at`."""

    # With a constraint, a delivery that was erased on its way would stop a batch of results.
    delivery = models.ForeignKey(Delivery, models.CASCADE, related_name="+", db_constraint=False)
    created = models.DateTimeField()
    error = models.TextField()


class WordingOverride(models.Model):
    """An admin's own words for one template."""

    channel = models.CharField(max_length=10, choices=Channel)
    language = models.CharField(max_length=10, choices=User.Language)
    template = models.CharField(max_length=20)
    source = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["channel", "language", "template"], name="one_override")
        ]

    def __str__(self) -> str:
        return f"{self.template} · {self.channel} · {self.language}"

from datetime import datetime

from django.db import models
from django.db.models import Q

from reminders.core.timing import URGENT_ABOVE, earliest
from reminders.models.accounts import User
from reminders.models.messages import Notification
from reminders.models.todos import Todo

PENDING = Q(fire_at__isnull=False, set_aside__isnull=True)


class Reminder(models.Model):
    """A rule for one person, with its next firing time.

    Each person has one `morning` row, and a `deadline` row for each to-do that they hear about.
    That row also holds their own choices for the to-do, and its nags. The other kinds ring once.
    """

    class Kind(models.TextChoices):
        DEADLINE = "deadline"
        MORNING = "morning"
        UNBLOCKED = "unblocked"
        ASSIGNED = "assigned"
        NUDGE = "nudge"
        ESCALATION = "escalation"

    user = models.ForeignKey(User, models.CASCADE, related_name="reminders", db_index=False)
    todo = models.ForeignKey(
        Todo, models.CASCADE, null=True, related_name="reminders", db_index=False
    )
    kind = models.CharField(max_length=10, choices=Kind)

    rules = models.JSONField(null=True)
    # On an escalation row: that its person is the one chosen.
    following = models.BooleanField(default=False)
    muted = models.BooleanField(default=False)
    snoozed_until = models.DateTimeField(null=True)

    # Whether the to-do is open and this person is to hear about it.
    active = models.BooleanField(default=False)
    # Whether it is theirs to do, rather than one that they follow.
    responsible = models.BooleanField(db_default=False, default=False)
    # Whether they set its due time themselves, which lets it ring in their quiet hours.
    own_time = models.BooleanField(db_default=False, default=False)
    # The username of whoever assigned, nudged or did not act.
    sender = models.CharField(max_length=150, db_default="", default="")

    # The to-do's own setting, or 0 for a follower. With none, the person's setting holds.
    nag_minutes = models.PositiveSmallIntegerField(null=True)
    # While it nags: the next nag, the next firing of its own rules, and the time that it nags for.
    # An edit that stops the nags leaves `rang_for` and the count, for an undo to go on from.
    nag_at = models.DateTimeField(null=True)
    ring_at = models.DateTimeField(null=True)
    rang_for = models.DateTimeField(null=True)
    nags_sent = models.PositiveSmallIntegerField(db_default=0, default=0)
    # While quiet hours or a pause hold it: the time that it would have fired.
    held_from = models.DateTimeField(null=True)

    # Copied from the to-do, so that what is pressing for a person is one index look-up.
    due_order = models.BigIntegerField(null=True)
    priority = models.PositiveSmallIntegerField(db_default=0, default=0)
    # The request that last planned it, for following one through the logs.
    trace_id = models.CharField(max_length=32, db_default="", default="")
    # When its times were worked out, which decides what counts as already missed.
    planned_at = models.DateTimeField(null=True)
    fire_at = models.DateTimeField(null=True)
    # When firing it raised `error`. It is skipped until it is edited or tried again.
    set_aside = models.DateTimeField(null=True)
    error = models.TextField(default="")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["todo", "user", "kind"], name="one_reminder"),
            models.UniqueConstraint(
                fields=["user"], condition=Q(todo__isnull=True), name="one_morning"
            ),
        ]
        indexes = [
            models.Index(fields=["fire_at"], condition=PENDING, name="next_to_fire"),
            models.Index(fields=["user", "fire_at"], name="reminders_of_a_person"),
            models.Index(
                fields=["user", "due_order"], condition=Q(active=True), name="by_deadline"
            ),
            models.Index(
                fields=["user", "priority", "due_order"],
                condition=Q(active=True, priority__gt=URGENT_ABOVE),
                name="by_priority",
            ),
            models.Index(
                fields=["user", "planned_at"],
                condition=Q(kind="unblocked"),
                name="lately_unblocked",
            ),
            models.Index(
                fields=["set_aside"], condition=Q(set_aside__isnull=False), name="to_try_again"
            ),
        ]

    @property
    def next_ring(self) -> datetime | None:
        """The next firing of its own rules, whatever nags come before it."""
        return self.ring_at if self.nag_at else self.fire_at

    def ring_next_at(self, when: datetime | None) -> None:
        """A held row stays held, and works out what comes next when it is released."""
        self.ring_at = when if self.nag_at else None
        if not self.held_from:
            self.fire_at = earliest(when, self.nag_at)

    def stop_nagging(self) -> None:
        if self.nag_at and self.held_from == self.nag_at:
            self.held_from = None
        if self.nag_at and not self.held_from:
            self.fire_at = self.ring_at
        self.nag_at = self.ring_at = None

    def clear(self) -> None:
        self.stop_nagging()
        self.fire_at = self.held_from = None


class Hold(models.Model):
    """A firing that was put off, for the to-do's timeline."""

    reminder = models.ForeignKey(Reminder, models.CASCADE, related_name="holds")
    created = models.DateTimeField()
    until = models.DateTimeField()
    # Else by quiet hours.
    by_pause = models.BooleanField()


class Firing(models.Model):
    """One reminder going off once. The unique pair is what makes it exactly once."""

    pk = models.CompositePrimaryKey("reminder_id", "instant")
    reminder = models.ForeignKey(Reminder, models.CASCADE, related_name="firings", db_index=False)
    instant = models.DateTimeField()
    # Written in the notification's own transaction; a constraint would only slow firing.
    notification = models.ForeignKey(
        Notification, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False
    )

from django.db import models

from reminders.models.accounts import User


class Installation(models.Model):
    """One row: facts that all processes share, and a lock for rules that span lists."""

    ID = 1

    key_fingerprint = models.CharField(max_length=64)
    # Browsers subscribe to this Web Push key, so it is made once and kept.
    sealed_push_key = models.TextField(default="")


class Heartbeat(models.Model):
    """When a kind of process was last seen at work."""

    role = models.CharField(primary_key=True, max_length=20)
    seen = models.DateTimeField()


class LedgerEntry(models.Model):
    """The result of a write that carried a key, so that a repeat replays it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=300)
    request_digest = models.CharField(max_length=64)
    sealed_result = models.TextField()
    created = models.DateTimeField(db_index=True)
    # For an outside effect with no result yet: when it stops counting as still running.
    open_until = models.DateTimeField(null=True)
    # What an admin needs in order to find out whether that effect happened.
    about = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_result_per_key")]
        indexes = [
            models.Index(
                fields=["open_until"],
                condition=models.Q(open_until__isnull=False),
                name="to_reconcile",
            )
        ]


class Tally(models.Model):
    """Running totals for metrics, up to a time, so that old rows need not be read or kept."""

    name = models.CharField(primary_key=True, max_length=50)
    until = models.DateTimeField()
    totals = models.JSONField()

"""Private calendar feeds."""

from django.db import models

from reminders.models.accounts import User


class CalendarFeed(models.Model):
    """Whoever has its address reads this person's dated to-dos, so only a hash is stored."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField()
    last_used = models.DateTimeField(null=True)

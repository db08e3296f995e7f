from django.db import models

from reminders.core import limits
from reminders.models.accounts import User


class Role(models.TextChoices):
    OWNER = "owner"
    EDITOR = "editor"
    VIEWER = "viewer"


class TodoList(models.Model):
    name = models.CharField(max_length=limits.NAME)
    inbox_of = models.OneToOneField(User, models.CASCADE, null=True, related_name="inbox")

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    list = models.ForeignKey(TodoList, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)
    following = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["list", "user"], name="one_membership")]


class Handover(models.Model):
    """This person's place on the list changed, and not all of its to-dos have followed yet."""

    list = models.ForeignKey(TodoList, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")

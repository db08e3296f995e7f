from datetime import time
from typing import Any
from zoneinfo import ZoneInfo

from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.db import models

from reminders.core import limits
from reminders.core.text import fold

USUAL_NAGS = 12


class UserManager(DjangoUserManager["User"]):
    def get_queryset(self) -> models.QuerySet["User"]:
        return super().get_queryset().filter(chat_of=None)

    def get_by_natural_key(self, username: str | None) -> "User":
        """Ignores case, since phones capitalise the first letter."""
        return self.get(folded_name=fold(username or ""))


class User(AbstractUser):
    class Language(models.TextChoices):
        ENGLISH = "en", "English"
        CHINESE = "zh-hans", "简体中文"

    folded_name = models.TextField(unique=True, editable=False)
    timezone = models.CharField(max_length=64, default="UTC")
    language = models.CharField(max_length=10, choices=Language, default=Language.ENGLISH)
    morning = models.TimeField(default=time(9))
    day_first = models.BooleanField(default=False)
    # Set on the stand-in through which a list's group chat is reminded. It is not a person.
    chat_of = models.ForeignKey("TodoList", models.CASCADE, null=True, related_name="chats")
    quiet_start = models.TimeField(null=True)
    quiet_end = models.TimeField(null=True)
    paused_until = models.DateTimeField(null=True)
    # For to-dos that do not say. With none, the person is not nagged.
    nag_minutes = models.PositiveSmallIntegerField(null=True)
    nag_times = models.PositiveSmallIntegerField(default=USUAL_NAGS)
    # An admin's leave to bring new people in, by invitation links.
    may_invite = models.BooleanField(default=False, db_default=False)
    # The one mailbox that may reset their password. See `services.recovery`.
    reset_address = models.ForeignKey("Destination", models.SET_NULL, null=True, related_name="+")
    # Set while a deleted account is being erased.
    leaving = models.BooleanField(default=False, db_default=False)

    # Django signs password links with this, so choosing another address ends those sent before.
    EMAIL_FIELD = "reset_address_id"

    objects = UserManager()  # type: ignore[misc]
    with_chats = models.Manager()

    # Lists that this object may act on as an owner does. See `services.oversight`.
    overseen: frozenset[int] = frozenset()

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = fold(self.username)
        super().save(*args, **kwargs)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)


class ApiToken(models.Model):
    class Scope(models.TextChoices):
        FULL = "full"
        READ = "read"
        AGENT = "agent"

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=limits.NAME)
    scope = models.CharField(max_length=10, choices=Scope)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField()
    last_used = models.DateTimeField(null=True)


class Invitation(models.Model):
    """A one-time link to an account, a list or both. With no inviter it makes the first admin."""

    digest = models.CharField(max_length=64, unique=True)
    invited_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    list = models.ForeignKey("TodoList", models.CASCADE, null=True, related_name="+")
    role = models.CharField(max_length=10, default="")
    makes_account = models.BooleanField(default=True)
    expires = models.DateTimeField()


class SignInAttempt(models.Model):
    """In the database, so that throttling holds across processes, restarts and a lost Redis."""

    username = models.CharField(max_length=150, db_index=True)
    address = models.CharField(max_length=64, db_index=True)
    # A request for a reset link, rather than a try at the password.
    is_reset = models.BooleanField(default=False)
    created = models.DateTimeField()

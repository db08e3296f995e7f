from django.db import models

from reminders.models import User


class Conversation(models.Model):
    id = models.CharField(primary_key=True, max_length=32)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    # What follow-ups such as "the second one" refer to.
    memory = models.JSONField(default=dict)
    # Once set, the model's writes in it only propose.
    read_others_text = models.BooleanField(default=False)
    created = models.DateTimeField()


class Exchange(models.Model):
    """One message and its answer."""

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="exchanges")
    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    message_id = models.CharField(max_length=255, null=True)  # noqa: DJ001 (NULLs are not compared)
    message = models.TextField()
    # In the chat-completions format. A tool call is stored before it runs, so a resend resumes.
    transcript = models.JSONField(default=list)
    answer = models.JSONField(null=True)
    # Until when some process is answering it.
    held_until = models.DateTimeField(null=True)
    created = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "message_id"], name="one_answer")]


class DailyUse(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    day = models.DateField()
    tokens = models.BigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "day"], name="one_count_a_day")]

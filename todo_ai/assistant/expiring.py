"""What is forgotten of conversations."""

from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from reminders.services.pruning import KEPT_FOR
from todo_ai.assistant.models import Conversation, DailyUse, Exchange


def expired(now: datetime) -> list[QuerySet[Any]]:
    old = now - KEPT_FOR
    spoken_in = Exists(Exchange.objects.filter(conversation=OuterRef("id")))
    return [
        Exchange.objects.filter(created__lt=old),
        Conversation.objects.filter(~spoken_in, created__lt=old),
        DailyUse.objects.filter(day__lt=old.date()),
    ]

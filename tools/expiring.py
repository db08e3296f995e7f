"""What is forgotten of tool calls."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from reminders.services.pruning import KEPT_FOR
from tools.models import AuditEntry, Confirmation, Mention, Write


def expired(now: datetime) -> list[QuerySet[Any]]:
    return [
        model.objects.filter(created__lt=now - KEPT_FOR)
        for model in (AuditEntry, Confirmation, Write, Mention)
    ]

"""Stored conversations. A message with an id is answered once, whichever process gets it."""

import json
import secrets
import time
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from reminders.errors import ConflictError, NotFoundError
from reminders.models import User
from reminders.models.bulk import update_rows
from reminders.models.prepared import Prepared, given
from reminders.services import ledger
from todo_ai.assistant.models import Conversation, Exchange
from tools.runtime import unflushed

HISTORY_CHARACTERS = 12_000
MOST_EXCHANGES_READ = 40
CALLS_FOR_STRUCTURE = 4
POLL_SECONDS = 0.1
# Renewed before each model call, so it need only outlast one and the tools that it asks for.
HOLD_MARGIN = timedelta(seconds=15)

Message = dict[str, Any]


@Prepared
def _earlier() -> QuerySet[Exchange, tuple[Any]]:
    return (
        Exchange.objects.filter(
            conversation=given("conversation"), id__lt=given("id"), held_until=None
        )
        .order_by("-id")
        .values_list("transcript")[:MOST_EXCHANGES_READ]
    )


def take(
    user: User, message: str, conversation_id: str | None, message_id: str | None, now: datetime
) -> Exchange:
    """An exchange that is answered already, or that is now this caller's to answer."""
    try:
        with unflushed.atomic():
            return Exchange.objects.create(
                conversation=_conversation(user, conversation_id, now),
                user=user,
                message_id=message_id,
                message=message,
                held_until=now + HOLD_MARGIN,
                created=now,
            )
    except IntegrityError:
        return _resent(user, message, conversation_id, message_id)


def hold(exchange: Exchange) -> None:
    """Stores the transcript so far, and keeps other processes off it a while longer."""
    exchange.held_until = _after_model_calls(1)
    row = {"id": exchange.id, "transcript": exchange.transcript, "held_until": exchange.held_until}
    with unflushed.atomic():
        update_rows(Exchange, [row])


def finish(exchange: Exchange, answer: dict[str, Any], *, more_to_come: bool = False) -> None:
    """A resend of an answer that has an `error` takes it up where it stopped."""
    exchange.answer = answer
    exchange.held_until = _after_model_calls(CALLS_FOR_STRUCTURE) if more_to_come else None
    with transaction.atomic(savepoint=False):
        exchange.save(update_fields=["transcript", "answer", "held_until"])
        exchange.conversation.save(update_fields=["memory"])


def release(exchange: Exchange) -> None:
    Exchange.objects.filter(id=exchange.id).update(held_until=None)


def history(exchange: Exchange) -> list[Message]:
    """The latest earlier exchanges that fit, each whole, so no call is parted from its result."""
    messages: list[Message] = []
    room = HISTORY_CHARACTERS
    for (transcript,) in _earlier(conversation=exchange.conversation_id, id=exchange.id):
        asked = sum(len(each.get("tool_calls", ())) for each in transcript)
        if not transcript or asked != sum(each["role"] == "tool" for each in transcript):
            continue  # A server would refuse a call with no result.
        if transcript[-1]["role"] != "assistant":
            transcript.append({"role": "assistant", "content": "(stopped by an error)"})
        if _size(transcript) > HISTORY_CHARACTERS // 2:
            transcript = [transcript[0], transcript[-1]]
        room -= _size(transcript)
        if room < 0:
            break
        messages = transcript + messages
    return messages


def latest(user: User, conversation_id: str, count: int) -> list[Exchange]:
    """Answered ones, oldest first."""
    theirs = Exchange.objects.filter(user=user, conversation=conversation_id, answer__isnull=False)
    return list(theirs.order_by("-id")[:count])[::-1]


def _after_model_calls(count: int) -> datetime:
    seconds = count * settings.MODEL.timeout if settings.MODEL else 0
    return timezone.now() + timedelta(seconds=seconds) + HOLD_MARGIN


def _size(transcript: list[Message]) -> int:
    return len(json.dumps(transcript, ensure_ascii=False))


def _conversation(user: User, conversation_id: str | None, now: datetime) -> Conversation:
    if conversation_id is None:
        return Conversation.objects.create(id=secrets.token_hex(12), user=user, created=now)
    conversation = Conversation.objects.filter(user=user, id=conversation_id).first()
    if conversation is None:
        raise NotFoundError("conversation", _("There is no such conversation."))
    return conversation


def _resent(
    user: User, message: str, conversation_id: str | None, message_id: str | None
) -> Exchange:
    """Waits for whoever is answering it, and takes over if they have stopped."""
    stored = Exchange.objects.filter(user=user, message_id=message_id).select_related(
        "conversation"
    )
    while True:
        exchange, now = stored.get(), timezone.now()
        if exchange.message != message or conversation_id not in (None, exchange.conversation_id):
            raise ConflictError("message_id", _("This id was used for a different message."))
        if exchange.held_until is None or exchange.held_until < now:
            if exchange.answer is not None and not exchange.answer["error"]:
                return exchange
            # By then the ledger has forgotten its calls, and would run them again.
            if now - exchange.created >= ledger.KEPT_FOR:
                raise ConflictError("message_id", _("This message is too old to carry on with."))
            unclaimed = stored.filter(held_until=exchange.held_until)
            if unclaimed.update(held_until=now + HOLD_MARGIN, answer=None):
                return stored.get()
        time.sleep(POLL_SECONDS)

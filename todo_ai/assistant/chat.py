"""Answers a message: as a plain command if it is one, else with the model, else by saying so."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Annotated, Any, Literal

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _
from pydantic import AfterValidator, Field

from reminders import tracing
from reminders.models import User
from reminders.services.inputs import Input, one_line
from todo_ai.assistant import (
    commands,
    conversations,
    json_schemas,
    loop,
    prompts,
    structured,
    trust,
)
from todo_ai.assistant.model import ModelError
from todo_ai.assistant.turns import Turn, todo_ids_in
from tools.runtime import ToolResponse, audit

LONGEST_MESSAGE = 4000
SHAPE_THE_ANSWER = "Give the answer to the person's message, using only the facts that follow it."

Event = tuple[Literal["result", "text", "done"], dict[str, Any]]


def _not_blank(text: str) -> str:
    one_line(text)
    return text.strip()


class ChatRequest(Input):
    message: Annotated[str, Field(max_length=LONGEST_MESSAGE), AfterValidator(_not_blank)]
    conversation: Annotated[str, Field(max_length=100)] | None = None
    message_id: Annotated[str, Field(min_length=1, max_length=255)] | None = None
    channel: Literal["standard", "mobile", "voice"] = "standard"
    output_schema: dict[str, Any] | None = None


@dataclass
class ChatAnswer:
    """`error` says why the model stopped; sending the same `message_id` again then carries on."""

    conversation: str
    reply: str
    results: list[ToolResponse]
    source: Literal["local", "model"]
    changed: bool
    error: str | None = None
    structured: Any = None
    # Why `structured` is the schema's defaults or null, and not the model's.
    structured_fallback: str | None = None


def reply(user: User, request: ChatRequest, now: datetime) -> dict[str, Any]:
    *_earlier, (_done, answer) = events(user, request, now)
    return answer


def events(user: User, request: ChatRequest, now: datetime) -> Iterator[Event]:
    """Refuses a bad request at once. The answer is made as the events are read."""
    schema = None if request.output_schema is None else json_schemas.checked(request.output_schema)
    exchange = conversations.take(
        user, request.message, request.conversation, request.message_id, now
    )
    if exchange.answer is not None:
        results: list[Event] = [("result", each) for each in exchange.answer["results"]]
        return iter([*results, *_closing(exchange.answer)])
    return _answering(Turn(exchange, user, request.channel, now), schema, tracing.current())


def _answering(turn: Turn, schema: json_schemas.Schema | None, trace_id: str) -> Iterator[Event]:
    with tracing.traced(trace_id=trace_id) as trace_id, translation.override(turn.language):
        turn.context = replace(turn.context, trace_id=trace_id)
        try:
            answer = _plainly(turn)
            if answer:
                yield from (("result", each) for each in answer["results"])
            else:
                answer = yield from _with_the_model(turn)
            if schema is not None:
                answer |= _shaped(turn, answer, schema)
                conversations.finish(turn.exchange, None if answer["error"] else answer)
        except BaseException:
            conversations.release(turn.exchange)
            raise
        yield from _closing(answer)


@transaction.atomic
def _plainly(turn: Turn) -> dict[str, Any] | None:
    """One transaction with its answer, so that a plain command is never half done."""
    resuming = bool(turn.exchange.transcript) and turn.has_model
    if resuming:
        return None
    audit.note(turn.context, "question", turn.message)
    if not commands.respond(turn):
        if turn.has_model:
            return None
        turn.say(turn.wording.phrase("no_model"))
    if turn.has_model and any(trust.holds_others_text(turn.user, each) for each in turn.results):
        turn.conversation.read_others_text = True
        turn.conversation.save(update_fields=["read_others_text"])
    ids = ", ".join(turn.memory.get("shown", [])[:20]) if turn.results else ""
    said = "\n".join(turn.lines) + (f"\n(ids, in order: {ids})" if ids else "")
    turn.exchange.transcript = [prompts.question(turn), {"role": "assistant", "content": said}]
    return _finish(turn, "local")


def _with_the_model(turn: Turn) -> Generator[Event, None, dict[str, Any]]:
    error = None
    try:
        for result in loop.converse(turn):
            yield "result", result.model_dump(mode="json")
    except ModelError as stopped:
        error = str(stopped)
    last = turn.exchange.transcript[-1]
    prose = "" if error else last["content"]
    _tell_what_happened(turn)
    turn.say(turn.wording.prose(prose))
    if error:
        turn.say(turn.wording.prose(error + " " + _("Plain commands still work.")))
    elif not prose:
        last["content"] = "Done as the tool results say." if turn.results else "(no answer)"
    return _finish(turn, "model", error)


def _tell_what_happened(turn: Turn) -> None:
    """Receipts first, and a plain label where the model's words could mislead."""
    pending = [each for each in turn.results if each.status in ("NEEDS_CONFIRMATION", "UNKNOWN")]
    for result in turn.results:
        if result.metadata.changed or result in pending:
            turn.tell(result)
    # A call that failed counts as put right if the same tool worked later.
    last_of_each = {each.metadata.tool: each for each in turn.results}.values()
    failed = [each for each in last_of_each if each.status != "SUCCESS" and each not in pending]
    if not (turn.changed or pending):
        turn.say(turn.wording.phrase("refused"))
    elif failed:
        turn.say(turn.wording.phrase("partly_failed"))


def _finish(turn: Turn, source: str, error: str | None = None) -> dict[str, Any]:
    """Reminders are added last, and only of to-dos that the reply has not just named."""
    named = {todo_id for each in turn.results for todo_id in todo_ids_in(each)}
    reminders = {
        r.todo: r.text for each in turn.results for r in each.reminders if r.todo not in named
    }
    if reminders and turn.channel != "mobile":
        turn.lines += [""] if turn.channel == "standard" else []
        turn.lines += [turn.wording.phrase("also"), *list(reminders.values())[:3]]
    answer = {
        "conversation": turn.conversation.id,
        "reply": (" " if turn.channel == "voice" else "\n").join(turn.lines),
        "results": [each.model_dump(mode="json") for each in turn.results],
        "source": source,
        "changed": turn.changed,
        "error": error,
    }
    with transaction.atomic(savepoint=False):
        audit.note(turn.context, "answer", str(answer["reply"]))
        conversations.finish(turn.exchange, None if error else answer)
    return answer


def _shaped(turn: Turn, answer: dict[str, Any], schema: json_schemas.Schema) -> dict[str, Any]:
    facts = [
        f"Message: {turn.message}",
        *map(prompts.result, turn.results),
        f"Reply: {answer['reply']}",
    ]
    if answer["error"]:
        shaped = structured.Structured(json_schemas.defaults(schema), answer["error"])
    else:
        shaped = structured.matching(turn.user, SHAPE_THE_ANSWER, "\n".join(facts), schema)
    return {"structured": shaped.value, "structured_fallback": shaped.fallback}


def _closing(answer: dict[str, Any]) -> list[Event]:
    return [("text", {"text": answer["reply"]}), ("done", answer)]

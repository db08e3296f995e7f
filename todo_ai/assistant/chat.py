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
from todo_ai.assistant.json_schemas import Schema
from todo_ai.assistant.model import ModelError
from todo_ai.assistant.turns import Turn, todo_ids_in
from tools.runtime import ToolResponse, audit

LONGEST_MESSAGE = 4000
IDS_PASSED_ON = 20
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
    if exchange.answer is not None and not exchange.answer["error"]:
        results: list[Event] = [("result", each) for each in exchange.answer["results"]]
        return iter([*results, *_closing(exchange.answer)])
    return _answering(Turn(exchange, user, request.channel, now), schema, tracing.current())


def _answering(turn: Turn, schema: Schema | None, trace_id: str) -> Iterator[Event]:
    with tracing.traced(trace_id=trace_id) as trace_id, translation.override(turn.language):
        turn.context = replace(turn.context, trace_id=trace_id)
        try:
            answer = None
            if not (turn.exchange.transcript and turn.has_model):  # Else the model carries on.
                audit.note(turn.context, "question", turn.message)
                answer = _plainly(turn, schema)
            if answer:
                yield from (("result", each) for each in answer["results"])
            else:
                answer = yield from _with_the_model(turn, schema)
            if schema is not None and not answer["error"]:
                answer |= _shaped(turn, answer, schema)
            if schema is not None:
                conversations.finish(turn.exchange, answer)
        except BaseException:
            conversations.release(turn.exchange)
            raise
        yield from _closing(answer)


@transaction.atomic
def _plainly(turn: Turn, schema: Schema | None) -> dict[str, Any] | None:
    """One transaction with its answer, so that a plain command is never half done."""
    if not commands.respond(turn):
        if turn.has_model:
            return None
        turn.say(turn.wording.phrase("no_model"))
    _record_for_the_model(turn)
    return _finish(turn, "local", schema)


def _record_for_the_model(turn: Turn) -> None:
    """So that it can follow up on a plain command. A proposal's lines are only for the person."""
    proposed = {line for each in turn.results for line in each.data.get("changes", ())}
    said = "\n".join(line for line in turn.lines if line not in proposed)
    shown = turn.memory.get("shown", [])
    named = {
        todo_id
        for each in turn.results
        for todo_id in (*todo_ids_in(each), *each.data.get("reverted", ()))
    }
    trust.check_text(turn, {*shown, *named}, said)
    ids = f"\n(ids, in order: {', '.join(shown[:IDS_PASSED_ON])})" if shown else ""
    turn.exchange.transcript = [
        prompts.question(turn),
        {"role": "assistant", "content": said + ids},
    ]


def _with_the_model(turn: Turn, schema: Schema | None) -> Generator[Event, None, dict[str, Any]]:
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
    return _finish(turn, "model", schema, error)


def _tell_what_happened(turn: Turn) -> None:
    """Receipts first, and a plain label where the model's words could mislead."""
    pending = [each for each in turn.results if each.status in ("NEEDS_CONFIRMATION", "UNKNOWN")]
    for result in turn.results:
        if result.metadata.changed or result in pending:
            turn.tell(result)
    failed = any(each.status != "SUCCESS" and each not in pending for each in turn.results)
    if not (turn.changed or pending):
        turn.say(turn.wording.phrase("refused"))
    elif failed:
        turn.say(turn.wording.phrase("partly_failed"))


def _finish(
    turn: Turn, source: str, schema: Schema | None, error: str | None = None
) -> dict[str, Any]:
    """Reminders are added last, and only of to-dos that the reply has not just named."""
    named = {todo_id for each in turn.results for todo_id in todo_ids_in(each)}
    reminders = {
        r.todo: r.text for each in turn.results for r in each.reminders if r.todo not in named
    }
    if reminders and turn.channel != "mobile":
        turn.lines += [""] if turn.channel == "standard" else []
        turn.lines += [turn.wording.phrase("also"), *list(reminders.values())[:3]]
    answer: dict[str, Any] = {
        "conversation": turn.conversation.id,
        "reply": (" " if turn.channel == "voice" else "\n").join(turn.lines),
        "results": [each.model_dump(mode="json") for each in turn.results],
        "source": source,
        "changed": turn.changed,
        "error": error,
    }
    if schema is not None:
        # What a resend gets if this process stops before the model has shaped the answer.
        why = error or _("The model did not answer in time.")
        answer |= {"structured": json_schemas.defaults(schema), "structured_fallback": why}
    with transaction.atomic(savepoint=False):
        audit.note(turn.context, "answer", str(answer["reply"]))
        conversations.finish(turn.exchange, answer, more_to_come=schema is not None)
    return answer


def _shaped(turn: Turn, answer: dict[str, Any], schema: Schema) -> dict[str, Any]:
    facts = [
        f"Message: {turn.message}",
        *map(prompts.result, turn.results),
        f"Reply: {answer['reply']}",
    ]
    shaped = structured.matching(turn.user, SHAPE_THE_ANSWER, "\n".join(facts), schema)
    return {"structured": shaped.value, "structured_fallback": shaped.fallback}


def _closing(answer: dict[str, Any]) -> list[Event]:
    return [("text", {"text": answer["reply"]}), ("done", answer)]

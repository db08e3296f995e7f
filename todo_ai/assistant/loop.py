"""The tool loop: ask the model, run what it calls, and go on until it is done."""

import json
import math
import re
import time
from collections.abc import Iterator

from django.conf import settings
from django.utils.translation import gettext as _

from todo_ai.assistant import conversations, hints, model, prompts, trust
from todo_ai.assistant.conversations import Message
from todo_ai.assistant.model import Completion, ModelError
from todo_ai.assistant.turns import Turn
from tools.runtime import ToolResponse
from tools.runtime.declaring import DECLARED, Effect

MOST_STEPS = 6
MOST_CALLS_PER_STEP = 20
# No new step begins after this many of the model's time-outs.
TIMEOUTS_PER_MESSAGE = 2
# Signs that a message asks for more than one thing.
GOES_ON = re.compile(
    r"\b(and|then|also|plus|after that)\b|[;；?？\n]|[,.，。]\s*\D|然后|再|并|还|和|顺便|接着", re.I
)


def converse(turn: Turn) -> Iterator[ToolResponse]:
    """Yields each result as it comes, and leaves the transcript ending in the model's words.

    Raises `ModelError`. Run again on the same exchange, it replays its calls and carries on.
    """
    exchange = turn.exchange
    transcript = exchange.transcript = exchange.transcript or [
        prompts.question(turn, hints.for_message(turn))
    ]
    earlier = [prompts.SYSTEM, *conversations.history(exchange)]
    tools = prompts.tools_for(turn)
    assert settings.MODEL
    allowed, give_up = TIMEOUTS_PER_MESSAGE * settings.MODEL.timeout, math.inf
    stored_steps = [each for each in transcript if "tool_calls" in each]
    for step in range(MOST_STEPS):
        if step < len(stored_steps):
            asked = stored_steps[step]
        elif time.monotonic() > give_up:
            break
        else:
            conversations.hold(exchange)
            model.load(settings.MODEL)  # The first time takes seconds, which are not the model's.
            give_up = min(give_up, time.monotonic() + allowed)
            asked = _as_message(
                model.ask(turn.user, earlier + transcript, tools=tools), exchange.id, step
            )
            transcript.append(asked)
            if "tool_calls" not in asked:
                return
            conversations.hold(exchange)
        before = len(turn.results)
        yield from _run_calls(turn, asked["tool_calls"])
        if _needs_no_more_words(turn, turn.results[before:]):
            transcript.append({"role": "assistant", "content": ""})
            return
    raise ModelError(_("That took too many steps, so I stopped."))


def _as_message(completion: Completion, exchange_id: int, step: int) -> Message:
    """Calls get ids of our own, since some servers give none or the same one twice."""
    if completion.cut_off and (completion.calls or not completion.text):
        # What is left of a call can still be valid JSON that means something else.
        raise ModelError(_("The model's answer was cut off, so I did not act on it."))
    if len(completion.calls) > MOST_CALLS_PER_STEP:
        raise ModelError(_("That took too many steps, so I stopped."))
    calls = [
        {
            "id": f"c{exchange_id % 10_000:04}s{step}n{number}",
            "type": "function",
            "function": {
                "name": re.sub("[^A-Za-z0-9_-]", "_", call.name)[:64] or "unnamed",
                # A server refuses a history that holds broken JSON.
                "arguments": json.dumps({"unreadable_json": call.raw[:200]})
                if call.arguments is None
                else call.raw,
            },
        }
        for number, call in enumerate(completion.calls)
    ]
    return {"role": "assistant", "content": completion.text} | (
        {"tool_calls": calls} if calls else {}
    )


def _run_calls(turn: Turn, calls: list[Message]) -> Iterator[ToolResponse]:
    transcript = turn.exchange.transcript
    only_propose = turn.conversation.read_others_text
    answered = {each.get("tool_call_id") for each in transcript}
    for call in calls:
        name, arguments = call["function"]["name"], json.loads(call["function"]["arguments"])
        step = _first_step_of(call, turn)
        response = turn.run(name, arguments, step, only_propose=only_propose)
        trust.check_result(turn, arguments, response)
        if call["id"] not in answered:
            transcript.append(
                {"role": "tool", "tool_call_id": call["id"], "content": prompts.result(response)}
            )
        if response.metadata.replayed and step != call["id"]:
            turn.results.pop()
        else:
            yield response


def _first_step_of(call: Message, turn: Turn) -> str:
    """A model that makes the same write again gets its first result, but an undo goes on back."""
    name = call["function"]["name"]
    writes = any(each.name == name and each.effect != Effect.READ for each in DECLARED.values())
    made = (each for message in turn.exchange.transcript for each in message.get("tool_calls", ()))
    first = next(each for each in made if each["function"] == call["function"])
    return str((first if writes and name != "undo" else call)["id"])


def _needs_no_more_words(turn: Turn, results: list[ToolResponse]) -> bool:
    """The receipt says it all, which spares a simple request its second model call."""
    if any(each.status == "UNKNOWN" for each in results):
        return True
    all_done = all(each.metadata.changed or each.status == "NEEDS_CONFIRMATION" for each in results)
    made_a_list = any(
        each.metadata.changed and each.metadata.tool == "manage-lists" for each in results
    )
    return all_done and not made_a_list and not GOES_ON.search(turn.message)

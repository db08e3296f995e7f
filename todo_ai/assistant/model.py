"""The one door to the operator's model: bounded in time and tokens, with errors in plain words."""

import asyncio
import json
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import structlog
from django.conf import settings
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _

from reminders.models import User
from reminders.services.inputs import UNSTORABLE
from todo_ai.assistant import budget
from todo_ai.assistant.conversations import Message
from todo_ai.config import ModelConfig

MOST_TOKENS_OUT = 1500
CHARACTERS_PER_TOKEN = 3
MOST_KEPT_CONNECTIONS = 4
THINKING = re.compile(r"\A\s*<think>.*?(</think>|\Z)", re.DOTALL)

log = structlog.get_logger()
_starting = threading.Lock()
_kept_connections = threading.Semaphore(MOST_KEPT_CONNECTIONS)


class ModelError(Exception):
    """The model gave no answer. The text is for the person; `status` is the server's, if any."""

    def __init__(self, text: str, status: int | None = None) -> None:
        super().__init__(text)
        self.status = status


@dataclass(frozen=True)
class ToolCall:
    """`arguments` is None if they were not a JSON object."""

    name: str
    arguments: dict[str, Any] | None
    raw: str


@dataclass(frozen=True)
class Completion:
    text: str
    calls: list[ToolCall]
    cut_off: bool


def ask(user: User, messages: list[Message], **options: Any) -> Completion:
    """`options` go into the request's body as they are: `tools`, or `response_format`."""
    config: ModelConfig | None = settings.MODEL
    if config is None:
        raise ModelError(_("No model is set."))
    today = timezone.now().date()
    if budget.spent(user, today) >= config.daily_tokens:
        raise ModelError(_("You have used today's share of the model."))
    client, loop = load(config)
    # Cancelled as a whole: a client's own time-out starts again with each byte that trickles in.
    request = asyncio.wait_for(
        client.ainvoke(messages, extra_body=_dialect(config) | options), config.timeout
    )
    try:
        with _sparing_connections():
            reply = asyncio.run_coroutine_threadsafe(request, loop).result()
    except Exception as error:
        raise _explained(error) from None
    counted = (reply.usage_metadata or {}).get("total_tokens")
    budget.spend(user, today, counted or _estimated_tokens([messages, options, reply.text]))
    return _completion(reply)


def load(config: ModelConfig) -> tuple[Any, asyncio.AbstractEventLoop]:
    with _starting:
        return _client(config), _loop()


@contextmanager
def _sparing_connections() -> Iterator[None]:
    """Reconnecting is slow, so a few keep their database connection while they wait. No more do."""
    keeps = _kept_connections.acquire(blocking=False)
    if not (keeps or connection.in_atomic_block):
        connection.close()
    try:
        yield
    finally:
        if keeps:
            _kept_connections.release()


def _estimated_tokens(exchanged: Any) -> int:
    return len(json.dumps(exchanged, ensure_ascii=False)) // CHARACTERS_PER_TOKEN


def _completion(reply: Any) -> Completion:
    def storable(text: str | None) -> str:
        return UNSTORABLE.sub("\ufffd", text or "")

    calls = [
        ToolCall(storable(each["name"]), each["args"], _as_json(each["args"]))
        for each in reply.tool_calls
    ]
    calls += [
        ToolCall(storable(each["name"]), None, storable(each["args"]))
        for each in reply.invalid_tool_calls
    ]
    cut_off = reply.response_metadata.get("finish_reason") == "length"
    return Completion(THINKING.sub("", storable(reply.text)).strip(), calls, cut_off)


def _as_json(arguments: dict[str, Any]) -> str:
    """Chinese goes back to the model as it is. Escapes would cost several times the tokens."""
    text = json.dumps(arguments, ensure_ascii=False)
    return json.dumps(arguments) if UNSTORABLE.search(text) else text


def _explained(error: Exception) -> ModelError:
    import openai

    status = error.status_code if isinstance(error, openai.APIStatusError) else None
    # Not the server's own words, which may quote the key or the person's text.
    log.warning("model call failed", error=type(error).__name__, status=status)
    if isinstance(error, TimeoutError | openai.APITimeoutError):
        return ModelError(_("The model did not answer in time."))
    if isinstance(error, openai.APIConnectionError):
        return ModelError(_("The model's server could not be reached."))
    if status in (401, 403):
        return ModelError(
            _("The model's server refused the key. An admin can check TODO_AI_MODEL_KEY."), status
        )
    if status in (402, 429):
        return ModelError(_("The model is busy or out of credit. Try again in a while."), status)
    if status:
        return ModelError(_("The model's server answered with error %s.") % status, status)
    return ModelError(_("The model's answer could not be read."))


@cache
def _client(config: ModelConfig) -> Any:
    """Imported here: it takes seconds and tens of megabytes, which only a model should cost."""
    from langchain_openai import ChatOpenAI
    from pydantic import SecretStr

    return ChatOpenAI(
        model=config.name,
        base_url=config.url,
        api_key=SecretStr(config.key or "none"),
        timeout=config.timeout,
        max_retries=1,
        use_responses_api=False,
    )


def _dialect(config: ModelConfig) -> dict[str, Any]:
    host = urlsplit(config.url).hostname or ""
    if host.endswith(("openai.com", "azure.com")) or re.match(r"gpt-\d|o\d", config.name):
        return {"max_completion_tokens": MOST_TOKENS_OUT * 4}  # Their reasoning counts too.
    # Thinking must be off: these servers then want it sent back, which the client cannot do.
    body: dict[str, Any] = {"max_tokens": MOST_TOKENS_OUT}
    if host.endswith("aliyuncs.com") or re.fullmatch(r"qwen[^:/]*", config.name):
        body["enable_thinking"] = False
    elif host.endswith("deepseek.com") or re.fullmatch(r"deepseek[^:/]*", config.name):
        body["thinking"] = {"type": "disabled"}
    return body


@cache
def _loop() -> asyncio.AbstractEventLoop:
    """One for all calls, so that they share the client's connections."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="model", daemon=True).start()
    return loop

"""The chat panel."""

import secrets
from dataclasses import dataclass
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django_htmx.http import trigger_client_event

from reminders.services.inputs import parse
from todo_ai.assistant import chat, conversations
from todo_ai.assistant.chat import ChatRequest
from todo_ai.web.visits import Visit, signed_in
from tools.runtime import ToolContext, ToolResponse, approvals
from tools.runtime.approvals import ConfirmationView
from tools.runtime.calling import call_tool

SESSION_KEY = "conversation"
EXCHANGES_SHOWN = 20


@dataclass
class Bubble:
    message: str | None
    reply: str
    changed: bool
    confirmations: list[ConfirmationView]
    # Ids for the `undo` tool.
    changes: list[str]


@signed_in("GET", "POST")
def panel(visit: Visit) -> HttpResponse:
    session = visit.request.session
    if visit.request.method == "POST":
        request = parse(ChatRequest, visit.form | {"conversation": session.get(SESSION_KEY)})
        answer = chat.reply(visit.user, request, visit.now)
        session[SESSION_KEY] = answer["conversation"]
        if not visit.is_htmx:
            return redirect("chat")
        return _fragment(visit, _bubble(visit, None, answer), retry=bool(answer["error"]))
    exchanges = conversations.latest(visit.user, session.get(SESSION_KEY, ""), EXCHANGES_SHOWN)
    context = {
        "bubbles": [_bubble(visit, each.message, each.answer or {}) for each in exchanges],
        "message_id": secrets.token_hex(12),
    }
    if visit.is_htmx:
        return visit.partial("partials/chat.html", **context)
    return visit.page("pages/chat.html", title=_("Assistant"), **context)


@signed_in("POST")
def start_again(visit: Visit) -> HttpResponse:
    visit.request.session.pop(SESSION_KEY, None)
    return redirect("chat")


@signed_in("POST")
def answer(visit: Visit, id: str) -> HttpResponse:
    approve = visit.form.get("answer") == "approve"
    return _outcome(visit, approvals.answer(visit.user, id, visit.now, approve=approve))


@signed_in("POST")
def undo(visit: Visit, id: int) -> HttpResponse:
    context = ToolContext(visit.user, "chat", visit.now)
    return _outcome(visit, call_tool("undo", {"change": str(id)}, context))


def _outcome(visit: Visit, response: ToolResponse) -> HttpResponse:
    if not visit.is_htmx:
        return redirect("chat")
    errors = [text for texts in response.data.get("errors", {}).values() for text in texts]
    said = [
        *errors,
        response.template.text if response.template else "",
        *response.data.get("changes", []),
    ]
    told = {
        "reply": "\n".join(said),
        "changed": response.metadata.changed,
        "results": [response.model_dump()],
    }
    return _fragment(visit, _bubble(visit, None, told))


def _fragment(visit: Visit, bubble: Bubble, *, retry: bool = False) -> HttpResponse:
    response = visit.partial("partials/bubble.html", bubble=bubble)
    return trigger_client_event(response, "changed", {"retry": retry})


def _bubble(visit: Visit, message: str | None, answer: dict[str, Any]) -> Bubble:
    results = answer["results"]
    proposals = [
        each["data"]["confirmation"] for each in results if each["status"] == "NEEDS_CONFIRMATION"
    ]
    views = [approvals.get(visit.user, each, visit.now) for each in proposals]
    changes = [
        action["arguments"]["change"]
        for each in results
        for action in each["actions"]
        if action["tool"] == "undo" and each["metadata"]["tool"] != "undo"
    ]
    waiting = [each for each in views if each.state == "waiting"]
    return Bubble(message, answer["reply"], answer["changed"], waiting, changes)

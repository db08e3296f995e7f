from collections import deque
from collections.abc import Iterator

from django.http import HttpResponseBase, StreamingHttpResponse
from django.urls import path
from django.utils import timezone, translation
from rest_framework.request import Request
from rest_framework.response import Response

from reminders.services import steps, todo_views
from reminders.services.inputs import parse
from reminders.services.paging import Page
from reminders.services.steps import Steps
from reminders.services.todo_views import TodoView
from todo_ai.api import openapi
from todo_ai.api.encoding import dumps, read_body
from todo_ai.api.endpoint import Call, Endpoint, idempotency_key, operation
from todo_ai.assistant import chat, suggestions
from todo_ai.assistant.chat import ChatAnswer, ChatRequest, Event
from todo_ai.assistant.suggestions import Pasted, SuggestedSteps, SuggestedTodos

EVENT_STREAM = "text/event-stream"


class Chat(Endpoint):
    def post(self, request: Request) -> HttpResponseBase:
        """With `Accept: text/event-stream`: events `result`, `text`, then `done` with this."""
        translation.activate(self.person.language)
        asked = parse(ChatRequest, read_body(request))
        asked.message_id = asked.message_id or idempotency_key(request)
        if EVENT_STREAM not in request.headers.get("accept", ""):
            return Response(chat.reply(self.person, asked, timezone.now()))
        # Naming an encoding keeps compression from holding events back.
        headers = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}
        events = chat.events(self.person, asked, timezone.now())
        return StreamingHttpResponse(_stream(events), EVENT_STREAM, headers=headers)

    post = openapi.document(post, body=ChatRequest, query=None, answer=ChatAnswer, status=200)


def _stream(events: Iterator[Event]) -> Iterator[bytes]:
    try:
        for name, data in events:
            yield b"event: %s\ndata: %s\n\n" % (name.encode(), dumps(data))
    finally:
        # If the listener has gone, the answer is still finished and stored for their resend.
        deque(events, maxlen=0)


class SuggestTodos(Endpoint):
    ignores_key = True

    @operation(body=Pasted, answer=SuggestedTodos)
    def post(self, call: Call, pasted: Pasted) -> SuggestedTodos:
        """Finds to-dos in an e-mail or notes. Save those you want with `todos/batch/`."""
        return suggestions.todos_in(call.user, pasted, call.now)


class SuggestSteps(Endpoint):
    ignores_key = True

    @operation(answer=SuggestedSteps)
    def post(self, call: Call, id: int) -> SuggestedSteps:
        """Proposes steps for a to-do. Save those you want with `todos/{id}/steps/`."""
        return suggestions.steps_for(call.user, id, call.now)


class AddSteps(Endpoint):
    @operation(body=Steps, answer=Page[TodoView], status=201)
    def post(self, call: Call, wanted: Steps, id: int) -> Page[TodoView]:
        """Adds subtasks, each blocked by the steps in its `after`."""
        return Page(
            todo_views.get(call.user, steps.add(call.user, id, wanted.steps, call.now), call.now)
        )


urlpatterns = [
    path("chat/", Chat.as_view()),
    path("suggestions/", SuggestTodos.as_view()),
    path("suggestions/steps/<id:id>/", SuggestSteps.as_view()),
    path("todos/<id:id>/steps/", AddSteps.as_view()),
]

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from django.urls import path
from django.utils import timezone
from pydantic import ConfigDict, Field
from rest_framework.request import Request
from rest_framework.response import Response

from reminders.errors import InvalidError
from reminders.models import ApiToken
from reminders.services.access import require_admin
from reminders.services.inputs import Input, parse
from reminders.services.paging import Page, PageQuery, page_in_memory
from todo_ai.api import openapi
from todo_ai.api.authentication import scope_of
from todo_ai.api.encoding import read_body
from todo_ai.api.endpoint import Call, Endpoint, idempotency_key, operation
from tools.runtime import ToolContext, ToolResponse, approvals, audit, catalogue, reconciling
from tools.runtime.approvals import ConfirmationView
from tools.runtime.audit import AuditView
from tools.runtime.calling import call_tool
from tools.runtime.catalogue import Release, VersionView
from tools.runtime.declaring import Tool as Declared
from tools.runtime.reconciling import Finding, UnknownCall

Label = Annotated[str, Field(min_length=1, max_length=100)]


class CallOptions(Input):
    channel: Literal["standard", "mobile", "voice"] = "standard"
    conversation: Label | None = Field(None, description="A reminder is injected once in each.")
    step: Label | None = Field(None, description="A repeat of this step and tool replays.")


class Arguments(Input):
    """As the tool's `input_schema` says."""

    model_config = ConfigDict(extra="allow")


class Answer(Input):
    approve: bool


@dataclass
class ToolView:
    name: str
    version: str
    description: str
    effect: str
    input_schema: dict[str, Any]
    output_schema: dict[str, Any]


class ForAgents(Endpoint):
    """Any token may come in; the runtime holds a `read` one to reading."""

    open_to_every_scope = True

    def context(self, **options: Any) -> ToolContext:
        read_only = scope_of(self.request) == ApiToken.Scope.READ
        return ToolContext(self.person, "rest", timezone.now(), read_only=read_only, **options)


def _view(tool: Declared) -> ToolView:
    schemas = (tool.definition[name] for name in ("input_schema", "output_schema"))
    return ToolView(tool.name, tool.version, tool.description, tool.effect.name, *schemas)


class Tools(ForAgents):
    @operation(query=PageQuery, answer=Page[ToolView])
    def get(self, call: Call, query: PageQuery) -> Page[ToolView]:
        """The tools that this caller may use."""
        return page_in_memory([_view(each) for each in catalogue.available(self.context())], query)


class Tool(ForAgents):
    @operation(answer=ToolView)
    def get(self, call: Call, name: str) -> ToolView:
        return _view(catalogue.resolve(name, self.context()))

    def post(self, request: Request, name: str) -> Response:
        """Calls it. The answer is a 200 whatever its `status`."""
        options = parse(CallOptions, request.query_params.dict())
        context = self.context(
            channel=options.channel, conversation_id=options.conversation, step=options.step
        )
        try:
            arguments = read_body(request)
        except InvalidError:
            arguments = "(not JSON)"  # To be refused, and audited, like any bad argument.
        response = call_tool(name, arguments, context, key=idempotency_key(request))
        return Response(response.model_dump(mode="json"))

    post = openapi.document(
        post, body=Arguments, query=CallOptions, answer=ToolResponse, status=200
    )


class Confirmation(Endpoint):
    ignores_key = True

    @operation(answer=ConfirmationView)
    def get(self, call: Call, id: str) -> ConfirmationView:
        return approvals.get(call.user, id, call.now)

    @operation(body=Answer, answer=ToolResponse)
    def post(self, call: Call, answer: Answer, id: str) -> dict[str, Any]:
        """Approves or declines, once, and answers with the call's result."""
        return approvals.answer(call.user, id, call.now, approve=answer.approve).model_dump(
            mode="json"
        )


class Audit(Endpoint):
    @operation(query=PageQuery, answer=Page[AuditView])
    def get(self, call: Call, query: PageQuery) -> Page[AuditView]:
        """Your tool calls, or everyone's for an admin."""
        return audit.trail(call.user, query)


class ToolVersions(Endpoint):
    @operation(query=PageQuery, answer=Page[VersionView])
    def get(self, call: Call, query: PageQuery) -> Page[VersionView]:
        """For an admin: every version, drafts included."""
        require_admin(call.user)
        return page_in_memory(catalogue.versions(), query)


class ToolVersion(Endpoint):
    @operation(body=Release, answer=VersionView)
    def patch(self, call: Call, change: Release, id: int) -> VersionView:
        """For an admin: publishes it, or sets where it is allowed."""
        require_admin(call.user)
        return catalogue.release(id, change)


class UnknownCalls(Endpoint):
    @operation(query=PageQuery, answer=Page[UnknownCall])
    def get(self, call: Call, query: PageQuery) -> Page[UnknownCall]:
        """For an admin: outside effects that may or may not have happened."""
        require_admin(call.user)
        return page_in_memory(reconciling.unknown_calls(call.now), query)


class Reconcile(Endpoint):
    @operation(body=Finding)
    def post(self, call: Call, finding: Finding, id: int) -> None:
        require_admin(call.user)
        reconciling.settle(id, finding, call.now)


urlpatterns = [
    path("tools/", Tools.as_view()),
    path("tools/<str:name>/", Tool.as_view()),
    path("confirmations/<str:id>/", Confirmation.as_view()),
    path("audit/", Audit.as_view()),
    path("tool-versions/", ToolVersions.as_view()),
    path("tool-versions/<id:id>/", ToolVersion.as_view()),
    path("unknown-calls/", UnknownCalls.as_view()),
    path("unknown-calls/<id:id>/", Reconcile.as_view()),
]

"""What a tool's author needs. docs/writing-a-tool.md shows how they fit together."""

from tools.runtime.context import ToolContext
from tools.runtime.declaring import Effect, tool
from tools.runtime.outcomes import NoEffectError
from tools.runtime.processing import Call, post_processor
from tools.runtime.remote import remote_tool
from tools.runtime.responses import Action, Output, Telling, ToolResponse

__all__ = [
    "Action",
    "Call",
    "Effect",
    "NoEffectError",
    "Output",
    "Telling",
    "ToolContext",
    "ToolResponse",
    "post_processor",
    "remote_tool",
    "tool",
]

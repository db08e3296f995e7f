"""A tool that is an HTTP callback, signed as Standard Webhooks describes."""

import base64
import secrets
from ipaddress import ip_network
from typing import Any

from django.conf import settings
from pydantic import BaseModel
from yarl import URL

from tools.errors import DeclarationError
from tools.runtime.context import ToolContext
from tools.runtime.declaring import tool
from tools.runtime.outcomes import NoEffectError

# The operator listed this very origin, so it may be on any network.
ANYWHERE = (ip_network("0.0.0.0/0"), ip_network("::/0"))
SHORTEST_KEY_BYTES = 24


def remote_tool(
    name: str,
    description: str,
    *,
    url: str,
    secret: str,
    input: type[BaseModel],
    output: type[BaseModel],
    **options: Any,
) -> None:
    """`secret` is a name: NAME means TODO_AI_TOOL_SECRET_NAME. `options` are `tool`'s."""
    # Imported here, since they bring every transport, which only a remote tool should cost.
    from reminders.destinations.contract import SendError
    from reminders.destinations.webhook import SECRET_PREFIX, signed_request

    if not URL(url).absolute or str(URL(url).origin()) not in settings.TOOL_ORIGINS:
        raise DeclarationError(f"tool {name!r}: its origin is not in TODO_AI_TOOL_ORIGINS")
    if not _is_signing_key(settings.TOOL_SECRETS.get(secret, "").removeprefix(SECRET_PREFIX)):
        setting = f"TODO_AI_TOOL_SECRET_{secret}"
        raise DeclarationError(
            f"tool {name!r}: set {setting} to whsec_ and 24 or more bytes in base64"
        )

    async def execute(arguments: BaseModel, context: ToolContext) -> BaseModel:
        from reminders.destinations.http import GuardedClient

        assert context.deadline
        call_id = context.call_id or secrets.token_hex(12)
        content = {
            "id": call_id,
            "tool": name,
            "user": context.user.username,
            "role": context.role,
            "conversation_id": context.conversation_id,
            "trace_id": context.trace_id,
            "deadline": context.deadline,
            "arguments": arguments.model_dump(mode="json"),
        }
        request = signed_request(call_id, content, settings.TOOL_SECRETS[secret])
        # The runtime's own limit comes first, and says what a time-out means.
        seconds = (context.deadline - context.now).total_seconds() + 1
        try:
            async with GuardedClient(ANYWHERE, seconds) as client:
                return output.model_validate_json(await client.post(url, *request))
        except SendError as error:
            if error.no_effect:
                raise NoEffectError(str(error)) from None
            raise

    execute.__annotations__ |= {"arguments": input, "return": output}
    tool(name, description, endpoint=url, **options)(execute)


def _is_signing_key(encoded: str) -> bool:
    try:
        key = base64.b64decode(encoded, validate=True)
    except ValueError:
        return False
    return len(key) >= SHORTEST_KEY_BYTES

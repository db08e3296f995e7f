"""A JSON POST, signed as Standard Webhooks describes."""

import base64
import hmac
import secrets
import time
from typing import TYPE_CHECKING, Any

import orjson
from django.utils.translation import gettext as _

from reminders.destinations.contract import Config, Message, Setup
from reminders.destinations.urls import checked_url
from reminders.errors import InvalidError

if TYPE_CHECKING:
    from reminders.destinations.http import GuardedClient

SECRET_PREFIX = "whsec_"


class Webhook:
    default_channel = "standard"

    def set_up(self, fields: dict[str, Any]) -> Setup:
        if unknown := fields.keys() - {"url"}:
            raise InvalidError(min(unknown), _("This field is not known."))
        url = checked_url(fields.get("url"))
        secret = SECRET_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()
        # The rest of a URL is often a password, so only its host and port name it.
        name = url.host_port_subcomponent or ""
        return Setup({"url": str(url), "secret": secret}, name, shown_once={"secret": secret})

    async def send(self, message: Message, config: Config, client: "GuardedClient") -> None:
        await client.post(config["url"], *signed_request(message.id, message, config["secret"]))


def signed_request(message_id: str, content: object, secret: str) -> tuple[bytes, dict[str, str]]:
    body = orjson.dumps(content)
    timestamp = str(int(time.time()))
    key = base64.b64decode(secret.removeprefix(SECRET_PREFIX))
    signature = hmac.digest(key, f"{message_id}.{timestamp}.".encode() + body, "sha256")
    return body, {
        "content-type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": timestamp,
        "webhook-signature": "v1," + base64.b64encode(signature).decode(),
    }

"""A JSON POST, signed as Standard Webhooks describes."""

import base64
import hmac
import secrets
import time
from typing import TYPE_CHECKING

import orjson
from django.utils.translation import gettext_lazy as _

from reminders.destinations.contract import (
    Config,
    Field,
    Message,
    Setup,
    Transport,
)
from reminders.destinations.urls import checked_url, host_of
from reminders.models import Channel

if TYPE_CHECKING:
    from reminders.destinations.http import GuardedClient


SECRET_PREFIX = "whsec_"
BODY = ("id", "kind", "channel", "text", "late", "todos", "actions")


class Webhook(Transport):
    title = _("Webhook")
    how = _("Each reminder is posted to this address as signed JSON.")
    fields = (Field("url", _("Address"), "https://example.org/hook", ".+"),)
    default_channel = Channel.STANDARD

    def set_up(self, values: dict[str, str]) -> Setup:
        url = checked_url(values["url"])
        secret = SECRET_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()
        return Setup({"url": str(url), "secret": secret}, host_of(url), secret=secret)

    async def send(self, message: Message, config: Config, client: "GuardedClient") -> None:
        await client.post(config["url"], *request_for(message, config))


def request_for(message: Message, config: Config) -> tuple[bytes, dict[str, str]]:
    content = {name: getattr(message, name) for name in BODY}
    return signed_request(message.id, content, config["secret"])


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

"""Web Push (RFC 8030), encrypted for the browser (RFC 8291) and signed with VAPID (RFC 8292)."""

import hashlib
import time
from functools import lru_cache
from typing import TYPE_CHECKING

import http_ece
import orjson
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.utils.http import urlsafe_base64_decode
from django.utils.translation import gettext_lazy as _
from py_vapid import Vapid02
from yarl import URL

from reminders.core.addresses import is_loopback
from reminders.destinations import push_key
from reminders.destinations.contract import (
    APP_NAME,
    Config,
    Field,
    Message,
    SendError,
    Setup,
    Transport,
)
from reminders.destinations.text import within
from reminders.destinations.urls import checked_url, host_of
from reminders.errors import InvalidError
from reminders.wording import action_label

if TYPE_CHECKING:
    from reminders.destinations.http import GuardedClient


MOST_BYTES = 3993
KEPT_WHILE_OFFLINE_SECONDS = 7 * 24 * 3600
# A token is used for this long and is good for twice that. Apple refuses ones made more often.
TOKEN_SECONDS = 6 * 3600


class WebPush(Transport):
    title = _("This device")
    how = _("Reminders show on this device even when Todo AI is closed.")
    fields = (
        Field("endpoint", "endpoint", "https://push.example.org/…"),
        Field("p256dh", "p256dh", "BN…", "[-_A-Za-z0-9]{87}=?"),
        Field("auth", "auth", "tB…", "[-_A-Za-z0-9]{22}(==)?"),
    )
    for_lists = False

    def set_up(self, values: dict[str, str]) -> Setup:
        url = checked_url(values["endpoint"], "endpoint")
        try:
            point = urlsafe_base64_decode(values["p256dh"])
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        except ValueError:
            raise InvalidError("p256dh", _("This is not a browser's public key.")) from None
        config = values | {"origin": str(url.origin()), "key": push_key.secret()}
        return Setup(config, f"Web Push · {host_of(url)}", place=values["endpoint"])

    async def send(self, message: Message, config: Config, client: "GuardedClient") -> None:
        try:
            await client.post(config["endpoint"], *request_for(message, config))
        except SendError as error:
            if error.status in (404, 410):
                reason = _("The browser ended its subscription. Turn notifications on there again")
                raise SendError(reason, gone=True) from None
            raise


def request_for(message: Message, config: Config) -> tuple[bytes, dict[str, str]]:
    content = {
        "title": APP_NAME,
        "body": "",
        "tag": message.thread,
        "link": message.link,
        "urgent": message.urgent,
        "language": message.language,
        "actions": message.buttons,
        "unsaved": action_label(message.language, "unsaved"),
    }
    content["body"] = within(message.text, MOST_BYTES - len(orjson.dumps(content)))
    body = http_ece.encrypt(
        orjson.dumps(content),
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=urlsafe_base64_decode(config["p256dh"]),
        auth_secret=urlsafe_base64_decode(config["auth"]),
    )
    period = int(time.time()) // TOKEN_SECONDS
    return body, {
        "authorization": _token(config["key"], config["origin"], period),
        "content-encoding": "aes128gcm",
        "content-type": "application/octet-stream",
        "ttl": str(KEPT_WHILE_OFFLINE_SECONDS),
        "urgency": "high" if message.urgent else "normal",
        # Not encrypted, so it must say nothing to the push service.
        "topic": hashlib.sha256(f"{config['auth']}{message.thread}".encode()).hexdigest()[:32],
    }


@lru_cache(maxsize=256)
def _token(secret: str, origin: str, period: int) -> str:
    claims = {"aud": origin, "exp": (period + 2) * TOKEN_SECONDS, "sub": _contact()}
    signer = Vapid02(push_key.private_key(secret), conf={"no-strict": True})
    return str(signer.sign(claims)["Authorization"])


def _contact() -> str:
    """Apple refuses one on localhost."""
    base = URL(settings.BASE_URL)
    is_public = base.scheme == "https" and not is_loopback(base.host or "")
    return f"https://{base.raw_host}" if is_public else "mailto:todo-ai@example.org"

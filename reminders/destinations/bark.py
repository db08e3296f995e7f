"""Bark, for iPhones."""

import re
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from reminders.destinations.contract import (
    APP_NAME,
    Config,
    Field,
    Message,
    Setup,
    Transport,
)
from reminders.destinations.text import within
from reminders.destinations.urls import checked_url, host_of
from reminders.errors import InvalidError

if TYPE_CHECKING:
    from reminders.destinations.http import GuardedClient


# Apple takes 4,096 bytes with all that Bark adds.
MOST_BYTES = 3000
USUAL_KEY = re.compile("[A-Za-z0-9]{20,}")


class Bark(Transport):
    title = "Bark"
    how = _("Copy your address from the first page of the Bark app.")
    fields = (Field("url", _("Address"), "https://api.day.app/your-key", ".+"),)
    for_lists = False

    def set_up(self, values: dict[str, str]) -> Setup:
        url = checked_url(values["url"])
        parts = [part for part in url.parts[1:] if part]
        if not parts:
            raise InvalidError("url", _("End the address with your device's key."))
        # The app's own examples go on after the key, with a message.
        at = next((n for n, part in enumerate(parts) if USUAL_KEY.fullmatch(part)), len(parts) - 1)
        push = url.with_path("/".join(["", *parts[:at], "push"]))
        return Setup({"url": str(push), "key": parts[at]}, f"Bark · {host_of(url)}")

    async def send(self, message: Message, config: Config, client: "GuardedClient") -> None:
        content = {
            "device_key": config["key"],
            "title": APP_NAME,
            "body": within(message.text, MOST_BYTES),
            "level": "timeSensitive" if message.urgent else "active",
            "group": APP_NAME,
            "url": message.link,
        }
        await client.post_json(config["url"], content, {})

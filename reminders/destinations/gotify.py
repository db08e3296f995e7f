"""A Gotify server."""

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
from reminders.destinations.urls import checked_url, host_of

if TYPE_CHECKING:
    from reminders.destinations.http import GuardedClient


# Its Android app makes a sound from 4, and pops up from 8.
HIGH, USUAL = 8, 5


class Gotify(Transport):
    title = "Gotify"
    how = _("Make an application in Gotify, and enter its token.")
    fields = (
        Field("url", _("Server address"), "https://gotify.example.org", ".+"),
        Field("token", _("Application token"), "A…"),
    )

    def set_up(self, values: dict[str, str]) -> Setup:
        url = checked_url(values["url"].rstrip("/").removesuffix("/message"))
        config = {"url": str(url / "message"), "token": values["token"]}
        return Setup(config, f"Gotify · {host_of(url)}")

    async def send(self, message: Message, config: Config, client: "GuardedClient") -> None:
        content = {
            "title": APP_NAME,
            "message": message.text,
            "priority": HIGH if message.urgent else USUAL,
            "extras": {
                "client::display": {"contentType": "text/plain"},
                "client::notification": {"click": {"url": message.link}},
            },
        }
        await client.post_json(config["url"], content, {"x-gotify-key": config["token"]})

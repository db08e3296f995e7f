"""ntfy, published as JSON because its headers cannot hold every language."""

import re
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from reminders.core.pacing import Rate
from reminders.destinations.contract import (
    APP_NAME,
    Config,
    Field,
    Message,
    Setup,
    Transport,
)
from reminders.destinations.text import within
from reminders.destinations.urls import checked_url, host_of, with_token
from reminders.errors import InvalidError

if TYPE_CHECKING:
    from reminders.destinations.http import GuardedClient


# A longer message would become an attachment.
MOST_BYTES = 4095
HIGH, USUAL = 4, 3


class Ntfy(Transport):
    title = "ntfy"
    how = _(
        "Subscribe to a topic in the ntfy app, and enter its address. Whoever knows the topic"
        " can read it and press its buttons, so choose a name that cannot be guessed."
    )
    fields = (
        Field("url", _("Topic address"), "https://ntfy.sh/a-long-private-name", ".+"),
        Field("token", _("Access token"), "tk_…", required=False),
    )
    rate = Rate(burst=60, seconds=5)

    def set_up(self, values: dict[str, str]) -> Setup:
        url = with_token(checked_url(values["url"].rstrip("/")), values["token"])
        if not re.fullmatch("[-_A-Za-z0-9]{1,64}", url.name):
            raise InvalidError("url", _("End the address with the topic's name."))
        config = {"url": str(url.parent / ""), "topic": url.name, "token": values["token"]}
        return Setup(config, f"ntfy · {host_of(url)}", place=str(url))

    def shared_limit(self, config: Config) -> str | None:
        """The public server counts all who have no account by our address."""
        return "ntfy.sh" if config["url"] == "https://ntfy.sh/" and not config["token"] else None

    async def send(self, message: Message, config: Config, client: "GuardedClient") -> None:
        content = {
            "topic": config["topic"],
            "title": APP_NAME,
            "message": within(message.text, MOST_BYTES),
            "priority": HIGH if message.urgent else USUAL,
            "click": message.link,
            "actions": [
                {"action": "http", "label": each["label"], "url": each["url"], "clear": True}
                for each in message.buttons
            ],
        }
        headers = {"authorization": f"Bearer {config['token']}"} if config["token"] else {}
        await client.post_json(config["url"], content, headers)

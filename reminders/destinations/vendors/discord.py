"""A Discord channel's webhook."""

import re

from django.utils.translation import gettext_lazy as _

from reminders.core.pacing import Rate
from reminders.destinations.contract import Config, Field, Message
from reminders.destinations.text import defused
from reminders.destinations.vendors.base import GroupBot

ADDRESS = r"https://(?:\w+\.)?discord(?:app)?\.com/api/webhooks/(?P<token>[0-9]+/[-_A-Za-z0-9]+)/?"
MARKDOWN = re.compile(r"(?P<link>https?://[^\s<]+)|[\\*_~`|\[\]]|^[-#>]", re.MULTILINE)
NO_PREVIEWS = 4


class Discord(GroupBot):
    title = "Discord"
    how = _("Make a webhook under the channel's Integrations, and paste its address.")
    fields = (
        Field(
            "url",
            _("Webhook address"),
            "https://discord.com/api/webhooks/…/…",
            ADDRESS,
        ),
    )
    most_bytes = 1990
    # Thirty a minute in a channel.
    rate = Rate(burst=3, seconds=2.3)

    def as_text(self, text: str) -> str:
        """It reads all text as Markdown, except that an escape would break a link."""
        return MARKDOWN.sub(lambda found: found["link"] or "\\" + found[0], defused(text))

    def apprise_url(self, config: Config, message: Message) -> str:
        return f"discord://{config['token']}?format=text&avatar=no&flags={NO_PREVIEWS}"

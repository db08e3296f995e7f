"""Pushover."""

from urllib.parse import quote, urlencode

from django.utils.translation import gettext_lazy as _

from reminders.core.pacing import Rate
from reminders.destinations.contract import Config, Field, Message, Setup
from reminders.destinations.text import within
from reminders.destinations.vendors.base import Vendor
from reminders.models import Channel

KEY = "[A-Za-z0-9]{30}"


class Pushover(Vendor):
    title = "Pushover"
    how = _("Register an application at pushover.net, and enter its token with your user key.")
    fields = (
        Field("user", _("User key"), "u…", KEY),
        Field("token", _("Application token"), "a…", KEY),
    )
    default_channel = Channel.MOBILE
    most_bytes = 1024
    rate = Rate(burst=2, seconds=1)

    def set_up(self, values: dict[str, str]) -> Setup:
        return Setup(values, self.title)

    def body(self, message: Message) -> str:
        return within(message.text, self.most_bytes)

    def apprise_url(self, config: Config, message: Message) -> str:
        options = {
            "format": "text",
            "priority": "high" if message.urgent else "normal",
            "url": message.link,
            "url_title": message.link_label,
        }
        return f"pover://{config['user']}@{config['token']}?{urlencode(options, quote_via=quote)}"

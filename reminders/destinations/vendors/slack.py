"""A Slack channel's incoming webhook."""

from django.utils.translation import gettext_lazy as _

from reminders.core.pacing import Rate
from reminders.destinations.contract import Config, Field, Message
from reminders.destinations.vendors.base import GroupBot

ADDRESS = r"https://hooks\.slack\.com/services/(?P<token>[A-Z0-9]+/[A-Z0-9]+/[A-Za-z0-9]+)/?"


class Slack(GroupBot):
    title = "Slack"
    how = _("Add an incoming webhook to the channel, and paste its address.")
    fields = (
        Field(
            "url",
            _("Webhook address"),
            "https://hooks.slack.com/services/T…/B…/…",
            ADDRESS,
        ),
    )
    most_bytes = 4000
    rate = Rate(burst=3, seconds=1)

    def apprise_url(self, config: Config, message: Message) -> str:
        return f"slack://{config['token']}?format=text&footer=no&image=no"

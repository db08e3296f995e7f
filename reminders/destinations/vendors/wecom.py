"""A WeCom (企业微信) group bot."""

from django.utils.translation import gettext_lazy as _

from reminders.core.pacing import Rate
from reminders.destinations.contract import Config, Field, Message
from reminders.destinations.vendors.base import GroupBot

ADDRESS = r"https://qyapi\.weixin\.qq\.com/cgi-bin/webhook/send\?key=(?P<key>[-A-Za-z0-9]+)"


class WeCom(GroupBot):
    title = _("WeCom")
    how = _("Add a bot to the group, and paste its webhook address.")
    fields = (
        Field(
            "url",
            _("Webhook address"),
            "https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=…",
            ADDRESS,
        ),
    )
    most_bytes = 2048
    # Twenty a minute.
    rate = Rate(burst=3, seconds=3.6)

    def apprise_url(self, config: Config, message: Message) -> str:
        return f"wecombot://{config['key']}"

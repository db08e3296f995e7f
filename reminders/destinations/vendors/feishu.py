"""A Feishu (飞书) or Lark group bot."""

from django.utils.translation import gettext_lazy as _

from reminders.core.pacing import Rate
from reminders.destinations.contract import Config, Field, Message
from reminders.destinations.vendors.base import GroupBot

ADDRESS = (
    r"https://open\.(?:feishu\.cn|(?P<lark>larksuite)\.com)"
    r"/open-apis/bot/v2/hook/(?P<token>[-A-Za-z0-9]+)/?"
)


class Feishu(GroupBot):
    title = _("Feishu")
    how = _("Add a custom bot to the group, without signing. Its keyword can be Todo AI.")
    fields = (
        Field(
            "url",
            _("Webhook address"),
            "https://open.feishu.cn/open-apis/bot/v2/hook/…",
            ADDRESS,
        ),
    )
    most_bytes = 9000
    # A hundred a minute, and five a second.
    rate = Rate(burst=3, seconds=0.7)

    def apprise_url(self, config: Config, message: Message) -> str:
        return f"{'lark' if config['lark'] else 'feishu'}://{config['token']}?format=text"

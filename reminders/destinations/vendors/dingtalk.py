"""A DingTalk (钉钉) group bot."""

from django.utils.translation import gettext_lazy as _

from reminders.core.pacing import Rate
from reminders.destinations.contract import Config, Field, Message
from reminders.destinations.vendors.base import GroupBot

ADDRESS = r"https://oapi\.dingtalk\.com/robot/send\?access_token=(?P<token>[A-Za-z0-9]+)"


class DingTalk(GroupBot):
    title = _("DingTalk")
    how = _("Add a custom bot to the group. Secure it by signing, or with the keyword Todo AI.")
    fields = (
        Field(
            "url",
            _("Webhook address"),
            "https://oapi.dingtalk.com/robot/send?access_token=…",
            ADDRESS,
        ),
        Field("secret", _("Signing secret"), "SEC…", "[A-Za-z0-9]+", required=False),
    )
    most_bytes = 19000
    # Twenty a minute.
    rate = Rate(burst=3, seconds=3.6)

    def apprise_url(self, config: Config, message: Message) -> str:
        signed = f"{config['secret']}@" if config["secret"] else ""
        return f"dingtalk://{signed}{config['token']}?format=text"

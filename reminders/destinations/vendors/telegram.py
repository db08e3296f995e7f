"""A Telegram bot, to one person or to a group."""

from django.utils.translation import gettext_lazy as _

from reminders.core.pacing import Rate
from reminders.destinations.contract import Config, Field, Message, Setup
from reminders.destinations.vendors.base import Vendor


class Telegram(Vendor):
    title = "Telegram"
    how = _(
        "Make a bot with @BotFather and send it a message. The chat's id is then shown at"
        " api.telegram.org/bot<token>/getUpdates."
    )
    fields = (
        Field("token", _("Bot token"), "123456:ABC…", "[0-9]+:[-_A-Za-z0-9]+"),
        Field("chat", _("Chat id"), "123456789", "-?[0-9]{1,20}"),
    )
    # It counts 4,096 characters, but Apprise counts them after escaping for HTML.
    most_bytes = 4096
    # Twenty a minute in a group.
    rate = Rate(burst=3, seconds=3.6)

    def set_up(self, values: dict[str, str]) -> Setup:
        return Setup(values, self.title, group=values["chat"].startswith("-"))

    def apprise_url(self, config: Config, message: Message) -> str:
        return f"tgram://{config['token']}/{config['chat']}?overflow=split"

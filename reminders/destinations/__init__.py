"""The ways to reach a person. A new one is a file with a `Transport`, named in `TRANSPORTS`."""

from reminders.destinations.bark import Bark
from reminders.destinations.contract import Transport
from reminders.destinations.gotify import Gotify
from reminders.destinations.home_assistant import HomeAssistant, Speaker
from reminders.destinations.mail import Mail
from reminders.destinations.ntfy import Ntfy
from reminders.destinations.vendors.dingtalk import DingTalk
from reminders.destinations.vendors.discord import Discord
from reminders.destinations.vendors.feishu import Feishu
from reminders.destinations.vendors.pushover import Pushover
from reminders.destinations.vendors.slack import Slack
from reminders.destinations.vendors.telegram import Telegram
from reminders.destinations.vendors.wecom import WeCom
from reminders.destinations.web_push import WebPush
from reminders.destinations.webhook import Webhook

TRANSPORTS: dict[str, Transport] = {
    "push": WebPush(),
    "email": Mail(),
    "ntfy": Ntfy(),
    "bark": Bark(),
    "gotify": Gotify(),
    "home-assistant": HomeAssistant(),
    "speaker": Speaker(),
    "telegram": Telegram(),
    "pushover": Pushover(),
    "slack": Slack(),
    "discord": Discord(),
    "wecom": WeCom(),
    "dingtalk": DingTalk(),
    "feishu": Feishu(),
    "webhook": Webhook(),
}

"""Home Assistant's REST API: a notify action for a phone, or speech on a speaker."""

from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext_lazy as _

from reminders.destinations.contract import (
    APP_NAME,
    Config,
    Field,
    Message,
    Setup,
    Transport,
)
from reminders.destinations.text import defused, within
from reminders.destinations.urls import checked_url, with_token
from reminders.models import Channel

if TYPE_CHECKING:
    from reminders.destinations.http import GuardedClient


# The push services behind its phone apps take 4,096 bytes in all.
MOST_BYTES = 2500
SERVER = (
    Field("url", _("Server address"), "http://homeassistant.local:8123", ".+"),
    Field("token", _("Long-lived access token"), "eyJ…"),
)


class HomeAssistant(Transport):
    title = "Home Assistant"
    how = _("Make a token under Security in your Home Assistant profile.")
    fields = (
        *SERVER,
        Field("action", _("Notify action"), "notify.mobile_app_my_phone", r"(notify\.)?[a-z0-9_]+"),
    )

    def set_up(self, values: dict[str, str]) -> Setup:
        action = values["action"].removeprefix("notify.")
        return Setup(_calling(f"notify/{action}", values), f"Home Assistant · {action}")

    async def send(self, message: Message, config: Config, client: "GuardedClient") -> None:
        # The Android app reads `clickAction` and `priority`; the iPhone's, `url` and `push`.
        data: dict[str, Any] = {
            "tag": message.thread,
            "url": message.link,
            "clickAction": message.link,
        }
        if message.urgent:
            data |= {"priority": "high", "push": {"interruption-level": "time-sensitive"}}
        text = within(defused(message.text), MOST_BYTES)
        await _call(config, {"title": APP_NAME, "message": text, "data": data}, client)


class Speaker(Transport):
    title = _("Speaker")
    how = _("Home Assistant reads each reminder aloud. Make a token in your profile there.")
    fields = (
        *SERVER,
        Field("speaker", _("Speaker"), "media_player.kitchen", r"media_player\.[a-z0-9_]+"),
        Field("engine", _("Text-to-speech entity"), "tts.piper", r"tts\.[a-z0-9_]+"),
    )
    default_channel = Channel.VOICE

    def set_up(self, values: dict[str, str]) -> Setup:
        return Setup(values | _calling("tts/speak", values), values["speaker"])

    async def send(self, message: Message, config: Config, client: "GuardedClient") -> None:
        content = {
            "entity_id": config["engine"],
            "media_player_entity_id": config["speaker"],
            "message": defused(message.text),
            # It would otherwise keep each reminder's sound on disk.
            "cache": False,
        }
        await _call(config, content, client)


def _calling(action: str, values: dict[str, str]) -> Config:
    server = with_token(checked_url(values["url"]), values["token"]).with_path("/")
    return {"url": str(server / "api/services" / action), "token": values["token"]}


async def _call(config: Config, content: object, client: "GuardedClient") -> None:
    await client.post_json(config["url"], content, {"authorization": f"Bearer {config['token']}"})

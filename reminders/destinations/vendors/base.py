"""Apprise connects by itself, past our address guard.

So it is never given a URL that a person wrote: each is built here, from checked parts.
"""

import asyncio
import logging
import re
from abc import abstractmethod
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from reminders.destinations.contract import (
    APP_NAME,
    Config,
    Message,
    SendError,
    Setup,
    Transport,
)
from reminders.destinations.text import defused, within
from reminders.models import Channel, Lane

if TYPE_CHECKING:
    from reminders.destinations.http import GuardedClient


THREADS = 32
TIMEOUT_SECONDS = 20
LONGEST_REASON = 300

_threads = ThreadPoolExecutor(THREADS, "apprise")


class Vendor(Transport):
    default_channel = Channel.STANDARD
    lane = Lane.APPRISE
    most_bytes: int

    @abstractmethod
    def apprise_url(self, config: Config, message: Message) -> str: ...

    def as_text(self, text: str) -> str:
        """So that the service shows it as it is, and it mentions nobody."""
        return defused(text)

    def body(self, message: Message) -> str:
        link = f"\n{message.link_label}: {message.link}"
        return within(self.as_text(message.text), self.most_bytes - len(link.encode())) + link

    async def send(self, message: Message, config: Config, client: "GuardedClient") -> None:
        url, body = self.apprise_url(config, message), self.body(message)
        reason = await asyncio.get_running_loop().run_in_executor(_threads, _notify, url, body)
        if reason:
            for secret in filter(None, config.values()):
                reason = reason.replace(secret, "…")
            raise SendError(reason[:LONGEST_REASON])


class GroupBot(Vendor):
    """A bot that posts to one group, set up by pasting its webhook address."""

    for_people = False

    def set_up(self, values: dict[str, str]) -> Setup:
        """The named groups of the address's pattern are its secrets."""
        found = re.fullmatch(self.fields[0].pattern, values["url"])
        assert found
        config = {name: value for name, value in values.items() if name != "url"}
        return Setup(config | found.groupdict(""), str(self.title), group=True)


def _notify(url: str, body: str) -> str | None:
    """Why it failed, if it did."""
    import apprise  # It takes half a second, which most installations never need to spend.

    # Its log is kept for the reason, and must not reach ours, since it can quote a secret.
    logging.getLogger("apprise").propagate = False
    asset = apprise.AppriseAsset(
        app_id=APP_NAME, app_desc=APP_NAME, allow_path="", allow_url="", http_redirects=False
    )
    result = apprise.Apprise(url, asset=asset).notify(
        body,
        body_format=apprise.NotifyFormat.TEXT,
        timeout=TIMEOUT_SECONDS,
        log_level=logging.WARNING,
    )
    if result:
        return None
    said = " ".join(entry.message for entry in result.logs()) or result.status.name
    return "".join(each if each.isprintable() else " " for each in said)

"""Who is calling, and how. A door makes this from authentication, never from arguments."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Literal

from reminders.models import User
from reminders.services.access import Access
from reminders.wording import Wording
from tools.models import Profile

Source = Literal["chat", "mcp", "rest", "shell"]
ROLES = ("member", "admin")


@dataclass(frozen=True)
class ToolContext:
    user: User
    source: Source
    now: datetime
    channel: str = "standard"
    conversation_id: str | None = None
    # Which turn of the conversation this is; with it, a repeat of the call replays.
    step: str | None = None
    read_only: bool = False
    # Set once a model has read someone else's text, which may be what is giving it orders.
    only_propose: bool = False

    # The runtime sets these.
    trace_id: str = ""
    deadline: datetime | None = None
    # The same for each repeat of a keyed call, for an outside system to de-duplicate by.
    call_id: str = ""
    # When the person asked, if that was before `now`. That is when its "tomorrow" was said.
    proposed_at: datetime | None = None

    @property
    def role(self) -> str:
        return "admin" if self.user.is_superuser else "member"

    @property
    def profile(self) -> str:
        return Profile.REST if self.source == "shell" else self.source

    @cached_property
    def access(self) -> Access:
        return Access(self.user)

    @property
    def lists(self) -> dict[int, str]:
        """The person's role on each list that they may reach."""
        return self.access.roles

    @property
    def said_at(self) -> datetime:
        return self.proposed_at or self.now

    @cached_property
    def wording(self) -> Wording:
        return Wording.to(self.user, self.channel, self.now)

"""A list's group chat is reminded through a stand-in: a user row that follows only that list.

So it has its own zone, language and morning, and no member's snooze or quiet hours touch it.
"""

import secrets
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from reminders.models import Membership, Role, User
from reminders.services import clocks
from reminders.services.access import Access


def owned_lists(user: User) -> QuerySet[Membership, int]:
    return Membership.objects.filter(user=user, role=Role.OWNER).values_list("list", flat=True)


def make_stand_in(owner: User, list_id: int, now: datetime) -> User:
    stand_in = User(
        # No person's name can start so.
        username=f"#chat-{secrets.token_hex(8)}",
        chat_of_id=list_id,
        timezone=owner.timezone,
        language=owner.language,
        morning=owner.morning,
        date_joined=now,
    )
    stand_in.set_unusable_password()
    stand_in.save()
    clocks.start_mornings(stand_in, now)
    return stand_in


@transaction.atomic
def remove_stand_in(owner: User, stand_in_id: int) -> None:
    """With its destination, reminders and messages. Holding it keeps firing from adding more."""
    Access.locked(owner)
    for stand_in in User.with_chats.select_for_update().filter(
        id=stand_in_id, chat_of__isnull=False
    ):
        # Before its deliveries, as a sender that records results locks them.
        list(stand_in.destinations.select_for_update())
        stand_in.delete()

"""Takes due reminders for one transaction, a whole person at a time."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date, datetime, time
from time import monotonic
from typing import Any, NamedTuple, TypeVar
from zoneinfo import ZoneInfo

from django.db import connection, transaction
from django.db.models import Exists, OuterRef, Q

from reminders.core.moments import Due
from reminders.core.peace import Peace
from reminders.core.timing import RemindRule
from reminders.models import Firing, Membership, Reminder, User
from reminders.models.bulk import among
from reminders.models.schedule import PENDING

REMINDERS_PER_BATCH = 1000
# With everything else that those people have due. Only a person with more than this is split.
MOST_CLAIMED = 2500
FROZEN_MILLISECONDS = 4000
SIGN_OF_LIFE_SECONDS = 1

Item = TypeVar("Item")


class Person(NamedTuple):
    id: int
    is_active: bool
    timezone: str
    language: str
    morning: time
    quiet_start: time | None
    quiet_end: time | None
    paused_until: datetime | None
    nag_minutes: int | None
    nag_times: int
    chat_of: int | None

    @property
    def peace(self) -> Peace:
        return Peace(ZoneInfo(self.timezone), self.quiet_start, self.quiet_end, self.paused_until)


class DueReminder(NamedTuple):
    id: int
    user_id: int
    kind: str
    fire_at: datetime
    rules: list[RemindRule] | None
    planned_at: datetime
    snoozed_until: datetime | None
    trace_id: str
    sender: str
    own_time: bool
    responsible: bool
    nag_minutes: int | None
    nag_at: datetime | None
    ring_at: datetime | None
    rang_for: datetime | None
    nags_sent: int
    held_from: datetime | None
    fired_already: bool
    on_the_list: bool
    todo_id: int
    todo__title: str
    todo__priority: int
    todo__due_at: datetime | None
    todo__due_date: date | None
    todo__repeat: dict[str, Any] | None
    todo__nag_times: int | None
    todo__escalate_minutes: int | None
    todo__done_at: datetime | None
    todo__deleted_at: datetime | None

    @property
    def due(self) -> Due | None:
        return self.todo__due_at or self.todo__due_date

    def is_nag(self, now: datetime) -> bool:
        """A firing of its own rules that is due as well takes the nag's place."""
        return self.nag_at is not None and (self.ring_at is None or self.ring_at > now)

    def own_instant(self, now: datetime) -> datetime | None:
        """The time in its rules that this firing is for, however it was held or repeated."""
        if self.nag_at:
            return self.rang_for if self.is_nag(now) else self.ring_at
        return self.held_from or self.fire_at

    @property
    def still_holds(self) -> bool:
        """Whether its to-do, if it has one, is open and the person's to see."""
        closed = self.todo__done_at or self.todo__deleted_at
        return self.kind == "morning" or (self.on_the_list and not closed)


@contextmanager
def short_transaction() -> Iterator[None]:
    """PostgreSQL ends it if this process freezes, so that another can take over its rows."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute(
                    f"SET LOCAL idle_in_transaction_session_timeout = {FROZEN_MILLISECONDS};"
                    # It is not idle while a long answer waits to be read.
                    f"SET LOCAL tcp_user_timeout = {FROZEN_MILLISECONDS}"
                )
        yield


def staying_alive(items: Iterable[Item]) -> Iterator[Item]:
    """For a long loop in a short transaction: shows PostgreSQL that this process is not frozen."""
    last = monotonic()
    for item in items:
        yield item
        if monotonic() - last > SIGN_OF_LIFE_SECONDS:
            with connection.cursor() as cursor:
                cursor.execute("SELECT 1")
            last = monotonic()


def earliest_firing() -> datetime | None:
    pending = Reminder.objects.filter(PENDING).order_by("fire_at")
    return pending.values_list("fire_at", flat=True).first()


def claim_people(now: datetime) -> dict[int, Person]:
    """Those who have waited longest. Holding a person keeps their message in one piece."""
    waiting = User.with_chats.filter(reminders__fire_at__lte=now, reminders__set_aside__isnull=True)
    unclaimed = waiting.select_for_update(skip_locked=True, no_key=True, of=["self"])
    rows = unclaimed.order_by("reminders__fire_at").values_list(*Person._fields)
    return {row[0]: Person(*row) for row in rows[:REMINDERS_PER_BATCH]}


def claim_reminders(people: Mapping[int, Person], now: datetime) -> list[DueReminder]:
    """One that is being edited is left for the next batch; waiting for it could deadlock."""
    chats = [each.id for each in people.values() if each.chat_of]
    due = Reminder.objects.filter(PENDING, user__in=among(people), fire_at__lte=now).annotate(
        fired_already=Exists(
            Firing.objects.filter(reminder=OuterRef("id"), instant=OuterRef("fire_at"))
        ),
        on_the_list=Exists(
            Membership.objects.filter(user=OuterRef("user"), list=OuterRef("todo__list"))
        )
        # A group chat's stand-in is no member; its rows are silenced when a to-do leaves the list.
        | Q(user__in=chats),
    )
    unclaimed = due.select_for_update(skip_locked=True, no_key=True, of=["self"])
    rows = unclaimed.order_by("user").values_list(*DueReminder._fields)[:MOST_CLAIMED]
    claimed = list(map(DueReminder._make, rows))
    if len(claimed) < MOST_CLAIMED:
        return claimed
    return [each for each in claimed if each.user_id != claimed[-1].user_id] or claimed

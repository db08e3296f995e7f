"""Records how deliveries went, and pauses a destination that keeps failing."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import translation

from reminders import events
from reminders.core.backoff import KEEP_TRYING_FOR, next_attempt
from reminders.destinations.contract import SendError
from reminders.engine.claims import short_transaction
from reminders.engine.leases import SAME_ATTEMPT, STILL_PENDING
from reminders.engine.parcels import TRIED_ONCE, Parcel, Result
from reminders.models import (
    Delivery,
    Destination,
    FailedAttempt,
    Membership,
    Notification,
    Role,
    User,
)
from reminders.models.bulk import among, insert_rows, update_rows
from reminders.services import feed, peace
from reminders.services.destinations import HEALTHY

State = Destination.State

# A day of failures pauses a destination, unless they were so few that it may have been up between.
FAILURES_TO_PAUSE = 50
# Retries go on into quiet hours for this long, and then wait for their end.
RETRIES_IN_QUIET_HOURS = timedelta(minutes=15)


class Failure(NamedTuple):
    parcel: Parcel
    error: SendError
    reason: str
    retry: datetime | None


def record(results: Sequence[Result], now: datetime) -> None:
    sent = [parcel for parcel, error in results if not error]
    with short_transaction():
        failures = _failures(_current([(p, error) for p, error in results if error]), now)
        # Destinations first, as the services lock them.
        told = _judge_destinations(sent, failures, now)
        # One that was cancelled on its way still arrived, and says so.
        update_rows(Delivery, [_sent(parcel, now) for parcel in sent], SAME_ATTEMPT)
        update_rows(
            Delivery, [_failed(each, now) for each in failures], SAME_ATTEMPT, STILL_PENDING
        )
        insert_rows(
            FailedAttempt,
            [{"delivery_id": f.parcel.id, "created": now, "error": f.reason} for f in failures],
        )
        events.publish([*told, *(result.parcel.user_id for result in results)])


def _current(failed: Sequence[tuple[Parcel, SendError]]) -> list[tuple[Parcel, SendError]]:
    """A sender that thaws sees its requests time out, which is no fault of their destinations."""
    if not failed:
        return []
    rows = Delivery.objects.filter(id__in=among(parcel.id for parcel, _ in failed))
    attempts = dict(rows.values_list("id", "attempts"))
    return [each for each in failed if attempts.get(each[0].id) == each[0].attempt]


def _failures(failed: Sequence[tuple[Parcel, SendError]], now: datetime) -> list[Failure]:
    people = User.objects.in_bulk({parcel.user_id for parcel, _ in failed})
    failures = []
    for parcel, error in failed:
        first = parcel.first_failure or now
        final = error.gone or parcel.kind in TRIED_ONCE
        retry = None if final else next_attempt(parcel.attempt, first, now, error.wait)
        if retry and parcel.user_id in people:
            theirs = peace.of(people[parcel.user_id])
            if retry - first > RETRIES_IN_QUIET_HOURS or theirs.is_paused(retry):
                retry = theirs.release(retry, parcel.meant_for)
        with translation.override(parcel.language):
            failures.append(Failure(parcel, error, str(error), retry))
    return failures


def _sent(parcel: Parcel, now: datetime) -> dict[str, Any]:
    return {
        "id": parcel.id,
        "attempts": parcel.attempt,
        "state": "sent",
        "next_at": None,
        "sent_at": now,
        "error": "",
    }


def _failed(failure: Failure, now: datetime) -> dict[str, Any]:
    return {
        "id": failure.parcel.id,
        "attempts": failure.parcel.attempt,
        "state": "pending" if failure.retry else "failed",
        "next_at": failure.retry,
        "first_failure": failure.parcel.first_failure or now,
        "error": failure.reason,
    }


def _judge_destinations(
    sent: Sequence[Parcel], failures: Sequence[Failure], now: datetime
) -> list[int]:
    """Gives the owners of the group chats among them, whose pages show their state."""
    recovered = {each.destination_id for each in sent if each.failures}
    by_destination = defaultdict(list)
    for each in failures:
        by_destination[each.parcel.destination_id].append(each)
    if not (recovered or by_destination):
        return []
    changed = Destination.objects.filter(
        id__in=[*recovered, *by_destination],
        state__in=[State.ACTIVE, State.PAUSED, State.UNCONFIRMED],
    )
    rows = list(changed.select_for_update(no_key=True).order_by("id"))
    stopped = []
    for row in rows:
        if row.id in recovered:
            vars(row).update(HEALTHY)
            row.state = State.ACTIVE if row.state == State.PAUSED else row.state
        for failure in by_destination[row.id]:
            stopped += [row] if _count_against(row, failure, now) else []
    update_rows(
        Destination, [{n: getattr(row, n) for n in ("id", "state", *HEALTHY)} for row in rows]
    )
    for row in stopped:
        _tell_owners(row, now)
    return list(_owners([row.user_id for row in rows]).values_list("id", flat=True))


def _count_against(row: Destination, failure: Failure, now: datetime) -> bool:
    """Says whether this failure is the one that stops it."""
    row.error, row.failures = failure.reason, row.failures + 1
    row.failing_since = row.failing_since or now
    if row.state != State.ACTIVE or failure.error.on_our_side:
        return False
    gave_up = failure.retry is None and failure.parcel.kind not in TRIED_ONCE
    for_a_day = now - row.failing_since >= KEEP_TRYING_FOR
    if failure.error.gone:
        row.state = State.DISABLED
    elif for_a_day and (gave_up or row.failures >= FAILURES_TO_PAUSE):
        row.state = State.PAUSED
    return row.state != State.ACTIVE


def _tell_owners(stopped: Destination, now: datetime) -> None:
    for owner in _owners([stopped.user_id]):
        others = owner.destinations.filter(state=State.ACTIVE)
        at = peace.of(owner).release(now)
        feed.announce(owner, Notification.Kind.NOTICE, others, now, about=stopped.name, at=at)


def _owners(reader_ids: Sequence[int]) -> QuerySet[User]:
    """Each person, and for a group chat its list's owners."""
    of_chats = Membership.objects.filter(list__chats__in=reader_ids, role=Role.OWNER)
    return User.objects.filter(id__in=[*reader_ids, *of_chats.values_list("user", flat=True)])

"""Turns due reminders into firings, notifications and deliveries, a batch to a transaction."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

import structlog
from django.db import InterfaceError, OperationalError, transaction

from reminders import events
from reminders.core.moments import GRACE
from reminders.core.repeating import Workdays, course_of
from reminders.core.timing import Plan, next_morning
from reminders.engine import claims, mornings
from reminders.engine.claims import DueReminder, Person, staying_alive
from reminders.engine.gathering import Gathered, gather
from reminders.models import Delivery, Destination, Firing, Notification, Reminder, Todo, Workday
from reminders.models.bulk import clear_column, insert_rows, update_rows
from reminders.models.todos import is_blocked
from reminders.services import deliveries
from reminders.services.deliveries import Told
from reminders.wording import Subject, Wording

log = structlog.get_logger()


def fire_batch(now: datetime) -> int:
    """Fires one batch and says how many reminders it dealt with."""
    with claims.short_transaction():
        people = claims.claim_people(now)
        due = claims.claim_reminders(people, now)
        if due:
            _fire_or_set_aside(due, people, now)
    if due:
        traces = sorted({each.trace_id for each in due} - {""})
        log.info("fired", reminders=len(due), trace_ids=traces)
    return len(due)


def _fire_or_set_aside(
    due: Sequence[DueReminder], people: Mapping[int, Person], now: datetime
) -> None:
    """Halves a failing batch until the bad row is alone, so that it stops no other."""
    try:
        with transaction.atomic():
            _fire(due, people, now)
    except (OperationalError, InterfaceError):
        raise  # The database is at fault, not a row.
    except Exception as error:
        if len(due) > 1:
            for half in _halves(due):
                _fire_or_set_aside(half, people, now)
            return
        log.exception("reminder set aside", reminder=due[0].id)
        Reminder.objects.filter(id=due[0].id).update(set_aside=now, error=repr(error))


def _halves(due: Sequence[DueReminder]) -> tuple[Sequence[DueReminder], Sequence[DueReminder]]:
    """Between people while there are several, to keep each person's message whole."""
    user_ids = list({each.user_id for each in due})
    if len(user_ids) == 1:
        return due[: len(due) // 2], due[len(due) // 2 :]
    first = set(user_ids[: len(user_ids) // 2])
    return [e for e in due if e.user_id in first], [e for e in due if e.user_id not in first]


def _fire(due: Sequence[DueReminder], people: Mapping[int, Person], now: datetime) -> None:
    ringing = _ringing(due, people)
    workdays = Workday.needed_by(each.todo__repeat for each in due)
    plans = {each.id: _plan(each, people[each.user_id], workdays) for each in due}
    waking = {each.user_id: people[each.user_id] for each in due if each.kind == "morning"}
    agendas = mornings.agendas(waking, now) if waking else {}
    destinations = _destinations(ringing)
    subjects = {each.id: _subject(each, plans[each.id], now) for each in staying_alive(due)}
    notifications, firings, queue = [], [], []
    for user_id, reminders in ringing.items():
        person = people[user_id]
        wording = Wording("standard", person.language, ZoneInfo(person.timezone), now)
        for message in gather(reminders, subjects, agendas.get(user_id, ())):
            row = _notification(user_id, message, wording)
            notifications.append(row)
            firings += [
                {"reminder_id": each.id, "instant": each.fire_at, "notification_id": row["id"]}
                for each in message.reminders
            ]
            queue += [deliveries.queued(row["id"], each, now) for each in destinations[user_id]]
    advanced = [
        {"id": each.id, "fire_at": _next_firing(each, plans[each.id], now)}
        for each in staying_alive(due)
    ]
    insert_rows(Notification, notifications)
    insert_rows(Firing, firings)
    insert_rows(Delivery, queue)
    update_rows(Reminder, [row for row in advanced if row["fire_at"]])
    clear_column(Reminder, "fire_at", [row["id"] for row in advanced if not row["fire_at"]])
    events.publish(row["user_id"] for row in notifications)


def _ringing(
    due: Sequence[DueReminder], people: Mapping[int, Person]
) -> dict[int, list[DueReminder]]:
    """By person, the reminders that still have something to say."""
    moot = _no_longer_unblocked([each for each in due if each.kind == "unblocked"])
    ringing = defaultdict(list)
    for each in due:
        fresh = not each.fired_already and each.id not in moot
        if fresh and each.still_holds and people[each.user_id].is_active:
            ringing[each.user_id].append(each)
    return ringing


def _no_longer_unblocked(reminders: Sequence[DueReminder]) -> set[int]:
    if not reminders:
        return set()
    free = Todo.objects.filter(~is_blocked(), id__in={each.todo_id for each in reminders})
    free_ids = set(free.values_list("id", flat=True))
    listening = deliveries.still_to_tell([Told(each.user_id, [each.todo_id]) for each in reminders])
    return {
        each.id
        for each, todos in zip(reminders, listening, strict=True)
        if not todos or each.todo_id not in free_ids
    }


def _plan(reminder: DueReminder, person: Person, workdays: Workdays) -> Plan:
    due = reminder.due
    return Plan(
        due,
        reminder.rules,
        ZoneInfo(person.timezone),
        person.morning,
        reminder.planned_at,
        reminder.snoozed_until,
        course_of(due, reminder.todo__repeat, workdays),
    )


def _subject(reminder: DueReminder, plan: Plan, now: datetime) -> Subject:
    title, priority = reminder.todo__title, reminder.todo__priority
    return Subject(reminder.todo_id, title, priority, plan.occurrence_at(now), bool(plan.course))


def _destinations(user_ids: Collection[int]) -> dict[int, list[int]]:
    destinations = defaultdict(list)
    active = Destination.objects.filter(user__in=user_ids, state=Destination.State.ACTIVE)
    for user_id, destination_id in active.values_list("user", "id"):
        destinations[user_id].append(destination_id)
    return destinations


def _notification(user_id: int, message: Gathered, wording: Wording) -> dict[str, Any]:
    now = wording.now
    meant_for = min(each.fire_at for each in message.reminders)
    late = now - meant_for > GRACE
    return {
        "id": Notification.new_id(now),
        "user_id": user_id,
        "kind": message.kind,
        "text": wording.notification(
            message.kind, message.todos, late=late, unlisted=message.unlisted
        ),
        "todo_ids": [todo.id for todo in message.todos],
        "occurrences": deliveries.occurrences_of(message.todos),
        "unlisted": message.unlisted,
        "meant_for": meant_for,
        "created": now,
    }


def _next_firing(reminder: DueReminder, plan: Plan, now: datetime) -> datetime | None:
    """After now, not after this firing: all that downtime missed is told in one message."""
    if reminder.kind == "morning":
        return next_morning(now, plan.morning, plan.zone)
    if reminder.kind == "unblocked" or not reminder.still_holds:
        return None
    return plan.firing_after(now)

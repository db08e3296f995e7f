"""Turns due reminders into firings, notifications and deliveries, a batch to a transaction."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from operator import attrgetter
from typing import Any
from zoneinfo import ZoneInfo

import structlog
from django.db import InterfaceError, OperationalError, transaction

from reminders import events
from reminders.core.moments import GRACE
from reminders.core.repeating import Workdays, course_of
from reminders.core.timing import URGENT_ABOVE, Plan
from reminders.engine import advancing, claims, escalations, mornings, relevance
from reminders.engine.advancing import Next
from reminders.engine.claims import DueReminder, Person, staying_alive
from reminders.engine.gathering import Gathered, gather
from reminders.models import (
    Delivery,
    Destination,
    Firing,
    Hold,
    Notification,
    Reminder,
    Workday,
)
from reminders.models.bulk import among, insert_rows
from reminders.services import deliveries
from reminders.wording import Subject, Wording, overrides

FIRE_AT = attrgetter("fire_at")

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
    workdays = Workday.needed_by(each.todo__repeat for each in due)
    plans = {each.id: _plan(each, people[each.user_id], workdays) for each in due}
    steps, ringing, holds = {}, [], []
    for each in staying_alive(relevance.ringing(due, people)):
        person = people[each.user_id]
        if step := advancing.held(each, person, plans[each.id], now):
            steps[each.id] = step
            holds += [_hold(each, person, step, now)] if each.todo_id else []
        else:
            ringing.append(each)
    for each in staying_alive(due):
        if each.id not in steps:
            steps[each.id] = advancing.after(each, people[each.user_id], plans[each.id], now)

    _replace_older_nags(ringing, now)
    _notify(ringing, people, plans, now)
    advancing.store(steps, {each.id: each for each in due})
    insert_rows(Hold, holds)
    waited_on = (each for each in ringing if each.todo__escalate_minutes and each.responsible)
    escalations.start([each for each in waited_on if not each.is_nag(now)], now)


def _hold(reminder: DueReminder, person: Person, step: Next, now: datetime) -> dict[str, Any]:
    by_pause = person.peace.is_paused(now)
    return {"reminder_id": reminder.id, "created": now, "until": step.fire_at, "by_pause": by_pause}


def _replace_older_nags(ringing: Sequence[DueReminder], now: datetime) -> None:
    nagged = {(each.user_id, each.todo_id) for each in ringing if each.nag_at}
    deliveries.replace_by_nags(nagged, now)
    deliveries.cancel_stale({user_id for user_id, _ in nagged})


def _notify(
    ringing: Sequence[DueReminder],
    people: Mapping[int, Person],
    plans: Mapping[int, Plan],
    now: datetime,
) -> None:
    by_person, subjects = defaultdict(list), {}
    for each in staying_alive(ringing):
        by_person[each.user_id].append(each)
        subjects[each.id] = _subject(each, people[each.user_id], plans[each.id], now)
    waking = {each.user_id: people[each.user_id] for each in ringing if each.kind == "morning"}
    agendas = mornings.agendas(waking, now) if waking else {}
    destinations, own_words = _destinations(by_person), overrides.stored()

    notifications, firings, queue = [], [], []
    for user_id, reminders in by_person.items():
        person = people[user_id]
        wording = Wording("standard", person.language, ZoneInfo(person.timezone), now, own_words)
        for message in gather(reminders, subjects, agendas.get(user_id, ())):
            row = _notification(user_id, message, wording)
            notifications.append(row)
            firings += [
                {"reminder_id": each.id, "instant": each.fire_at, "notification_id": row["id"]}
                for each in message.reminders
            ]
            queue += [
                deliveries.queued(row["id"], destination_id, kind, now)
                for destination_id, kind, priority_only in destinations[user_id]
                if not priority_only or any(todo.priority > URGENT_ABOVE for todo in message.todos)
            ]
    insert_rows(Notification, notifications)
    insert_rows(Firing, firings)
    insert_rows(Delivery, queue)
    events.publish(by_person)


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


def _subject(reminder: DueReminder, person: Person, plan: Plan, now: datetime) -> Subject:
    title, priority = reminder.todo__title, reminder.todo__priority
    todo = Subject(reminder.todo_id, title, priority, plan.occurrence_at(now), bool(plan.course))
    if reminder.nag_at is None:
        return todo
    nag, nags = advancing.nag_count(reminder, person, now)
    return todo._replace(nag=nag, nags=nags)


def _destinations(user_ids: Collection[int]) -> dict[int, list[tuple[int, str, bool]]]:
    destinations = defaultdict(list)
    active = Destination.objects.filter(user__in=among(user_ids), state=Destination.State.ACTIVE)
    for row in active.values_list("user", "id", "kind", "priority_only"):
        destinations[row[0]].append(row[1:])
    return destinations


def _notification(user_id: int, message: Gathered, wording: Wording) -> dict[str, Any]:
    now = wording.now
    meant_for = min(map(FIRE_AT, message.reminders))
    late = now - meant_for > GRACE
    return {
        "id": Notification.new_id(now),
        "user_id": user_id,
        "kind": message.kind,
        "text": wording.notification(
            message.kind, message.todos, late=late, unlisted=message.unlisted, sender=message.sender
        ),
        "todo_ids": [todo.id for todo in message.todos],
        "occurrences": deliveries.occurrences_of(message.todos),
        "nags": deliveries.nags_of(message.todos),
        "news": deliveries.news_of(message.todos),
        "sender": message.sender,
        "unlisted": message.unlisted,
        "meant_for": meant_for,
        "created": now,
    }

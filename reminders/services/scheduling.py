"""Keeps reminder rows in step with to-dos, lists and people, inside the caller's transaction."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict
from datetime import datetime, time
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import QuerySet

from reminders.core.moments import GRACE
from reminders.core.timing import Plan, next_morning
from reminders.models import Membership, Reminder, Role, Todo, User
from reminders.models.bulk import insert_all, save_all
from reminders.models.todos import OPEN
from reminders.services import deliveries
from reminders.services.drafts import Choices

TODOS_AT_A_TIME = 2000

TodoAndUser = tuple[int, int]


class Timing(Enum):
    """What an edit does to a reminder's firing time."""

    KEEP = auto()
    SNOOZE = auto()
    REPLAN = auto()


class Member(NamedTuple):
    role: str
    following: bool
    timezone: str
    morning: time


def refresh(
    todos: Sequence[Todo],
    now: datetime,
    *,
    moved: Collection[int] = (),
    chosen: Mapping[TodoAndUser, Choices] | None = None,
) -> None:
    """Decides who hears about each to-do, and when.

    `moved` to-dos have a new due value, and `chosen` holds people's new choices. Any other
    reminder that was active keeps its time, so an edit never drops one that is waiting to fire.
    """
    chosen = chosen or {}
    members = _members({todo.list_id for todo in todos})
    rows = _locked_rows([todo.id for todo in todos])
    for todo_id, user_id in chosen:
        rows[todo_id].setdefault(user_id, _new_row(todo_id, user_id, now))
    silenced = set()
    for todo in todos:
        on_list = members[todo.list_id]
        audience = _audience(todo, on_list)
        for user_id in audience if todo.is_open else ():
            rows[todo.id].setdefault(user_id, _new_row(todo.id, user_id, now))
        for user_id, row in rows[todo.id].items():
            was_active = row.active
            change = _take_choices(row, chosen.get((todo.id, user_id)), moved=todo.id in moved)
            wanted = user_id in audience or _opted_in(row, now)
            row.active = todo.is_open and user_id in on_list and wanted and not row.muted
            if row.active:
                _plan(row, todo, on_list[user_id], now, change if was_active else Timing.REPLAN)
            elif was_active:
                row.fire_at = None
                silenced.add(user_id)
    _store([row for of_todo in rows.values() for row in of_todo.values()])
    deliveries.cancel_stale(silenced)


def refresh_list(list_id: int, now: datetime) -> None:
    """After its members, or what they follow, changed."""
    todos = iter(list(Todo.objects.filter(OPEN, list=list_id).defer("notes", "search_text")))
    while some := list(islice(todos, TODOS_AT_A_TIME)):
        refresh(some, now)


def tell_unblocked(todo_ids: Collection[int], finisher: User, now: datetime) -> None:
    listening = _deadline_rows().filter(todo__in=todo_ids, active=True).exclude(user=finisher)
    Reminder.objects.bulk_create(
        [
            Reminder(
                todo_id=todo_id,
                user_id=user_id,
                kind=Reminder.Kind.UNBLOCKED,
                planned_at=now,
                fire_at=now,
            )
            for todo_id, user_id in listening.values_list("todo", "user")
        ],
        update_conflicts=True,
        unique_fields=["todo", "user", "kind"],
        update_fields=["planned_at", "fire_at", "set_aside"],
    )


def start_mornings(user: User, now: datetime) -> None:
    first = next_morning(now, user.morning, user.zone)
    Reminder.objects.create(user=user, kind=Reminder.Kind.MORNING, planned_at=now, fire_at=first)


def follow_new_clock(user: User, now: datetime) -> None:
    """Moves what depends on the person's zone or morning, except what is already waiting."""
    coming = Reminder.objects.filter(user=user, fire_at__gt=now)
    morning = next_morning(now - GRACE, user.morning, user.zone)
    coming.filter(kind=Reminder.Kind.MORNING).update(fire_at=morning)
    by_date = coming.filter(todo__due_date__isnull=False, todo__due_at__isnull=True)
    rows = list(_locked(by_date.filter(kind=Reminder.Kind.DEADLINE).select_related("todo")))
    clock = Member("", False, user.timezone, user.morning)
    for row in rows:
        assert row.todo
        _plan(row, row.todo, clock, now, Timing.REPLAN)
    _store(rows)


def _members(list_ids: Collection[int]) -> dict[int, dict[int, Member]]:
    members: dict[int, dict[int, Member]] = defaultdict(dict)
    rows = Membership.objects.filter(list__in=list_ids).values_list(
        "list", "user", "role", "following", "user__timezone", "user__morning"
    )
    for row in rows:
        members[row[0]][row[1]] = Member(*row[2:])
    return members


def _deadline_rows() -> QuerySet[Reminder]:
    return Reminder.objects.filter(kind=Reminder.Kind.DEADLINE)


def _locked(rows: QuerySet[Reminder]) -> QuerySet[Reminder]:
    return rows.order_by("id").select_for_update(no_key=True, of=["self"])


def _locked_rows(todo_ids: Collection[int]) -> dict[int, dict[int, Reminder]]:
    rows: dict[int, dict[int, Reminder]] = defaultdict(dict)
    for row in _locked(_deadline_rows().filter(todo__in=todo_ids)):
        assert row.todo_id
        rows[row.todo_id][row.user_id] = row
    return rows


def _new_row(todo_id: int, user_id: int, now: datetime) -> Reminder:
    return Reminder(todo_id=todo_id, user_id=user_id, kind=Reminder.Kind.DEADLINE, planned_at=now)


def _audience(todo: Todo, members: Mapping[int, Member]) -> set[int]:
    """The list's followers, and the assignee, else the creator, else the list's owners."""
    followers = {user_id for user_id, member in members.items() if member.following}
    for user_id in (todo.assignee_id, todo.creator_id):
        if user_id and user_id in members:
            return followers | {user_id}
    return followers | {user_id for user_id, member in members.items() if member.role == Role.OWNER}


def _take_choices(row: Reminder, choices: Choices | None, *, moved: bool) -> Timing:
    """Copies in the person's new choices, and says what that does to the firing time."""
    rules, snoozed_until = row.rules, row.snoozed_until
    if moved:
        row.snoozed_until = None
    for name, value in asdict(choices).items() if choices else ():
        setattr(row, name, value)
    if moved or row.rules != rules:
        return Timing.REPLAN
    return Timing.KEEP if row.snoozed_until == snoozed_until else Timing.SNOOZE


def _opted_in(row: Reminder, now: datetime) -> bool:
    snoozing = row.snoozed_until is not None and row.snoozed_until >= now - GRACE
    return row.following or bool(row.rules) or snoozing


def _plan(row: Reminder, todo: Todo, member: Member, now: datetime, change: Timing) -> None:
    row.set_aside, row.error = None, ""
    if change == Timing.KEEP:
        return
    if change == Timing.REPLAN:
        row.planned_at = now
    zone = ZoneInfo(member.timezone)
    plan = Plan(todo.due, row.rules, zone, member.morning, row.planned_at, row.snoozed_until)
    row.fire_at = plan.first_firing(now)
    just_past = row.fire_at if row.id and row.fire_at and row.fire_at <= now else None
    if just_past and row.firings.filter(instant=just_past).exists():
        row.fire_at = plan.firing_after(now)


def _store(rows: Sequence[Reminder]) -> None:
    save_all(Reminder, (row for row in rows if row.id))
    insert_all(Reminder, (row for row in rows if not row.id))

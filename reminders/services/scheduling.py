"""Keeps reminder rows in step with to-dos, lists and people, inside the caller's transaction."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import QuerySet

from reminders.models import Membership, Reminder, Role, Todo, User, Workday
from reminders.models.bulk import among, blank, insert_all, save_all
from reminders.models.prepared import Prepared, columns_of, given_ids
from reminders.services import deliveries, planning
from reminders.services.drafts import Choices
from reminders.services.planning import Member, Timing, plan_of

TodoAndUser = tuple[int, int]


def refresh(
    todos: Sequence[Todo],
    now: datetime,
    *,
    by: int | None = None,
    moved: Collection[int] = (),
    ticked: Collection[int] = (),
    left_zones: Mapping[int, ZoneInfo] | None = None,
    chosen: Mapping[TodoAndUser, Choices] | None = None,
    still_snoozed: Collection[TodoAndUser] = (),
) -> dict[TodoAndUser, datetime]:
    """Decides who hears about each to-do, and when, after an edit `by` one person.

    `moved` to-dos have a new due value, `ticked` ones went on along a fixed series, and those in
    `left_zones` followed their owner out of that zone. `chosen` holds people's new choices. Any
    other reminder that was active keeps its time, so an edit never drops one waiting to fire.

    A move ends every snooze but those in `still_snoozed`. Gives the ones that were cut short.
    """
    chosen, left_zones = chosen or {}, left_zones or {}
    workdays = Workday.needed_by(todo.repeat for todo in todos)
    members = _members({todo.list_id for todo in todos})
    rows, escalations = _locked_rows([todo.id for todo in todos])
    for todo_id, user_id in chosen:
        if user_id not in rows[todo_id]:
            rows[todo_id][user_id] = _new_row(todo_id, user_id)
    effects = _Effects()
    for todo in todos:
        on_list = members[todo.list_id]
        responsible = _responsible(todo, on_list)
        audience = responsible | {user_id for user_id, each in on_list.items() if each.following}
        for user_id in audience - rows[todo.id].keys() if todo.is_open else ():
            rows[todo.id][user_id] = _new_row(todo.id, user_id)
        for user_id, row in rows[todo.id].items():
            before, key = dict(vars(row)), (todo.id, user_id)
            timing = planning.take_choices(
                row, chosen.get(key), moved=todo.id in moved, keeps_snooze=key in still_snoozed
            )
            if timing == Timing.KEEP and todo.id in ticked:
                timing = Timing.TICK
            planning.note_who_set_it(row, todo, timing, by, now)
            silent = row.muted or todo.paused or not todo.is_open
            planning.set_responsible(row, now, responsible=user_id in responsible)
            if user_id in on_list and planning.is_wanted(row, on_list[user_id]) and not silent:
                planning.activate(row, todo, on_list[user_id], workdays, now, timing)
                planning.keep_wall_time(row, todo, left_zones.get(todo.id))
            else:
                planning.silence(row, timing)
            # A series' messages each name their occurrence, and stand or fall with it.
            effects.note(row, before, timing, by_occurrence=bool(todo.repeat) and todo.id in moved)
        if escalation := effects.settle_escalations(todo, escalations[todo.id]):
            for row in (each for each in rows[todo.id].values() if each.responsible):
                planning.wait_for_answer(escalation, row, todo, on_list[row.user_id], workdays, now)
    effects.store(now)
    return {key: until for key, until in effects.ended_snoozes.items() if until > now}


class _Effects:
    """What a refresh changed, and whose messages that overtakes."""

    def __init__(self) -> None:
        self._changed: list[Reminder] = []
        self._silenced: set[int] = set()
        self._overtaken: set[tuple[int, int]] = set()
        self._acted_on: set[int] = set()
        self._heard_again: set[int] = set()
        self.ended_snoozes: dict[TodoAndUser, datetime] = {}

    def note(
        self, row: Reminder, before: dict[str, Any], timing: Timing, *, by_occurrence: bool
    ) -> None:
        assert row.todo_id
        if vars(row) != before or not row.id:
            self._changed.append(row)
        if before["snoozed_until"] and not row.snoozed_until:
            self.ended_snoozes[row.todo_id, row.user_id] = before["snoozed_until"]
        interrupted = before["active"] and (timing != Timing.KEEP or not row.active)
        if timing == Timing.SNOOZE or (
            before["responsible"] and (interrupted or not row.responsible)
        ):
            self._acted_on.add(row.todo_id)
        if row.responsible and (timing in (Timing.SNOOZE, Timing.REPLAN) or not before["active"]):
            self._heard_again.add(row.todo_id)
        if interrupted:
            self._silenced.add(row.user_id)
            if timing in (Timing.SNOOZE, Timing.REPLAN) and not by_occurrence:
                self._overtaken.add((row.user_id, row.todo_id))

    def settle_escalations(self, todo: Todo, rows: dict[int, Reminder]) -> Reminder | None:
        """Ends the waits that are over. Gives the row whose wait may have to start from now."""
        if todo.escalate_to_id and todo.escalate_to_id not in rows:
            kind = Reminder.Kind.ESCALATION
            rows[todo.escalate_to_id] = _new_row(todo.id, todo.escalate_to_id, kind)
        may_start = None
        for user_id, row in rows.items():
            was_chosen, row.following = row.following, user_id == todo.escalate_to_id
            ends = row.planned_at and (todo.id in self._acted_on or not row.following)
            if ends:
                row.clear()
                row.planned_at = None
                self._silenced.add(user_id)
            is_news = not was_chosen or todo.id in self._heard_again
            if row.following and is_news and not row.planned_at:
                may_start = row
            if ends or was_chosen != row.following or row is may_start:
                self._changed.append(row)
        return may_start

    def store(self, now: datetime) -> None:
        _store(self._changed)
        deliveries.withdraw(self._overtaken, now)
        deliveries.cancel_stale(self._silenced)


def tell_unblocked(todo_ids: Collection[int], finisher: User, now: datetime) -> None:
    """The finisher knows already, so their row does not fire. A snooze holds the others'."""
    listening = _deadline_rows().filter(todo__in=todo_ids, active=True)
    ring_once(
        Reminder.Kind.UNBLOCKED,
        {
            (todo_id, user_id): None if user_id == finisher.id else max(now, snoozed_until or now)
            for todo_id, user_id, snoozed_until in listening.values_list(
                "todo", "user", "snoozed_until"
            )
        },
        now,
    )


def tell_assigned(todos: Sequence[Todo], assigner: User, now: datetime) -> None:
    """Whoever takes a to-do themselves knows already."""
    told = [
        (todo.id, todo.assignee_id)
        for todo in todos
        if todo.is_open and todo.assignee_id and todo.assignee_id != assigner.id
    ]
    ring_once(Reminder.Kind.ASSIGNED, dict.fromkeys(told, now), now, assigner.username)


def ring_once(
    kind: str, times: Mapping[TodoAndUser, datetime | None], now: datetime, sender: str = ""
) -> None:
    """Through the engine, so that it is held, gathered and retried as any reminder is."""
    if not times:
        return
    earlier = Reminder.objects.filter(todo__in=among({key[0] for key in times}), kind=kind)
    stored = {(row.todo_id, row.user_id): row for row in locked(earlier)}
    rows = [stored.get(key) or _new_row(*key, kind) for key in times]
    for row, when in zip(rows, times.values(), strict=True):
        row.sender, row.planned_at, row.fire_at = sender, now, when
        row.held_from = row.set_aside = None
    _store(rows)


def follow_new_workdays(todos: Sequence[Todo], now: datetime) -> None:
    """Works out coming firings again, keeping snoozes and what is already waiting."""
    by_id, workdays = {todo.id: todo for todo in todos}, Workday.overrides()
    coming = _deadline_rows().filter(todo__in=by_id, fire_at__gt=now)
    rows = list(locked(coming.select_related("user")))
    for row in rows:
        assert row.todo_id
        plan = plan_of(row, by_id[row.todo_id], row.user.zone, row.user.morning, workdays)
        row.ring_next_at(plan.firing_after(now))
    _store(rows)


def locked(rows: QuerySet[Reminder]) -> QuerySet[Reminder]:
    """Escalations last, so that firing, which holds a deadline row, finds its escalation free."""
    return rows.order_by("kind", "id").select_for_update(no_key=True, of=["self"])


def _members(list_ids: Collection[int]) -> dict[int, dict[int, Member]]:
    members: dict[int, dict[int, Member]] = defaultdict(dict)
    for list_id, user_id, *member in _memberships(lists=list_ids):
        members[list_id][user_id] = Member(*member)
    for list_id, user_id, zone, morning in _chats(lists=list_ids):
        members[list_id][user_id] = Member(Role.VIEWER, True, zone, morning)
    return members


@Prepared
def _memberships() -> QuerySet[Any, Any]:
    return Membership.objects.filter(list__in=given_ids("lists")).values_list(
        "list",
        "user",
        "role",
        "following",
        "user__timezone",
        "user__morning",
        "user__nag_minutes",
        "user__username",
    )


@Prepared
def _chats() -> QuerySet[Any, Any]:
    chats = User.with_chats.filter(chat_of__in=given_ids("lists"))
    return chats.values_list("chat_of", "id", "timezone", "morning")


def _deadline_rows() -> QuerySet[Reminder]:
    return Reminder.objects.filter(kind=Reminder.Kind.DEADLINE)


def _locked_rows(
    todo_ids: Collection[int],
) -> tuple[dict[int, dict[int, Reminder]], dict[int, dict[int, Reminder]]]:
    """By to-do and person: people's own rows, and escalations."""
    rows: dict[int, dict[int, Reminder]] = defaultdict(dict)
    escalations: dict[int, dict[int, Reminder]] = defaultdict(dict)
    columns = columns_of(Reminder)
    for values in _lock_rows(todos=todo_ids):
        row = Reminder.from_db("default", columns, values)
        assert row.todo_id
        of_its_kind = rows if row.kind == Reminder.Kind.DEADLINE else escalations
        of_its_kind[row.todo_id][row.user_id] = row
    return rows, escalations


@Prepared
def _lock_rows() -> QuerySet[Any, Any]:
    kinds = [Reminder.Kind.DEADLINE.value, Reminder.Kind.ESCALATION.value]
    rows = Reminder.objects.filter(todo__in=given_ids("todos"), kind__in=kinds)
    return locked(rows).values_list(*columns_of(Reminder))


def _new_row(todo_id: int, user_id: int, kind: str = Reminder.Kind.DEADLINE) -> Reminder:
    return blank(Reminder, todo_id=todo_id, user_id=user_id, kind=kind)


def _responsible(todo: Todo, members: Mapping[int, Member]) -> set[int]:
    """The assignee, else the creator, else the list's owners."""
    for user_id in (todo.assignee_id, todo.creator_id):
        if user_id and user_id in members:
            return {user_id}
    return {user_id for user_id, member in members.items() if member.role == Role.OWNER}


def _store(rows: Sequence[Reminder]) -> None:
    save_all(Reminder, (row for row in rows if row.id))
    insert_all(Reminder, (row for row in rows if not row.id))

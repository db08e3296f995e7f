"""Whatever several people do to their lists, to-dos and reminders stay in order."""

from collections import defaultdict
from datetime import timedelta
from graphlib import TopologicalSorter

import pytest
from django.utils import timezone

from reminders.core import limits
from reminders.models import Dependency, Membership, Notification, Occurrence, Reminder, Tag, Todo
from tests.engine.crowd import Crowd
from tests.support.common import PASSWORD

STEPS = 150
UNDOABLE = ("add", "update", "complete", "reschedule", "snooze", "set", "delete")


@pytest.mark.parametrize("seed", range(2))
def test_all_stays_in_order(owner, teammate, outsider, clock, seed):
    crowd = Crowd(seed, [owner, teammate, outsider])
    for _ in range(STEPS):
        person, request = crowd.request()
        print(timezone.now(), person.name, request)
        can_be_undone = request[1].startswith(tuple(f"tools/{name}-" for name in UNDOABLE))
        if can_be_undone and crowd.pick([True, False]):
            make_and_undo(person, request)
        else:
            make(person, request)
        check_all()
        clock.skip(seconds=crowd.pick([1, 1, 1, 60, 4000, 36_000]))
        ring(clock)
    crowd.pick(crowd.people).post("me/delete/", password=PASSWORD)
    check_all()


def make(person, request):
    """A refusal changes nothing, and a tool says truly whether it changed something."""
    before = stored()
    response = person.request(*request)
    answer = response.json() if response.content else {}
    if answer.get("status") == "NEEDS_CONFIRMATION":
        assert stored() == before
        answer = person.approve(answer)
    assert response.status_code < 500
    assert answer.get("status") != "FAILED"
    changed = stored() != before
    if response.status_code >= 400 or answer.get("status", "SUCCESS") != "SUCCESS":
        assert not changed
    elif "status" in answer and request[1] != "tools/undo/":
        assert answer["metadata"]["changed"] == changed
    return changed


def make_and_undo(person, request):
    theirs = Reminder.objects.filter(user=person.user, responsible=True, fire_at__isnull=False)
    before, waiting = seen_by(person), set(theirs.values_list("todo"))
    if make(person, request):
        assert make(person, ("POST", "tools/undo/", {}))
        assert seen_by(person) == before
        assert set(theirs.values_list("todo")) >= waiting


def ring(clock):
    heard = set(Notification.objects.values_list("id", flat=True))
    clock.tick()
    for message in Notification.objects.exclude(id__in=heard):
        named = Todo.objects.filter(id__in=message.todo_ids, list__members__user=message.user_id)
        assert [todo.is_open for todo in named] == [True] * len(message.todo_ids)
    assert not Reminder.objects.filter(fire_at__lte=timezone.now()).exists()


def stored():
    tables = (Todo, Reminder, Membership, Occurrence)
    return [list(table.objects.order_by("id").values()) for table in tables]


def seen_by(person):
    """An undo plans reminders afresh, and raises versions."""
    todos = person.get("todos/?state=all&limit=200")["results"]
    record = Occurrence.objects.filter(todo__deleted_at=None).order_by("id")
    ignored = dict.fromkeys(["version", "remind", "next_reminder"])
    return [todo | ignored for todo in todos], list(record.values())


def check_all():
    todos, roles, rows = Todo.objects.in_bulk(), defaultdict(dict), defaultdict(dict)
    for member in Membership.objects.all():
        roles[member.list_id][member.user_id] = member.role
    for row in Reminder.objects.filter(kind="deadline"):
        rows[row.todo_id][row.user_id] = row
    for todo in todos.values():
        check_ancestors(todo, todos)
        check_people(todo, roles[todo.list_id], rows[todo.id])
        for row in rows[todo.id].values():
            check_time(todo, row)
    for tag in Tag.objects.select_related("todo"):
        assert tag.open_on == (tag.todo.list_id if tag.todo.is_open else None)
    waits = TopologicalSorter()
    for each in Dependency.objects.all():
        waits.add(each.todo_id, each.blocker_id)
    waits.prepare()  # Raises on a loop.


def check_ancestors(todo, todos):
    depth, above = 1, todo
    while above := todos.get(above.parent_id):
        depth += 1
        assert above.list_id == todo.list_id
        assert depth <= limits.NESTING
        assert todo.deleted_at or not above.deleted_at
        assert not (todo.is_open and above.done_at)


def check_people(todo, roles, rows):
    assert {todo.assignee_id, todo.escalate_to_id} <= {None, *roles}
    hearing = {user_id for user_id, row in rows.items() if row.active}
    if todo.is_open and not todo.paused:
        named = [each for each in (todo.assignee_id, todo.creator_id) if each in roles]
        answering = named[:1] or [each for each, role in roles.items() if role == "owner"]
        assert {each for each in answering if not rows[each].muted} <= hearing <= roles.keys()
    else:
        assert not hearing


def check_time(todo, row):
    now = timezone.now()
    assert not row.set_aside, row.error
    if not row.active:
        assert row.fire_at is None
    elif row.snoozed_until and row.snoozed_until > now:
        assert row.fire_at == row.snoozed_until
    elif row.rules is None and todo.due:
        # A series that follows its owner westwards may have rung for today already.
        is_ahead = todo.due_order > (now + timedelta(days=2)).timestamp()
        if is_ahead or (todo.due_at and todo.due_at > now and not todo.repeat):
            assert row.fire_at.timestamp() <= todo.due_order + timedelta(days=1).total_seconds()
            assert todo.due_at is None or row.fire_at <= todo.due_at

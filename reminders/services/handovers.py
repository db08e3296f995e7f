"""After a change of members: frees a leaver's to-dos, and moves reminders to whoever is next.

The most pressing to-dos go in the change's own transaction. The rest of a big list follows in
turns, under a `Handover` row, so that one that was cut short is finished later.
"""

from collections.abc import Sequence
from copy import copy
from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, Subquery

from reminders.models import Membership, Reminder, Role, Todo, User
from reminders.models.lists import Handover
from reminders.models.todos import OPEN
from reminders.services import scheduling
from reminders.services.access import Access
from reminders.services.editing import Edit
from reminders.services.turns import ROWS_PER_TURN, in_turns

# A member with no more to-dos than this is quicker to go through than a big list.
FEW = 500


def begin(actor: User, list_id: int, member_id: int, now: datetime) -> Handover | None:
    """Inside the transaction that changed the member. What it gives is for `finish`."""
    ids = _touched(list_id, member_id)
    _take_turn(actor, list_id, member_id, ids[:ROWS_PER_TURN], now)
    if len(ids) <= ROWS_PER_TURN:
        return None
    return Handover.objects.create(list_id=list_id, user_id=member_id)


def finish(actor: User, handover: Handover | None, now: datetime) -> None:
    if handover is None:
        return
    ids = _touched(handover.list_id, handover.user_id)
    for turn in in_turns(ids):
        _take_turn(actor, handover.list_id, handover.user_id, turn, now)
    Handover.objects.filter(id=handover.id).delete()


def finish_pending(now: datetime) -> None:
    for handover in Handover.objects.all():
        owners = Membership.objects.filter(list=handover.list_id, role=Role.OWNER)
        if owner := owners.order_by("id").first():
            finish(owner.user, handover, now)


def _touched(list_id: int, member_id: int) -> list[int]:
    """Those that would remind the member soonest come first."""
    roles = dict(Membership.objects.filter(list=list_id).values_list("user", "role"))
    theirs = Reminder.objects.filter(todo=OuterRef("id"), user=member_id)
    touched = OPEN & (Q(creator=member_id) | Q(Exists(theirs)))
    todos = Todo.objects.filter(list=list_id)
    if roles.get(member_id) == Role.OWNER:
        # Owners stand in for a creator who has left.
        touched |= OPEN & Q(assignee=None) & ~Q(creator__in=roles)
    elif len(anywhere := _involving(member_id)) <= FEW:
        todos = todos.filter(id__in=anywhere)
    if member_id not in roles:
        touched |= Q(assignee=member_id) | Q(escalate_to=member_id)
    rings = Subquery(theirs.filter(kind=Reminder.Kind.DEADLINE).values("fire_at")[:1])
    soonest_first = todos.filter(touched).order_by(rings.asc(nulls_last=True))
    return list(soonest_first.values_list("id", flat=True))


def _involving(user_id: int) -> list[int]:
    """To-dos on any list, some of them twice. It stops once there are more than `FEW`."""
    named = Todo.objects.filter(Q(creator=user_id) | Q(assignee=user_id) | Q(escalate_to=user_id))
    heard = Reminder.objects.filter(user=user_id, todo__isnull=False).values_list("todo")
    return list(named.values_list("id", flat=True).union(heard, all=True)[: FEW + 1])


@transaction.atomic
def _take_turn(
    actor: User, list_id: int, member_id: int, ids: Sequence[int], now: datetime
) -> None:
    if not ids:
        return
    acting = copy(actor)  # Who may have just left the list.
    acting.overseen |= {list_id}
    edit, these = Edit(Access.locked(acting), now), Todo.objects.filter(id__in=ids, list=list_id)
    if not Membership.objects.filter(list=list_id, user=member_id).exists():
        for draft in edit.include(these.filter(Q(assignee=member_id) | Q(escalate_to=member_id))):
            draft.todo.release(member_id)
        edit.save()
    scheduling.refresh(list(these.filter(OPEN)), now)

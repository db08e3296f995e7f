"""Deleting an account.

One short transaction closes it and hands on its shared lists. Its rows then go in turns, and
each step may be run again, so an erasure that was cut short is finished later.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import models, transaction
from django.db.models import Q, QuerySet

from reminders import events
from reminders.models import (
    ChangeSet,
    Membership,
    Notification,
    Reminder,
    Role,
    SignInAttempt,
    Todo,
    TodoList,
    User,
)
from reminders.models.imports import Imported
from reminders.services import deliveries, handovers, lists, oversight, scheduling, sign_in
from reminders.services.access import RANK, Access, lock_across_lists, require_admin
from reminders.services.editing import Edit
from reminders.services.turns import in_turns


@dataclass
class Outlook:
    """What deleting an account would do to its lists, by their names."""

    erased: list[str]
    # With who becomes the owner, where it would have none.
    kept: list[tuple[str, str | None]]


def outlook(user: User) -> Outlook:
    names, heirs = Access(user).names, _heirs(user)
    return Outlook(
        erased=[name for list_id, name in names.items() if list_id not in heirs],
        kept=[
            (names[list_id], None if heir.role == Role.OWNER else heir.user.username)
            for list_id, heir in heirs.items()
        ],
    )


def delete_own(user: User, fields: sign_in.OwnPassword, address: str, now: datetime) -> None:
    sign_in.confirm(user, fields.password, address, now, "password")
    _close(user)
    _erase(user, now)


def delete_as_admin(admin: User, person: User, now: datetime) -> None:
    require_admin(admin)
    if not person.leaving:
        _close(person)
    _erase(person, now)


def finish_pending(now: datetime) -> None:
    """Departures that were cut short, from a list or from the installation."""
    handovers.finish_pending(now)
    for user in User.objects.filter(leaving=True):
        _erase(user, now)


def _heirs(user: User) -> dict[int, Membership]:
    """For each shared list, its active member with the highest role who has been on it longest."""
    others = Membership.objects.filter(list__in=user.memberships.values("list")).exclude(user=user)
    worst_first = sorted(
        others.select_related("user"),
        key=lambda member: (member.user.is_active, RANK[member.role], -member.id),
    )
    return {member.list_id: member for member in worst_first}


@transaction.atomic
def _close(user: User) -> None:
    """Afterwards they are a member only of lists that nobody else is on."""
    Access.locked(user)
    lock_across_lists()
    oversight.keep_an_admin(user.id, "user")
    user.set_unusable_password()
    user.is_active, user.leaving = False, True
    user.save(update_fields=["password", "is_active", "leaving"])
    heirs = _heirs(user)
    Membership.objects.filter(id__in=[heir.id for heir in heirs.values()]).update(role=Role.OWNER)
    user.memberships.filter(list__in=heirs).delete()
    deliveries.cancel(deliveries.pending().filter(notification__user=user))
    for list_id in heirs:
        lists.announce(list_id)
    events.publish([user.id])


def _erase(user: User, now: datetime) -> None:
    private = list(user.memberships.values_list("list", flat=True))
    _hand_over_todos(user, private, now)
    todos = Todo.objects.filter(list__in=private)
    # Or one to-do's turn would take all of its subtasks along.
    _detach(todos.filter(parent__isnull=False), "parent")
    _delete(todos)
    for chat in User.with_chats.filter(chat_of__in=private):
        _delete_rows_of(chat)
    _delete(TodoList.objects.filter(id__in=private))
    _delete(Imported.objects.filter(batch__user=user))
    _delete(ChangeSet.objects.filter(user=user, changes=None))
    # What others were told, or were to be told, in their name. A notice's is a destination's.
    _delete(Reminder.objects.filter(sender=user.username))
    _delete(
        Notification.objects.filter(sender=user.username).exclude(kind=Notification.Kind.NOTICE)
    )
    _delete(SignInAttempt.objects.filter(username=user.folded_name))
    _delete(Session.objects.filter(pk__in=list(_session_keys(user))))
    _delete_rows_of(user)
    User.objects.filter(id=user.id).delete()


def _delete_rows_of(user: User) -> None:
    """In every table that points at people, so that a new one cannot be forgotten."""
    # First, or each destination would take all of its deliveries along in one turn.
    _delete(Notification.objects.filter(user=user))
    for relation in User._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel):
            theirs = relation.field.model._base_manager.filter(**{relation.field.name: user})
            if relation.on_delete is models.SET_NULL:
                _detach(theirs, relation.field.name)
            else:
                _delete(theirs)


def _hand_over_todos(user: User, private: list[int], now: datetime) -> None:
    """On shared lists they become unassigned, and their reminders pass to whoever is next."""
    # One that they muted may be theirs all the same, as the list's owner.
    heard_of = Reminder.objects.filter(Q(active=True) | Q(responsible=True), user=user)
    theirs = (
        Q(assignee=user) | Q(escalate_to=user) | Q(creator=user) | Q(id__in=heard_of.values("todo"))
    )
    shared = Todo.objects.filter(theirs).exclude(list__in=private)
    for ids in in_turns(list(shared.values_list("id", flat=True))):
        these = Todo.objects.filter(id__in=ids)
        with transaction.atomic():
            user.overseen = frozenset(these.values_list("list", flat=True))
            edit = Edit(Access.locked(user), now)
            drafts = edit.include(these)
            for draft in drafts:
                draft.todo.release(user.id)
            edit.save()
            scheduling.refresh([draft.todo for draft in drafts], now)
            these.filter(creator=user).update(creator=None)
            Reminder.objects.filter(user=user, todo__in=ids).delete()


def _session_keys(user: User) -> Iterator[str]:
    for session in Session.objects.iterator():
        if session.get_decoded().get(SESSION_KEY) == str(user.id):
            yield session.pk


def _delete(rows: QuerySet[Any]) -> None:
    for turn in _turns(rows):
        turn.delete()


def _detach(rows: QuerySet[Any], field: str) -> None:
    for turn in _turns(rows):
        turn.update(**{field: None})


def _turns(rows: QuerySet[Any]) -> Iterator[QuerySet[Any]]:
    for keys in in_turns(list(rows.values_list("pk", flat=True))):
        yield rows.model._base_manager.filter(pk__in=keys)

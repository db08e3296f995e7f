"""Leaving a list that is too big for one transaction."""

import pytest
from django.db import connection, transaction
from django.utils import timezone

from reminders.engine.tasks import tidy_up
from reminders.models.lists import Handover
from reminders.services import handovers, members, turns

DAYS = range(17, 10, -1)


@pytest.fixture
def busy(transactional_db, owner, teammate, shared, monkeypatch):
    """Seven to-dos that the teammate made and took, where a turn holds three."""
    for module in (turns, handovers):
        monkeypatch.setattr(module, "ROWS_PER_TURN", 3)
    for day in DAYS:
        teammate.add(str(day), list=shared, assignee="ben", due=f"2027-01-{day}T12:00")
    return shared


def passed_to(owner):
    todos = owner.get("todos/")["results"]
    return {int(each["title"]) for each in todos if each["next_reminder"] and not each["assignee"]}


def test_leaving_takes_turns_and_every_reminder_passes_on(owner, teammate, busy):
    happened = []

    def note_change_sets(execute, sql, *rest):
        if 'INTO "reminders_changeset"' in sql:
            happened.append("stored")
            transaction.on_commit(lambda: happened.append("committed"))
        return execute(sql, *rest)

    with connection.execute_wrapper(note_change_sets):
        teammate.delete(f"lists/{busy}/members/ben/")
    assert happened == ["stored", "committed"] * 3
    assert (passed_to(owner), teammate.titles()) == (set(DAYS), [])
    assert not Handover.objects.exists()


def test_if_cut_short_the_soonest_have_passed_on_and_the_scheduler_does_the_rest(
    owner, busy, monkeypatch
):
    with monkeypatch.context() as stopped:
        stopped.setattr(handovers, "finish", lambda *_: None)
        members.remove(owner.user, int(busy), "ben", timezone.now())
    assert passed_to(owner) == {11, 12, 13}
    tidy_up()
    assert passed_to(owner) == set(DAYS)
    assert not Handover.objects.exists()

"""Downtime, repeats of a task, and rows that go wrong."""

import pytest
from django.db import Error, connection
from django.utils import timezone

from reminders.engine import claims
from reminders.engine.tasks import fire_due_reminders, tidy_up
from reminders.models import Reminder, Todo, User
from tests.support.fixtures import Person
from tests.support.servers import eventually
from tests.support.threads import at_once


def test_what_downtime_missed_is_one_message_marked_late(owner, clock):
    owner.add(due="2027-01-06T16:05", remind=[{"before_minutes": 2}, {"before_minutes": 0}])
    clock.tick("2027-01-06T16:30")
    clock.tick("2027-01-06T16:31")
    [message] = owner.feed()
    assert message["late"]
    assert message["text"] == "[Urgent] Buy milk, was due today 16:05 (sent late)"


def test_three_missed_mornings_are_one_message(owner, clock):
    owner.add(priority=9)
    clock.tick("2027-01-09T16:30")
    clock.tick("2027-01-09T16:31")
    assert [(each["kind"], each["late"]) for each in owner.feed()] == [("morning", True)]


@pytest.mark.parametrize(("now", "late"), [("16:06:00", False), ("16:06:01", True)])
def test_late_means_over_a_minute(owner, clock, now, late):
    owner.add(due="2027-01-06T16:05")
    clock.tick(f"2027-01-06T{now}")
    assert owner.feed()[0]["late"] == late


def test_two_schedulers_and_two_workers_make_one_morning_message(transactional_db, clock, receiver):
    people = [Person(f"person{number}") for number in range(12)]
    for person in people:
        person.webhook(receiver.url)
        person.add(priority=9)
        person.add(due="2027-01-07")
    clock.set("2027-01-07T09:00")
    at_once(clock.tick, clock.tick, fire_due_reminders, fire_due_reminders)
    for person in people:
        [message] = person.feed()
        assert (len(message["todos"]), len(message["deliveries"])) == (2, 1)


def test_the_same_task_handed_out_twice_makes_one_message(transactional_db, owner):
    owner.add(due="2027-01-06T16:00")
    fired = at_once(*[lambda: fire_due_reminders.apply(task_id="the-same").get()] * 2)
    assert (sorted(fired), len(owner.feed())) == ([0, 1], 1)


@pytest.mark.parametrize("close", [Person.trash, lambda owner, todo: owner.do("complete", todo)])
def test_a_todo_closed_before_its_time_sends_nothing(owner, clock, close):
    todo = owner.add(due="2027-01-06T16:01")
    clock.set("2027-01-06T16:00:30")
    close(owner, todo)
    clock.tick("2027-01-06T16:01")
    assert owner.feed() == []


def test_firing_checks_the_todo_and_the_person_itself(owner, teammate, clock):
    owner.add(due="2027-01-06T16:01")
    teammate.add(due="2027-01-06T16:01")
    Todo.objects.filter(creator=owner.user).update(done_at="2027-01-06T08:00Z")
    User.objects.filter(username="ben").update(is_active=False)
    clock.tick("2027-01-06T16:01")
    User.objects.update(is_active=True)
    assert owner.feed() == teammate.feed() == []


def test_a_bad_row_is_set_aside_and_stops_no_other(owner, teammate, clock):
    bad = owner.add("Bad", due="2027-01-06T16:01")
    owner.add("Good", due="2027-01-06T16:01")
    for _ in range(4):
        teammate.add(due="2027-01-06T16:01")
    row = Reminder.objects.filter(todo=bad["id"])
    row.update(rules=[{"at": "not a time"}])
    clock.tick("2027-01-06T16:01")
    assert [each["kind"] for each in teammate.feed()] == ["bundle"]
    assert [each["text"] for each in owner.feed()] == ["To-do: Good, due today 16:01"]
    assert "not a time" in row.get().error
    assert fire_due_reminders() == 0

    row.update(rules=None)
    tidy_up()
    clock.tick()
    assert len(owner.feed()) == 2


def test_a_batch_costs_no_query_per_person(db, clock, receiver, django_assert_max_num_queries):
    for number in range(30):
        person = Person(f"person{number}")
        person.webhook(receiver.url)
        person.add(due="2027-01-07T09:00", priority=9)
    clock.set("2027-01-07T09:00")
    with django_assert_max_num_queries(20):
        assert fire_due_reminders() == 60


@pytest.mark.parametrize(
    "unread", [None, b"SELECT repeat('x', 1000) FROM generate_series(1, 20000)"]
)
def test_a_frozen_workers_claim_is_let_go(transactional_db, owner, monkeypatch, unread):
    if connection.vendor != "postgresql":
        pytest.skip("On SQLite there is no other worker.")
    owner.add(due="2027-01-06T16:00")

    @claims.short_transaction()
    def freeze():
        monkeypatch.undo()
        assert claims.claim_people(timezone.now())
        if unread:
            connection.connection.pgconn.send_query(unread)
        at_once(lambda: eventually(fire_due_reminders))

    monkeypatch.setattr(claims, "FROZEN_MILLISECONDS", 300)
    with pytest.raises(Error):
        freeze()
    connection.close()
    assert len(owner.feed()) == 1

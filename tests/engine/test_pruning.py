from django.utils import timezone

from reminders.engine.tasks import tidy_up
from reminders.models import Delivery, Firing, LedgerEntry
from reminders.services import deliveries, pruning
from todo_ai.assistant.models import Conversation


def test_records_are_kept_for_ninety_days_and_todos_for_good(owner, clock, receiver):
    webhook = owner.webhook(receiver.url)
    todo = owner.add(due="2027-01-06T16:00")
    clock.tick()
    owner.delete(f"destinations/{webhook['id']}/")
    owner.post("chat/", message="what is due today?")
    owner.request("POST", "todos/", {"title": "Keyed"}, {"Idempotency-Key": "a"})

    def kept():
        rows = (model.objects.count() for model in (Firing, Delivery, Conversation, LedgerEntry))
        return [len(owner.feed()), len(owner.get("audit/")["results"]), *rows]

    as_made = kept()
    assert all(as_made)
    clock.skip(days=89)
    assert not tidy_up()
    assert kept() == [*as_made[:-1], 0]
    clock.skip(days=2)
    tidy_up()
    assert kept() == [0] * 6
    assert len(owner.get(f"todos/{todo['id']}/history/")["results"]) == 1


def test_a_message_that_is_still_to_go_out_is_kept(owner, clock, receiver):
    owner.webhook(receiver.url)
    owner.add(due="2027-01-06T16:00")
    clock.tick()
    clock.skip(days=91)
    tidy_up()
    assert deliveries.pending().count() == 1


def test_a_backlog_is_taken_a_part_at_a_time(owner, clock, monkeypatch):
    monkeypatch.setattr(pruning, "MOST_AT_ONCE", 2)
    for _ in range(3):
        owner.use("find-todos")
    clock.skip(days=91)
    assert [pruning.prune(timezone.now()) for _ in range(2)] == [True, False]
    assert owner.get("audit/")["results"] == []

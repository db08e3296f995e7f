from django.utils import timezone

from reminders.engine.tasks import tidy_up
from reminders.models import ChangeSet, Delivery, Destination, Firing, LedgerEntry
from reminders.services import deliveries, pruning, trash
from todo_ai.assistant.models import Conversation


def test_records_are_kept_for_ninety_days_and_todos_for_good(owner, clock, receiver):
    webhook = owner.webhook(receiver.url)
    todo = owner.add(due="2027-01-06T16:00")
    clock.tick()
    owner.delete(f"destinations/{webhook['id']}/")
    owner.post("chat/", message="what is due today?")
    owner.request("POST", "todos/", {"title": "Keyed"}, {"Idempotency-Key": "a"})

    def kept():
        models = (Firing, Delivery, Destination, Conversation, LedgerEntry)
        rows = (model.objects.count() for model in models)
        return [len(owner.feed()), len(owner.get("audit/")["results"]), *rows]

    as_made = kept()
    assert all(as_made)
    clock.skip(days=89)
    assert not tidy_up()
    assert kept() == [*as_made[:-1], 0]
    clock.skip(days=2)
    tidy_up()
    assert kept() == [0] * 7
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


def test_an_old_destination_stays_while_it_is_in_use_or_in_the_feed(owner, clock, receiver):
    removed = owner.webhook(receiver.url, name="Removed")
    clock.skip(days=91)
    owner.post(f"destinations/{removed['id']}/test/")
    owner.delete(f"destinations/{removed['id']}/")
    unused = owner.webhook(receiver.url)
    tidy_up()
    assert owner.delivery()["destination_name"] == "Removed"
    clock.skip(days=91)
    tidy_up()
    assert [str(each.id) for each in Destination.objects.all()] == [unused["id"]]


def test_an_erased_todo_leaves_no_change_sets(owner, clock):
    owner.add("Kept")
    erased = owner.add("Erased")
    owner.trash(erased)
    trash.erase(owner.user, [int(erased["id"])], timezone.now())
    clock.skip(days=91)
    tidy_up()
    assert [each.changes.get().todo.title for each in ChangeSet.objects.all()] == ["Kept"]

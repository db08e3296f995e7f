from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.utils import timezone
from standardwebhooks import Webhook

from reminders.destinations import http
from reminders.destinations.contract import SendError
from reminders.engine import leases, results
from reminders.engine.parcels import Result
from reminders.services import deliveries
from tests.support.fixtures import Person
from tests.support.servers import eventually, free_port
from tests.support.threads import at_once

NOW = "2027-01-06T16:00"


def ring(person, clock, url, title="Buy milk", **destination):
    webhook = person.webhook(url, **destination)
    todo = person.add(title, due=NOW)
    clock.tick()
    return webhook, todo


@pytest.mark.parametrize(
    "title", ["给妈妈买药 💊 café", "send tax_2026 *draft [v2] <b> @everyone {{7*7}}"]
)
def test_a_reminder_arrives_signed_and_intact(sender, owner, clock, receiver, title):
    webhook, todo = ring(owner, clock, receiver.url, title)
    [request] = receiver.wait_for(1)
    body = Webhook(webhook["secret"]).verify(request.raw, request.headers)
    actions = body.pop("actions")
    assert body == {
        "id": owner.feed()[0]["id"],
        "kind": "deadline",
        "channel": "standard",
        "text": f"To-do: {title}, due today 16:00",
        "late": False,
        "todos": [{"id": todo["id"], "title": title, "due": "2027-01-06T16:00:00+08:00"}],
    }
    assert [(each["name"], each["todo"]) for each in actions] == [
        ("done", todo["id"]),
        ("snooze", todo["id"]),
    ]
    assert owner.delivery(state="sent", attempts=1, error=None)["destination"] == webhook["id"]


def test_each_destination_gets_its_own_wording(sender, owner, clock, receiver):
    owner.patch("me/", language="zh-hans")
    owner.webhook(receiver.url, channel="voice")
    ring(owner, clock, receiver.url, "买药", channel="mobile")
    texts = {each.body["channel"]: each.body["text"] for each in receiver.wait_for(2)}
    assert texts == {
        "mobile": "待办：买药 · 今天 16:00",
        "voice": "提醒您，买药，今天下午4点截止。",
    }


def test_a_failure_is_retried_within_ten_seconds_under_the_same_id(sender, owner, clock, receiver):
    receiver.status = 500
    ring(owner, clock, receiver.url)
    owner.delivery(state="pending", attempts=1, error="HTTP 500")
    receiver.status = 204
    clock.skip(seconds=10)
    owner.delivery(state="sent", attempts=2, error=None)
    assert len({each.headers["webhook-id"] for each in receiver.requests}) == 1


def test_after_a_day_of_failures_it_shows_as_failed(sender, owner, clock, receiver):
    receiver.status = 503
    ring(owner, clock, receiver.url)
    owner.delivery(error="HTTP 503")
    receiver.status = 502
    clock.skip(hours=23, minutes=59)
    owner.delivery(state="pending", attempts=2, error="HTTP 502")
    clock.skip(minutes=15)
    owner.delivery(state="failed", attempts=3, error="HTTP 502")
    assert [each.body["late"] for each in receiver.requests] == [False, True, True]


def test_retry_after_is_honoured(sender, owner, clock, receiver):
    receiver.status, receiver.headers = 429, {"Retry-After": "120"}
    ring(owner, clock, receiver.url)
    owner.delivery(error="HTTP 429")
    assert not leases.due_lanes(timezone.now() + timedelta(seconds=119))
    assert leases.due_lanes(timezone.now() + timedelta(seconds=120))


@pytest.mark.parametrize("close", [Person.trash, lambda owner, todo: owner.do("complete", todo)])
def test_closing_the_todo_cancels_a_waiting_retry(sender, owner, clock, receiver, close):
    receiver.status = 500
    _, todo = ring(owner, clock, receiver.url)
    owner.delivery(error="HTTP 500")
    close(owner, todo)
    assert owner.feed()[0]["deliveries"][0]["state"] == "cancelled"
    assert not leases.due_lanes(timezone.now() + timedelta(days=2))


@pytest.mark.parametrize(
    "change",
    [
        lambda owner, todo: owner.do("snooze", todo),
        lambda owner, todo: owner.edit(todo, due="2027-01-13T16:00"),
        lambda owner, todo: owner.edit(todo, remind=[]),
        lambda owner, todo: owner.edit(todo, muted=True),
    ],
)
def test_putting_a_reminder_off_cancels_its_retry(owner, clock, receiver, change):
    _, todo = ring(owner, clock, receiver.url)
    owner.edit(todo, title="Not a reason to cancel")
    assert owner.delivery()["state"] == "pending"
    change(owner, todo)
    assert owner.delivery()["state"] == "cancelled"


def test_a_retried_bundle_leaves_out_what_is_gone(sender, owner, teammate, shared, clock, receiver):
    receiver.status = 500
    teammate.webhook(receiver.url)
    owner.add("Left behind", list=shared, assignee="ben", due=NOW)
    todos = [teammate.add(str(number), due=NOW) for number in range(3)]
    clock.tick()
    teammate.delivery(error="HTTP 500")
    teammate.do("complete", todos[0])
    owner.delete(f"lists/{shared}/members/ben/")
    clock.skip(seconds=10)
    assert [todo["title"] for todo in receiver.wait_for(2)[1].body["todos"]] == ["1", "2"]


def test_gone_turns_the_destination_off(sender, owner, clock, receiver):
    receiver.status = 410
    webhook, _ = ring(owner, clock, receiver.url)
    owner.delivery(state="failed", error="HTTP 410")
    path = f"destinations/{webhook['id']}/"
    assert (owner.get(path)["state"], owner.get(path)["error"]) == ("disabled", "HTTP 410")
    assert owner.patch(path, state="active")["error"] is None


def test_removing_a_destination_cancels_its_deliveries(owner, clock, receiver):
    webhook, _ = ring(owner, clock, receiver.url)
    owner.delete(f"destinations/{webhook['id']}/")
    assert owner.delivery()["state"] == "cancelled"
    assert owner.get("destinations/")["results"] == []


def test_a_test_message_is_tried_once_and_says_why_it_failed(sender, owner):
    webhook = owner.webhook(f"http://127.0.0.1:{free_port()}/private")
    assert owner.feed() == []
    assert owner.post(f"destinations/{webhook['id']}/test/")["kind"] == "test"
    assert (
        owner.delivery(state="failed")["error"]
        == "Could not connect to 127.0.0.1: Connection refused"
    )


def test_a_hanging_receiver_holds_up_nobody(sender, owner, teammate, clock, receiver):
    ring(owner, clock, f"{receiver.url}/hang")
    receiver.wait_for(1)
    ring(teammate, clock, receiver.url)
    teammate.delivery(state="sent")
    assert owner.delivery()["state"] == "pending"


def test_a_slow_request_keeps_its_lease(sender, owner, clock, receiver):
    ring(owner, clock, f"{receiver.url}/hang")
    receiver.wait_for(1)
    clock.skip(seconds=4)
    eventually(lambda: not leases.due_lanes(timezone.now() + timedelta(seconds=4)))
    receiver.released.set()
    owner.delivery(state="sent", attempts=1)


def test_a_lost_lease_is_taken_again_and_its_result_fenced_off(owner, clock, receiver):
    webhook, todo = ring(owner, clock, receiver.url)
    [frozen] = leases.take(10, timezone.now(), timezone.now())
    assert leases.take(10, timezone.now(), timezone.now()) == []
    clock.skip(seconds=5)
    [second] = leases.take(10, timezone.now(), timezone.now())
    results.record([Result(frozen, SendError("stale"))], timezone.now())
    assert owner.delivery()["error"] is owner.destination(webhook)["error"] is None
    assert "stale" not in str(owner.get(f"todos/{todo['id']}/timeline/"))
    results.record([Result(frozen, None)], timezone.now())
    assert owner.delivery()["state"] == "pending"
    results.record([Result(second, None)], timezone.now())
    owner.delivery(state="sent", attempts=2)


def test_a_todo_moved_as_it_is_leased_is_not_sent_under_its_new_time(
    transactional_db, owner, clock, receiver, monkeypatch
):
    if connection.vendor != "postgresql":
        pytest.skip("On SQLite an edit waits for the lease.")
    _, todo = ring(owner, clock, receiver.url)

    def moved_meanwhile(messages):
        monkeypatch.undo()
        at_once(lambda: owner.edit(todo, due="2027-01-06T17:00"))
        return deliveries.still_to_tell(messages)

    monkeypatch.setattr(deliveries, "still_to_tell", moved_meanwhile)
    assert leases.take(10, timezone.now(), timezone.now()) == []
    assert owner.delivery()["state"] == "cancelled"


class TestGuard:
    @pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
    def test_the_address_really_connected_to_is_checked(
        self, sender, owner, clock, receiver, settings, host
    ):
        owner.webhook(f"http://{host}:{receiver.port}/")
        settings.ALLOWED_NETWORKS = []
        owner.add(due=NOW)
        clock.tick()
        assert "TODO_AI_ALLOWED_NETWORKS" in eventually(lambda: owner.delivery()["error"])
        assert receiver.requests == []

    @pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "[::1]", "[::ffff:127.0.0.1]"])
    def test_a_refused_address_is_named_on_entry(self, owner, receiver, settings, host):
        settings.ALLOWED_NETWORKS = []
        body = {"kind": "webhook", "url": f"http://{host}:{receiver.port}/"}
        assert owner.refused(400, "POST", "destinations/", body) == {"url"}

    @pytest.mark.parametrize(
        "url",
        [
            None,
            5,
            "",
            "ftp://127.0.0.1/",
            "http://",
            "http://127.0.0.1:99999/",
            "http://127.0.0.1/a\r\nb: c",
        ],
    )
    def test_a_bad_url_is_refused(self, owner, url):
        assert owner.refused(400, "POST", "destinations/", {"kind": "webhook", "url": url}) == {
            "url"
        }

    def test_redirects_are_not_followed(self, sender, owner, clock, receiver):
        receiver.status, receiver.headers = 307, {"Location": f"{receiver.url}/elsewhere"}
        ring(owner, clock, receiver.url)
        owner.delivery(error="HTTP 307: redirects are not followed")
        assert [each.path for each in receiver.requests] == ["/"]

    def test_an_endless_reply_is_cut_off(self, sender, owner, clock, receiver):
        ring(owner, clock, f"{receiver.url}/endless")
        owner.delivery(state="sent")

    def test_time_is_bounded(self, monkeypatch, request, transactional_db, owner, clock, receiver):
        monkeypatch.setattr(http, "TIMEOUT_SECONDS", 0.2)
        request.getfixturevalue("sender")
        ring(owner, clock, f"{receiver.url}/hang")
        owner.delivery(state="pending", error="No answer within 0.2 seconds")

    def test_one_persons_cookie_does_not_go_with_anothers_webhook(
        self, sender, owner, teammate, clock, receiver
    ):
        receiver.headers = {"Set-Cookie": "session=ada"}
        for person in (owner, teammate):
            ring(person, clock, f"http://localhost:{receiver.port}/")
            person.delivery(state="sent")
        assert "Cookie" not in receiver.requests[1].headers


class TestActions:
    @pytest.fixture
    def rung(self, sender, owner, clock, receiver):
        _, todo = ring(owner, clock, receiver.url)
        actions = receiver.wait_for(1)[0].body["actions"]
        return todo, {each["name"]: urlsplit(each["url"]).path for each in actions}

    def test_a_get_changes_nothing_and_a_post_acts_once(self, rung, owner, client):
        todo, links = rung
        assert "Buy milk" in client.get(links["done"]).text
        assert owner.read(todo)["version"] == 1
        assert client.post(links["done"]).json()["done"]
        owner.do("reopen", todo)
        assert not client.post(links["done"]).json()["done"]

    def test_snooze_is_ten_minutes_from_the_first_press(self, rung, owner, client, clock):
        todo, links = rung
        for _ in range(2):
            assert client.post(links["snooze"]).status_code == 200
            clock.skip(minutes=1)
        assert owner.read(todo)["next_reminder"] == "2027-01-06T16:10:00+08:00"

    def test_a_link_fails_when_altered_outdated_or_old(self, rung, owner, client, clock):
        todo, links = rung
        other = owner.add(due=NOW)
        assert (
            client.post(links["done"].replace(f".{todo['id']}.", f".{other['id']}.")).status_code
            == 404
        )
        owner.edit(todo, due="2027-01-09")
        assert client.post(links["done"]).status_code == 409
        owner.edit(todo, due=NOW)
        clock.skip(days=8)
        assert client.post(links["done"]).status_code == 404
        assert len(owner.titles()) == 2

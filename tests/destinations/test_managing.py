"""What holds for every kind of destination."""

import pytest
from django.core import serializers
from django.utils import timezone

from reminders.core import limits
from reminders.engine import leases
from reminders.models import Destination, User
from reminders.services import deliveries
from tests.destinations.conftest import NOW
from tests.support.servers import eventually, free_port


def test_secrets_are_sealed_and_never_shown_again(owner, receiver):
    owner.reach("ntfy", url=f"{receiver.url}/hush-topic", token="tk_hush")
    owner.reach("gotify", url=receiver.url, token="hush")
    owner.reach("bark", url=f"{receiver.url}/hush")
    seen = [
        str(owner.get("destinations/")),
        owner.browser().get("/settings/reminders/").text,
        serializers.serialize("json", Destination.objects.all()),
    ]
    assert all("ntfy" in each and "hush" not in each for each in seen)


def test_the_same_place_twice_is_one(owner, receiver):
    first = owner.reach("ntfy", url=f"{receiver.url}/topic", name="Phone")
    again = owner.reach("ntfy", url=f"{receiver.url}/topic/", token="tk_new")
    assert (again["id"], again["name"]) == (first["id"], "Phone")


def test_past_the_limit_one_is_renewed_but_none_added(owner, receiver, monkeypatch):
    monkeypatch.setattr(limits, "DESTINATIONS", 1)
    for _ in range(2):
        owner.reach("ntfy", url=f"{receiver.url}/topic")
    body = {"kind": "ntfy", "url": f"{receiver.url}/other"}
    assert owner.refused(429, "POST", "destinations/", body) == {"kind"}


def test_one_may_take_only_priorities_above_five(sender, owner, clock, receiver):
    owner.webhook(receiver.url, priority_only=True)
    owner.add("Medium", due=NOW, priority=5)
    clock.tick()
    assert owner.feed()[0]["deliveries"] == []
    for priority in (0, 3, 5, 6):
        owner.add(f"P{priority}", due=NOW, priority=priority)
    clock.tick()
    assert [each["title"] for each in receiver.wait_for(1)[0].body["todos"]] == ["P6"]


def test_set_up_names_what_stops_a_phone(owner, receiver, settings):
    added = owner.reach("ntfy", url=f"{receiver.url}/topic")
    assert "TODO_AI_BASE_URL" in added["advice"]
    settings.BASE_URL = "https://todo.example.org"
    assert owner.destination(added)["advice"] is None
    settings.ALLOWED_NETWORKS = []
    response = owner.request("POST", "destinations/", {"kind": "ntfy", "url": f"{receiver.url}/a"})
    assert "TODO_AI_ALLOWED_NETWORKS=127.0.0.1" in response.json()["errors"]["url"][0]


def test_a_failure_is_told_in_its_owners_language(sender, owner, receiver):
    owner.patch("me/", language="zh-hans")
    receiver.status = 401
    owner.post(f"destinations/{owner.webhook(receiver.url)['id']}/test/")
    owner.delivery(error="HTTP 401: 令牌或密码被拒绝")


def test_one_that_fails_for_a_day_is_paused_and_the_others_say_so(sender, owner, clock, receiver):
    broken = owner.webhook(f"http://127.0.0.1:{free_port()}/", name="Old phone")
    working = owner.webhook(receiver.url)
    owner.add(due=NOW)
    clock.tick()
    # Or the jump of the clock would end its lease, and it would be sent again.
    assert eventually(lambda: owner.destination(working)["last_sent"])
    assert eventually(lambda: owner.destination(broken)["error"])
    assert owner.destination(broken)["state"] == "active"
    clock.skip(days=1)

    notice = receiver.wait_for(2)[1].body
    assert (notice["kind"], "Old phone" in notice["text"]) == ("notice", True)
    assert owner.destination(broken)["state"] == "paused"
    assert "Old phone" in owner.browser().get("/").text


def test_a_test_that_arrives_ends_a_pause(sender, owner, clock, receiver):
    receiver.status = 500
    added = owner.webhook(receiver.url)
    owner.add(due=NOW)
    clock.tick()
    owner.delivery(error="HTTP 500")
    clock.skip(days=1)
    eventually(lambda: owner.destination(added)["state"] == "paused")
    receiver.status = 200
    clock.skip(seconds=1)
    owner.post(f"destinations/{added['id']}/test/")
    owner.delivery(state="sent")
    assert (owner.destination(added)["state"], owner.destination(added)["error"]) == (
        "active",
        None,
    )
    assert owner.destination(added)["last_sent"] == "2027-01-07T16:00:01+08:00"


class TestGroupChats:
    @pytest.fixture
    def chat(self, owner, shared, receiver):
        return owner.webhook(f"{receiver.url}/group", list=shared)

    def test_it_gets_its_lists_reminders_once_with_no_open_links(
        self, sender, owner, teammate, shared, receiver, clock, client
    ):
        todo = owner.add("Bins", list=shared, assignee="ben", due="2027-01-06T17:00", nag_minutes=5)
        chat = owner.reach("ntfy", url=f"{receiver.url}/group", list=shared)
        owner.patch(f"lists/{shared}/", following=True)
        teammate.patch("me/", paused_until="2027-02-01")
        owner.add("Private", due="2027-01-06T17:00")
        clock.tick("2027-01-06T17:00")
        eventually(lambda: receiver.requests and not deliveries.pending().exists())
        clock.tick("2027-01-06T17:05")
        owner.post(f"destinations/{chat['id']}/test/")

        first, test = (each.body for each in receiver.wait_for(2))
        assert (first["message"], first["actions"]) == ("To-do: Bins · today 17:00 · ben", [])
        assert "test" in test["message"]
        assert first["click"].endswith(f"/todos/{todo['id']}/")
        assert "sign-in" in client.get(f"/todos/{todo['id']}/").url

    def test_a_todo_that_leaves_the_list_leaves_the_chat(self, chat, owner, shared, clock):
        todo = owner.add(list=shared, due="2027-01-06T17:00")
        owner.edit(todo, list=owner.get("lists/")["results"][0]["id"])
        clock.tick("2027-01-06T17:00")
        assert not leases.due_lanes(timezone.now())

    def test_it_is_the_lists_and_only_owners_manage_it(
        self, chat, owner, teammate, outsider, shared, receiver
    ):
        body = {"kind": "webhook", "url": receiver.url, "list": shared}
        teammate.refused(403, "POST", "destinations/", body)
        outsider.refused(404, "POST", "destinations/", body)
        teammate.refused(404, "DELETE", f"destinations/{chat['id']}/")
        assert [each["user"] for each in owner.get(f"lists/{shared}/members/")["results"]] == [
            "ada",
            "ben",
        ]

        owner.patch(f"lists/{shared}/members/ben/", role="owner")
        owner.delete(f"lists/{shared}/members/ada/")
        owner.refused(404, "GET", f"destinations/{chat['id']}/")
        assert teammate.destination(chat)["list"] == shared

    @pytest.mark.parametrize("path", ["destinations/{chat}/", "lists/{list}/"])
    def test_nothing_is_left_of_it(self, chat, owner, shared, clock, path):
        owner.add(list=shared, due=NOW)
        clock.tick()
        assert leases.due_lanes(timezone.now())
        owner.delete(path.format(chat=chat["id"], list=shared))
        assert not leases.due_lanes(timezone.now())
        assert User.with_chats.count() == 2

    def test_its_owners_are_told_when_it_is_gone(
        self, sender, chat, owner, teammate, shared, clock, receiver
    ):
        receiver.status = 410
        teammate.add(list=shared, due=NOW)
        clock.tick()
        eventually(lambda: owner.feed("notice"))
        assert teammate.feed("notice") == []

import time

import pytest

from reminders.destinations import push_key
from tests.destinations.conftest import CHINESE, MARKUP, NOW, fill_a_bundle, path_of
from tests.support.common import PASSWORD
from tests.support.push import Subscription, verified_claims
from todo_ai.links import set_password_link

pytestmark = pytest.mark.standalone


@pytest.fixture
def phone(sender, owner, receiver):
    receiver.status = 201
    phone = Subscription()
    phone.added = owner.reach("push", **phone.fields(f"{receiver.url}/push/abc"))
    return phone


@pytest.mark.parametrize("title", [CHINESE, MARKUP])
def test_a_push_is_encrypted_signed_and_acted_on(phone, owner, clock, receiver, client, title):
    todo = owner.add(title, due=NOW)
    clock.tick()

    [request] = receiver.wait_for(1)
    shown = phone.decrypt(request.raw)
    assert shown["body"] == f"To-do: {title} · today 16:00"
    assert (request.headers["content-encoding"], request.headers["urgency"]) == (
        "aes128gcm",
        "normal",
    )
    assert int(request.headers["ttl"]) >= 24 * 3600
    claims = verified_claims(request.headers["authorization"], push_key.public())
    assert claims["aud"] == receiver.url
    assert 3600 < claims["exp"] - time.time() <= 24 * 3600
    assert "localhost" not in claims["sub"]
    client.post(path_of(shown["actions"][0]["url"]))
    assert owner.read(todo)["done"]


def test_a_nag_is_urgent_and_replaces_what_the_phone_has_not_got(phone, owner, clock, receiver):
    owner.add(due=NOW, nag_minutes=5)
    clock.tick()
    owner.delivery(state="sent")
    clock.tick("2027-01-06T16:05")

    first, nag = receiver.wait_for(2)
    assert nag.headers["urgency"] == "high"
    assert nag.headers["topic"] == first.headers["topic"]
    assert len(nag.headers["topic"]) <= 32
    assert phone.decrypt(nag.raw)["tag"] == phone.decrypt(first.raw)["tag"]


def test_a_long_message_fits_and_a_bundle_has_a_page_for_buttons(phone, owner, clock, receiver):
    owner.patch(f"destinations/{phone.added['id']}/", channel="standard")
    fill_a_bundle(owner)
    clock.tick()

    [request] = receiver.wait_for(1)
    shown = phone.decrypt(request.raw)
    assert 4000 < len(request.raw) <= 4096
    assert (shown["body"][-1], shown["actions"]) == ("…", [])


@pytest.mark.parametrize("status", [404, 410])
def test_an_ended_subscription_is_turned_off(phone, owner, clock, receiver, status):
    receiver.status = status
    owner.add(due=NOW)
    clock.tick()
    assert "subscription" in owner.delivery(state="failed")["error"]
    assert owner.destination(phone.added)["state"] == "disabled"


def test_a_browser_belongs_to_whoever_subscribed_last(owner, teammate, receiver):
    fields = Subscription().fields(receiver.url)
    assert owner.reach("push", **fields)["id"] == owner.reach("push", **fields)["id"]
    teammate.reach("push", **fields)
    assert owner.get("destinations/")["results"] == []


def test_signing_out_stops_that_browsers_pushes_only(owner, receiver):
    laptop, phone = owner.browser(), owner.browser()
    for name, browser in (("laptop", laptop), ("phone", phone)):
        fields = Subscription().fields(f"{receiver.url}/{name}") | {"name": name}
        assert browser.post("/destinations/push/", fields).json() == {
            "key": push_key.public(),
            "on": True,
        }
    laptop.post("/sign-out/")
    assert [each["name"] for each in owner.get("destinations/")["results"]] == ["phone"]


def test_a_new_password_stops_the_pushes_of_every_other_browser(owner, teammate, receiver, client):
    def places(person):
        return [each["name"] for each in person.get("destinations/")["results"]]

    laptop = owner.browser()
    for name, browser in (
        ("laptop", laptop),
        ("lost", owner.browser()),
        ("bens", teammate.browser()),
    ):
        fields = Subscription().fields(f"{receiver.url}/{name}") | {"name": name}
        browser.post("/destinations/push/", fields)
    owner.webhook(receiver.url, name="hook")
    laptop.post("/settings/password/", {"current": PASSWORD, "password": "pear-door-43"})
    assert (places(owner), places(teammate)) == (["laptop", "hook"], ["bens"])
    tests = [message["deliveries"][0] for message in owner.feed()]
    assert [each["destination_name"] for each in tests if each["state"] == "cancelled"] == ["lost"]

    owner.user.refresh_from_db()
    client.post(path_of(set_password_link(owner.user)), {"password": "fig-gate-4444"})
    assert places(owner) == ["hook"]


def test_a_browser_is_known_after_its_session_has_ended(owner, teammate, receiver, client):
    def sign_in(name):
        client.cookies.pop("sessionid", None)
        client.post("/sign-in/", {"username": name, "password": PASSWORD})

    sign_in("ada")
    for name in ("old", "new"):
        client.post("/destinations/push/", Subscription().fields(f"{receiver.url}/{name}"))
    sign_in("ada")
    assert client.get("/destinations/push/").json()["on"]
    assert len(owner.get("destinations/")["results"]) == 1
    sign_in("ben")
    assert owner.get("destinations/")["results"] == []


def test_a_key_that_is_no_point_is_refused(owner, receiver):
    fields = Subscription().fields(receiver.url) | {"kind": "push", "p256dh": "B" * 87}
    assert owner.refused(400, "POST", "destinations/", fields) == {"p256dh"}

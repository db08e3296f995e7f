"""Tokens, cookies, idempotency keys, and secrets at rest."""

import pytest
from django.core import serializers

from reminders.models import ApiToken, Destination, LedgerEntry
from tests.support.client import ApiClient
from tests.support.fixtures import Person, in_process
from tests.support.threads import at_once


def test_a_new_account_has_the_default_settings(owner):
    expected = {
        "timezone": "Asia/Shanghai",
        "language": "en",
        "morning": "09:00",
        "quiet_hours": None,
    }
    assert owner.get("me/").items() >= expected.items()


@pytest.mark.parametrize("token", ["", "tdai_wrong", "é"])
def test_a_wrong_token_is_a_401(db, token):
    assert ApiClient(in_process, token).refused(401, "GET", "todos/") == {"authorization"}


def test_no_credentials_is_a_401(client):
    response = client.get("/api/v1/todos/")
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")


def test_scopes(owner):
    reader, agent = owner.with_scope("read"), owner.with_scope("agent")
    assert reader.titles() == []
    reader.refused(403, "POST", "todos/", {"title": "x"})
    reader.refused(403, "POST", "tokens/", {"scope": "full"})
    agent.refused(403, "GET", "todos/")
    agent.refused(403, "POST", "tokens/", {"scope": "full"})


def test_a_revoked_token_or_a_closed_account_stops_at_once(owner):
    issued = owner.post("tokens/", name="Script")
    script = ApiClient(in_process, issued["token"])
    assert script.get("me/")["username"] == "ada"
    owner.delete(f"tokens/{issued['id']}/")
    script.refused(401, "GET", "me/")
    owner.user.is_active = False
    owner.user.save()
    owner.refused(401, "GET", "me/")


def test_the_cookie_reads_freely_but_writes_only_with_a_csrf_token(owner):
    browser = owner.browser(enforce_csrf_checks=True)
    assert browser.get("/api/v1/me/").json()["username"] == "ada"
    write = {"path": "/api/v1/todos/", "data": {"title": "x"}, "content_type": "application/json"}
    assert browser.post(**write).status_code == 403
    browser.get("/")
    headers = {"X-CSRFToken": browser.cookies["csrftoken"].value}
    assert browser.post(**write, headers=headers).status_code == 201


def test_only_an_admin_invites(owner):
    owner.refused(403, "POST", "invitations/")
    assert "/join/" in Person("root", admin=True).post("invitations/")["url"]


def test_no_secret_is_stored_readably_or_shown_twice(owner, receiver):
    key = {"Idempotency-Key": "k"}
    body = {"kind": "webhook", "url": f"{receiver.url}/private-path"}
    secret = owner.request("POST", "destinations/", body, key).json()["secret"]
    rows = [*ApiToken.objects.all(), *Destination.objects.all(), *LedgerEntry.objects.all()]
    shown = (
        serializers.serialize("json", rows)
        + str(owner.get("destinations/"))
        + str(owner.get("tokens/"))
    )
    for private in (secret, owner.token, "private-path"):
        assert private not in shown


def test_a_repeated_key_replays_the_first_answer(owner, teammate):
    def add(person, title):
        return person.request("POST", "todos/", {"title": title}, {"Idempotency-Key": "k"})

    assert add(owner, " ").status_code == 400
    first, again = add(owner, "Once"), add(owner, "Once")
    assert (again.status_code, again.json()) == (201, first.json())
    assert again["Idempotent-Replayed"] == "true"
    assert add(owner, "Other").status_code == 409
    assert add(teammate, "Theirs").status_code == 201
    assert (owner.titles(), teammate.titles()) == (["Once"], ["Theirs"])


def test_a_repeated_delete_replays_too(owner):
    path = f"todos/{owner.add()['id']}/"
    answers = [owner.request("DELETE", path, None, {"Idempotency-Key": "k"}) for _ in range(2)]
    assert [each.status_code for each in answers] == [204, 204]


def test_one_key_sent_many_times_at_once_writes_once(transactional_db, owner):
    def add():
        return owner.request("POST", "todos/", {"title": "Once"}, {"Idempotency-Key": "k"}).json()

    assert len({todo["id"] for todo in at_once(*[add] * 6)}) == 1
    assert owner.titles() == ["Once"]


def test_edits_at_once_lose_nothing(transactional_db, owner, teammate, shared):
    todo = owner.add(list=shared)
    at_once(
        lambda: owner.edit(todo, title="Oat milk"),
        lambda: teammate.edit(todo, notes="two litres"),
        lambda: owner.edit(todo, priority=5),
        lambda: teammate.edit(todo, tags=["shop"]),
    )
    expected = {"title": "Oat milk", "notes": "two litres", "priority": 5, "tags": ["shop"]}
    assert owner.read(todo).items() >= (expected | {"version": 5}).items()


def test_two_halves_of_a_cycle_at_once_do_not_both_land(transactional_db, owner, teammate, shared):
    first, second = owner.add(list=shared), owner.add(list=shared)
    answers = at_once(
        lambda: owner.request("PATCH", f"todos/{first['id']}/", {"blocked_by": [second["id"]]}),
        lambda: teammate.request("PATCH", f"todos/{second['id']}/", {"blocked_by": [first["id"]]}),
    )
    assert sorted(each.status_code for each in answers) == [200, 400]

"""One process on SQLite, over real HTTP and on the real clock."""

import json
import re
import time

import requests
from standardwebhooks import Webhook

from tests.support.servers import eventually, in_seconds


def test_a_reminder_arrives_not_early_and_its_button_works(brand_new, receiver):
    server = brand_new.start("serve")
    ada = brand_new.person()
    secret = ada.webhook(receiver.url)["secret"]
    due = in_seconds(2)
    todo = ada.add(due=due.isoformat())
    [request] = receiver.wait_for(1)
    assert request.at >= due
    body = Webhook(secret).verify(request.raw, request.headers)
    assert requests.post(body["actions"][0]["url"], timeout=10).ok
    assert ada.read(todo)["done"]
    assert server.stop() == 0
    assert not re.search('"level": "(warning|error)"', server.output)


def test_nothing_is_lost_to_a_kill(alone, receiver):
    server = alone.start("serve")
    ada = alone.person()
    ada.webhook(f"{receiver.url}/hang")
    ada.add("Being sent", due=in_seconds(0).isoformat())
    receiver.wait_for(1)
    ada.add("Due while down", due=in_seconds(2).isoformat())
    server.kill()
    receiver.released.set()
    time.sleep(2)
    alone.start("serve")
    sent = [(each.body["todos"][0]["title"], each.body["id"]) for each in receiver.wait_for(3)]
    assert sorted(title for title, _ in set(sent)) == ["Being sent", "Due while down"]
    eventually(lambda: [each["deliveries"][0]["state"] for each in ada.feed()] == ["sent"] * 2)


def test_the_edges_of_http(alone):
    alone.start("serve")
    ada = alone.person()
    for path in ("/healthz", "/api/docs/", "/api/schema/", "/manifest.webmanifest", "/sign-in/"):
        assert alone.http("GET", path).status_code == 200
    assert alone.http("GET", "/events").status_code == 401
    assert "TODO_AI_BASE_URL" in alone.http("GET", "/", headers={"Host": "elsewhere.example"}).text

    assert ada.refused(413, "POST", "todos/", {"title": "x" * 1024 * 1024}) == {"body"}
    chunks = iter([b'{"title": ', json.dumps("In chunks").encode(), b"}"])
    alone.http("POST", "/api/v1/todos/", chunks, {"Authorization": f"Bearer {ada.token}"})
    assert ada.titles() == ["In chunks"]

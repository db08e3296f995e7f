"""ntfy, Bark, Gotify and Home Assistant, against their documented requests."""

import json
import shutil
import subprocess
from datetime import timedelta

import pytest
import requests
from django.utils import timezone

from reminders.engine import leases
from tests.destinations.conftest import CHINESE, MARKUP, NOW, fill_a_bundle, path_of
from tests.support.servers import eventually, free_port

BARK_KEY = "Ab3dEf6hIj9kLm2nOp5qRs"
TITLE = f"{CHINESE} {MARKUP}"
PLAIN, URGENT = f"To-do: {TITLE} · today 16:00", "[Urgent] Tax · today 16:00"


@pytest.fixture
def ring(sender, owner, clock, receiver):
    """The requests for a plain reminder with a hard title, and for an urgent one."""

    def ring(kind, **fields):
        owner.reach(kind, **fields)
        owner.add(TITLE, due=NOW)
        owner.add("Tax", due=NOW, priority=7)
        clock.tick()
        return sorted(receiver.wait_for(2), key=lambda each: b"Tax" in each.raw)

    return ring


def test_ntfy(ring, receiver, client):
    plain, urgent = ring("ntfy", url=f"{receiver.url}/under/my-topic", token="tk_secret")
    assert (plain.path, plain.headers["authorization"]) == ("/under/", "Bearer tk_secret")
    assert (plain.body["topic"], plain.body["message"]) == ("my-topic", PLAIN)
    assert (plain.body["priority"], urgent.body["priority"]) == (3, 4)
    assert [each["label"] for each in plain.body["actions"]] == ["Done", "Snooze 10 min"]
    assert "Tax" in client.get(path_of(urgent.body["click"])).text


@pytest.mark.parametrize("copied", ["", "/", "/推送内容?group=x"])
def test_bark(ring, receiver, copied):
    plain, urgent = ring("bark", url=f"{receiver.url}/{BARK_KEY}{copied}")
    assert (plain.path, plain.body["device_key"], plain.body["body"]) == ("/push", BARK_KEY, PLAIN)
    assert (plain.body["level"], urgent.body["level"]) == ("active", "timeSensitive")


def test_gotify(ring, receiver):
    plain, urgent = ring("gotify", url=f"{receiver.url}/gotify/", token="AbC.123")
    assert (plain.path, plain.headers["x-gotify-key"]) == ("/gotify/message", "AbC.123")
    assert (plain.body["message"], plain.body["priority"], urgent.body["priority"]) == (PLAIN, 5, 8)
    assert plain.body["extras"]["client::display"] == {"contentType": "text/plain"}


def test_home_assistant(ring, receiver):
    plain, urgent = ring(
        "home-assistant",
        url=f"{receiver.url}/lovelace/0",
        token="eyJ.x",
        action="notify.mobile_app_a",
    )
    assert plain.path == "/api/services/notify/mobile_app_a"
    assert plain.headers["authorization"] == "Bearer eyJ.x"
    assert plain.body["message"].replace("\u200b", "") == PLAIN
    assert "{{" not in plain.body["message"]
    assert "<b>" not in plain.body["message"]
    assert ("priority" in plain.body["data"], urgent.body["data"]["priority"]) == (False, "high")


def test_a_speaker_gets_the_voice_wording(ring, receiver):
    _, urgent = ring(
        "speaker", url=receiver.url, token="eyJ.x", speaker="media_player.hall", engine="tts.piper"
    )
    assert urgent.path == "/api/services/tts/speak"
    assert urgent.body == {
        "entity_id": "tts.piper",
        "media_player_entity_id": "media_player.hall",
        "message": "This is urgent. Tax, due today at 4 in the afternoon.",
        "cache": False,
    }


@pytest.mark.parametrize(
    ("reply", "reason"),
    [(b'{"code": 400, "message": "no such device"}', "error 400"), (b"<html>Sign in", "web page")],
)
def test_a_200_that_is_no_success(sender, owner, clock, receiver, reply, reason):
    receiver.reply = reply
    owner.reach("bark", url=f"{receiver.url}/{BARK_KEY}")
    owner.add(due=NOW)
    clock.tick()
    assert reason in eventually(lambda: owner.delivery()["error"])


def test_ntfys_rate_is_kept_and_nothing_is_dropped(owner, teammate, receiver, clock):
    # One topic has one limit, though two people have added it.
    for person in (owner, teammate):
        added = person.reach("ntfy", url=f"{receiver.url}/topic")
        for _ in range(31):
            person.post(f"destinations/{added['id']}/test/")

    def taken_at(seconds):
        now = timezone.now() + timedelta(seconds=seconds)
        parcels = leases.take(100, now, now)
        leases.renew({each.id: each.attempt for each in parcels}, now + timedelta(hours=1))
        return len(parcels)

    assert [taken_at(seconds) for seconds in (0, 4, 5, 9, 10, 60)] == [60, 0, 1, 0, 1, 0]


@pytest.fixture
def real_ntfy(tmp_path):
    program = shutil.which("ntfy")
    if not program or subprocess.run([program, "serve", "--help"], capture_output=True).returncode:
        pytest.skip("left out: the ntfy server is not installed")
    port = free_port()
    (tmp_path / "server.yml").write_text(f"listen-http: 127.0.0.1:{port}")
    command = [program, "serve", "--config", tmp_path / "server.yml"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as server:
        url = f"http://127.0.0.1:{port}"
        eventually(lambda: requests.get(f"{url}/v1/health").ok, ignoring=requests.ConnectionError)
        yield url
        server.kill()


def test_a_real_ntfy_server_takes_it_whole(real_ntfy, sender, owner, clock):
    owner.reach("ntfy", url=f"{real_ntfy}/topic", channel="standard")
    owner.add(TITLE, due=NOW, priority=7)
    clock.tick()
    owner.delivery(state="sent")
    fill_a_bundle(owner)
    clock.skip(seconds=1)
    clock.tick()
    owner.delivery(state="sent")

    one, bundle = map(
        json.loads, requests.get(f"{real_ntfy}/topic/json?poll=1").content.splitlines()
    )
    assert (one["message"], one["priority"]) == (f"[Urgent] {TITLE}, due today 16:00", 4)
    assert [(each["action"], each["clear"]) for each in one["actions"]] == [("http", True)] * 2
    assert bundle["message"].startswith("You have 6 to-dos")
    assert "attachment" not in bundle

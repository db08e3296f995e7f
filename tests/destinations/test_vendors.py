"""The services behind Apprise, whose hosts are swapped for a loopback server."""

import base64
import hmac
import html
import re
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

import pytest
from apprise.plugins import dingtalk, discord, feishu, lark, pushover, slack, telegram, wecombot

from tests.destinations.conftest import CHINESE, MARKUP, NOW, fill_a_bundle
from tests.support.servers import eventually

pytestmark = pytest.mark.standalone

SECRET = "s3cretS3cretS3cretS3cretS3cret"
ADDRESSES = [
    (telegram.NotifyTelegram, "notify_url"),
    (slack.NotifySlack, "webhook_url"),
    (discord.NotifyDiscord, "notify_url"),
    (wecombot.NotifyWeComBot, "notify_url"),
    (dingtalk.NotifyDingTalk, "notify_url"),
    (feishu.NotifyFeishu, "notify_url"),
    (lark.NotifyLark, "notify_url"),
    (pushover.NotifyPushover, "notify_url"),
]


class Service(NamedTuple):
    fields: dict
    path: str
    accepts: bytes
    # From a request, what was sent; and from that, what a reader sees.
    sent: object
    shown: object
    most_bytes: int


def form(request):
    return dict(parse_qsl(request.raw.decode()))


def bot(kind, url, accepts, sent, most_bytes, shown=str, **more):
    path = url[url.index("/", len("https://")) :]
    return Service({"kind": kind, "url": url, **more}, path, accepts, sent, shown, most_bytes)


SERVICES = {
    "telegram": Service(
        {"kind": "telegram", "token": f"12345:{SECRET}", "chat": "-1001"},
        f"/bot12345:{SECRET}/sendMessage",
        b'{"ok": true}',
        lambda r: r.body["text"],
        html.unescape,
        4096,
    ),
    "pushover": Service(
        {"kind": "pushover", "user": "u" * 30, "token": SECRET, "channel": "standard"},
        "/1/messages.json",
        b'{"status": 1}',
        lambda r: form(r)["message"],
        str,
        1024,
    ),
    "slack": bot(
        "slack",
        f"https://hooks.slack.com/services/T01/B02/{SECRET}",
        b"ok",
        lambda r: r.body["attachments"][0]["text"],
        4000,
        html.unescape,
    ),
    "discord": bot(
        "discord",
        f"https://discord.com/api/webhooks/123/{SECRET}",
        b"{}",
        lambda r: r.body["content"],
        2000,
        lambda text: re.sub(r"\\(.)", r"\1", text),
    ),
    "wecom": bot(
        "wecom",
        f"https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key={SECRET}",
        b'{"errcode": 0}',
        lambda r: r.body["text"]["content"],
        2048,
    ),
    "dingtalk": bot(
        "dingtalk",
        f"https://oapi.dingtalk.com/robot/send?access_token={SECRET}",
        b'{"errcode": 0}',
        lambda r: r.body["text"]["content"],
        20_000,
        secret="SECabc123",
    ),
    "feishu": bot(
        "feishu",
        f"https://open.feishu.cn/open-apis/bot/v2/hook/{SECRET}",
        b'{"code": 0}',
        lambda r: r.body["content"]["text"],
        20_000,
    ),
    "lark": bot(
        "feishu",
        f"https://open.larksuite.com/open-apis/bot/v2/hook/{SECRET}",
        b'{"code": 0}',
        lambda r: r.body["content"]["text"],
        20_000,
    ),
}


@pytest.fixture
def join(monkeypatch, receiver, sender, owner, shared):
    for plugin, name in ADDRESSES:
        on_loopback = re.sub("^https://[^/]+", receiver.url, getattr(plugin, name))
        monkeypatch.setattr(plugin, name, on_loopback)

    def join(name, **fields):
        receiver.reply = SERVICES[name].accepts
        return owner.post("destinations/", **SERVICES[name].fields | {"list": shared} | fields)

    yield join
    # Nothing may be left to go out once the real hosts are back.
    for each in owner.get("destinations/")["results"]:
        owner.delete(f"destinations/{each['id']}/")


@pytest.mark.parametrize("name", SERVICES)
def test_it_arrives_as_text_and_within_the_limit(join, owner, shared, clock, receiver, name):
    service, added = SERVICES[name], join(name)
    owner.add(f"{CHINESE} {MARKUP} &lt;", due=NOW, list=shared, assignee="ben")
    clock.tick()
    [request] = receiver.wait_for(1)
    fill_a_bundle(owner, list=shared)
    clock.tick()
    bundle = service.shown(service.sent(receiver.wait_for(2)[1]))

    sent = service.sent(request)
    assert request.path.startswith(service.path)
    line = service.shown(sent).replace("\u200b", "").splitlines()[0]
    assert line == f"To-do: {CHINESE} {MARKUP} &lt;, due today 16:00 (for ben)"
    assert name == "pushover" or not re.search("@everyone|<b>", sent)
    assert bundle.startswith("You have 6 to-dos")
    assert len(bundle.encode()) <= service.most_bytes
    assert owner.destination(added)["error"] is None


@pytest.mark.parametrize(
    ("name", "status", "reply", "reason"),
    [
        ("wecom", 200, b'{"errcode": 93000, "errmsg": "invalid webhook url"}', "93000"),
        ("dingtalk", 200, b'{"errcode": 310000, "errmsg": "keywords not in content"}', "310000"),
        ("feishu", 200, b'{"code": 19021, "msg": "sign match fail"}', "sign match fail"),
        (
            "telegram",
            400,
            b'{"ok": false, "description": "no chat for 12345:%s"}' % SECRET.encode(),
            "no chat",
        ),
    ],
)
def test_an_error_in_the_reply_is_a_failure_with_its_reason(
    join, owner, receiver, caplog, name, status, reply, reason
):
    added = join(name)
    receiver.status, receiver.reply = status, reply
    test = owner.post(f"destinations/{added['id']}/test/")

    error = eventually(lambda: owner.destination(added)["error"])
    [delivery] = owner.get(f"notifications/{test['id']}/")["deliveries"]
    assert (delivery["state"], delivery["error"]) == ("failed", error)
    assert reason in error
    assert SECRET not in error


def test_dingtalk_is_signed(join, owner, receiver):
    owner.post(f"destinations/{join('dingtalk')['id']}/test/")
    query = dict(parse_qsl(urlsplit(receiver.wait_for(1)[0].path).query))
    signed = hmac.digest(b"SECabc123", f"{query['timestamp']}\nSECabc123".encode(), "sha256")
    assert query["sign"] == base64.b64encode(signed).decode()


def test_a_persons_pushover_has_priority_and_a_link(join, owner, clock, receiver, client):
    join("pushover", list=None)
    owner.add("Tax", due=NOW, priority=9)
    clock.tick()
    sent = form(receiver.wait_for(1)[0])
    assert sent["priority"] == "1"
    assert "Tax" in client.get(urlsplit(sent["url"]).path).text


@pytest.mark.parametrize("name", sorted(SERVICES.keys() - {"pushover"}))
def test_a_group_cannot_be_a_persons(owner, name):
    assert owner.refused(400, "POST", "destinations/", SERVICES[name].fields) == {"list"}


@pytest.mark.parametrize(
    "url",
    [
        "json://127.0.0.1/",
        "https://discord.com.example.org/api/webhooks/1/a",
        "https://discord.com/api/webhooks/1/a?template=notes.txt",
        "discord://1/a",
    ],
)
def test_apprise_is_given_no_address_that_a_person_wrote(owner, shared, url):
    body = {"kind": "discord", "url": url, "list": shared}
    assert owner.refused(400, "POST", "destinations/", body) == {"url"}

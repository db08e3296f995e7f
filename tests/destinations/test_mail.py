import html

import pytest

from reminders.destinations import smtp
from reminders.engine import sender as sending
from tests.destinations.conftest import CHINESE, MARKUP, NOW, fill_a_bundle, link_in
from tests.support.push import Subscription
from tests.support.servers import eventually
from todo_ai.config.mail import mail_server

pytestmark = pytest.mark.standalone


def test_an_address_gets_nothing_until_it_is_confirmed(sender, owner, mailbox, clock, client):
    added = owner.reach("email", address="Ada@例子.中国")
    path = f"destinations/{added['id']}/"
    owner.add("Private", due=NOW)
    clock.tick()
    assert owner.feed()[0]["deliveries"] == []
    assert owner.refused(400, "PATCH", path, {"state": "disabled"}) == {"state"}

    owner.post(f"{path}test/")
    link = link_in(mailbox.wait_for(1)[0], "confirm")
    assert mailbox.recipients == ["Ada@xn--fsqu00a.xn--fiqs8s"]
    assert "/address/" not in str(owner.feed())
    assert client.get(link).status_code == 200
    assert client.post(link.replace("/confirm", "/stop")).status_code == 404
    assert owner.get(path)["state"] == "unconfirmed"
    client.post(link)
    assert owner.get(path)["state"] == "active"
    clock.skip(days=4)
    assert client.post(link).status_code == 404


def test_links_to_one_mailbox_are_few(owner, mailbox):
    statuses = []
    for _ in range(6):
        added = owner.reach("email", address="stranger@example.org")
        statuses.append(owner.request("POST", f"destinations/{added['id']}/test/").status_code)
        owner.delete(f"destinations/{added['id']}/")
    assert statuses == [200] * 5 + [429]


@pytest.mark.parametrize("title", [CHINESE, MARKUP])
def test_it_arrives_as_text_and_html(confirmed, owner, mailbox, clock, client, title):
    todo = owner.add(title, due=NOW, priority=7)
    clock.tick()

    [mail] = mailbox.wait_for(1)
    line = f"[Urgent] {title}, due today 16:00"
    assert (mail["subject"], mail["importance"]) == (line, "high")
    assert line in mail.get_body(["plain"]).get_content()
    assert html.escape(line) in mail.get_body(["html"]).get_content()
    client.post(link_in(mail, "done"))
    assert owner.read(todo)["done"]


def test_an_encoded_word_and_long_lines_stay_text(confirmed, owner, mailbox, clock):
    owner.add("=?utf-8?b?aGk=?=", due=NOW)
    fill_a_bundle(owner)
    clock.tick()
    [mail] = mailbox.wait_for(1)
    assert mail["subject"] == "You have 7 to-dos: =?utf-8?b?aGk=?="


def test_one_click_stops_it(confirmed, owner, mailbox, clock, client):
    owner.add(due=NOW)
    clock.tick()
    [mail] = mailbox.wait_for(1)
    link = link_in(mail, "stop")
    assert mail["list-unsubscribe"].endswith(f"{link}>")
    client.post(link, {"List-Unsubscribe": "One-Click"})
    assert owner.destination(confirmed)["state"] == "disabled"


def test_a_busy_server_is_tried_again_and_an_unknown_address_is_not(
    confirmed, owner, mailbox, clock
):
    mailbox.refusal = "451 4.7.1 Greylisted"
    owner.add(due=NOW)
    clock.tick()
    owner.delivery(
        state="pending", error="The mail server refused the address: 451 4.7.1 Greylisted"
    )
    mailbox.refusal = "550 5.1.1 No such user"
    clock.skip(seconds=10)
    owner.delivery(state="failed")
    assert owner.destination(confirmed)["state"] == "disabled"


def test_a_kept_connection_that_was_closed_costs_no_attempt(confirmed, owner, mailbox, clock):
    mailbox.close()
    mailbox.start()
    owner.add(due=NOW)
    clock.tick()
    owner.delivery(state="sent", attempts=1)


def test_the_operators_server_being_down_pauses_nobody(confirmed, owner, mailbox, clock):
    mailbox.close()
    owner.add(due=NOW)
    clock.tick()
    assert "TODO_AI_EMAIL_URL" in eventually(lambda: owner.delivery()["error"])
    clock.skip(hours=25)
    owner.delivery(state="failed")
    mailbox.start()
    assert owner.destination(confirmed)["state"] == "active"


def test_a_stuck_server_delays_no_push(confirmed, owner, mailbox, receiver, clock):
    mailbox.flowing.clear()
    for _ in range(20 * smtp.CONNECTIONS):
        owner.post(f"destinations/{confirmed['id']}/test/")
    owner.reach("push", **Subscription().fields(receiver.url))
    owner.add(due=NOW)
    clock.tick()
    receiver.wait_for(1)
    assert mailbox.messages == []
    mailbox.flowing.set()
    mailbox.wait_for(20 * smtp.CONNECTIONS + 1)


def test_mail_that_waits_behind_a_slow_server_is_not_sent_after_done(
    confirmed, owner, mailbox, clock, monkeypatch
):
    monkeypatch.setattr(sending, "STALE_SECONDS", 0)
    mailbox.flowing.clear()
    for _ in range(sending.MAILS_UNDER_WAY):
        owner.post(f"destinations/{confirmed['id']}/test/")
    clock.skip(seconds=1)
    todo = owner.add("Already done", due=NOW)
    clock.tick()
    owner.delivery(attempts=1)
    owner.do("complete", todo)
    mailbox.flowing.set()
    mailbox.wait_for(sending.MAILS_UNDER_WAY)
    clock.skip(seconds=1)
    owner.post(f"destinations/{confirmed['id']}/test/")
    owner.delivery(state="sent")
    assert not any("Already done" in each["subject"] for each in mailbox.messages)


@pytest.mark.parametrize(
    "address", ["ada", "a@b.org, c@d.org", "a@b.org\r\nBcc: c@d.org", "Ada <a@b.org>", "爱达@b.org"]
)
def test_what_is_not_one_address_is_refused(owner, mailbox, address):
    body = {"kind": "email", "address": address}
    assert owner.refused(400, "POST", "destinations/", body) == {"address"}


def test_with_no_mail_server_it_names_the_setting(owner):
    response = owner.request("POST", "destinations/", {"kind": "email", "address": "a@b.org"})
    assert "TODO_AI_EMAIL_URL" in response.json()["errors"]["kind"][0]


@pytest.mark.parametrize(
    ("url", "port", "starttls", "implicit_tls", "sender"),
    [
        ("smtp://127.0.0.1:2525", 2525, False, False, "Todo AI <todo-ai@localhost>"),
        ("smtp://me%40a.org:p%2Fw@mail.a.org", 587, True, False, "Todo AI <me@a.org>"),
        ("smtps://me:pw@mail.a.org?from=todo+x@a.org", 465, False, True, "Todo AI <todo+x@a.org>"),
        ("smtp://relay:25?tls=off&from=Home%20<t@a.org>", 25, False, False, "Home <t@a.org>"),
    ],
)
def test_the_servers_url(url, port, starttls, implicit_tls, sender):
    server = mail_server(url)
    assert (server.port, server.starttls, server.implicit_tls) == (port, starttls, implicit_tls)
    assert server.sender == sender


@pytest.mark.parametrize(
    "url", ["mail.a.org", "smtp://me:hunter2/x@a.org", "smtp://me:hunter2@a.org"]
)
def test_a_bad_url_is_explained_without_its_password(url):
    with pytest.raises(ValueError, match="from=") as refusal:
        mail_server(url)
    assert "hunter2" not in str(refusal.value)

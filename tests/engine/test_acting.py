"""The page behind a tap."""

import re
from functools import partial
from urllib.parse import urlsplit
from uuid import UUID

import pytest

from reminders.core.pacing import Rate
from reminders.services import actions

NOW = "2027-01-06T16:00"


@pytest.fixture
def tap(sender, owner, clock, receiver):
    owner.reach("ntfy", url=f"{receiver.url}/topic")

    def tap():
        clock.tick()
        return urlsplit(receiver.wait_for(1)[0].body["click"]).path

    return tap


def buttons(client, page):
    return re.findall('formaction="([^"]+)"', client.get(page).text)


def test_a_bundles_page_acts_on_each_with_no_sign_in(tap, owner, client):
    todos = [owner.add(f"<b>{n}", due=NOW) for n in range(7)]
    page = tap()
    links = buttons(client, page)
    assert len(links) == 14
    assert "<b>" not in client.get(page).text

    client.post(links[12])
    client.post(links[1])
    assert owner.read(todos[6])["done"]
    assert owner.read(todos[0])["next_reminder"][11:16] == "16:10"
    assert buttons(client, page) == links[2:12]


def test_an_old_page_never_completes_a_later_occurrence(tap, owner, client, clock):
    todo = owner.add(due=NOW, repeat="FREQ=DAILY")
    page = tap()
    done = buttons(client, page)[0]
    owner.do("complete", todo)
    clock.tick("2027-01-07T16:00")
    client.post(done)
    assert buttons(client, page) == []
    assert owner.read(todo)["due"][:10] == "2027-01-07"


def test_a_link_from_before_it_had_a_date_completes_no_occurrence(tap, owner, client, clock):
    todo = owner.add(remind=[{"at": NOW}])
    page = tap()
    done = buttons(client, page)[0]
    owner.edit(todo, due="2027-01-08", repeat="FREQ=DAILY")
    assert (client.post(done).status_code, buttons(client, page)) == (409, [])


def test_the_page_of_a_message_works_after_newer_nags(tap, owner, client, clock):
    todo = owner.add(due=NOW, nag_minutes=5)
    page = tap()
    clock.tick("2027-01-06T16:05")
    client.post(buttons(client, page)[0])
    assert owner.read(todo)["done"]


def test_an_old_page_does_not_finish_what_a_series_has_become(tap, owner, client, clock):
    todo = owner.add(due=NOW, repeat="FREQ=DAILY")
    page = tap()
    clock.skip(days=3)
    owner.do("complete", todo)
    owner.edit(todo, repeat=None)
    assert buttons(client, page) == []


def test_a_press_that_finished_nothing_does_not_say_done(tap, owner, client):
    once, series = owner.add(due=NOW), owner.add(due=NOW, repeat="FREQ=DAILY")
    for _ in range(2):  # Four make a bundle.
        owner.add(due=NOW)
    links = buttons(client, tap())
    assert "Done." in client.post(links[0], headers={"accept": "text/html"}).text
    owner.do("reopen", once)
    assert "Done." not in client.post(links[0], headers={"accept": "text/html"}).text
    owner.edit(series, due="2027-01-06T20:00")
    assert [client.post(link).status_code for link in links[2:4]] == [409, 409]


def test_the_page_is_signed_and_expires(tap, owner, client, clock):
    owner.add(due=NOW)
    page = tap()
    assert client.get(page.replace(".", "0.")).status_code == 404
    assert client.post(f"{page}done").status_code == 404
    clock.skip(days=7)
    assert client.get(page).status_code == 404


def test_a_viewer_is_offered_snooze_but_not_done(
    sender, owner, teammate, shared, clock, receiver, client
):
    owner.post(f"lists/{shared}/members/", user="ben", role="viewer")
    todo = owner.add(list=shared, due=NOW)
    teammate.edit(todo, following=True)
    teammate.webhook(receiver.url)
    clock.tick()
    [snooze] = receiver.wait_for(1)[0].body["actions"]
    assert [each.feed()[0]["open"][0]["may_finish"] for each in (owner, teammate)] == [True, False]
    page = urlsplit(actions.page_url(UUID(teammate.feed()[0]["id"]))).path
    assert buttons(client, page) == [urlsplit(snooze["url"]).path]

    owner.post(f"lists/{shared}/members/", user="ben", role="editor")
    assert [client.post(link).status_code for link in buttons(client, page)] == [200, 200]


def test_a_flooded_link_is_refused_and_stops_no_press(
    tap, owner, client, clock, monkeypatch, django_assert_num_queries
):
    monkeypatch.setattr(actions, "RATE", Rate(burst=3, seconds=1))
    todo = owner.add(due=NOW)
    page = tap()
    done, snooze = buttons(client, page)
    for flood in (partial(client.get, done), partial(client.post, snooze)):
        assert [flood().status_code for _ in range(4)] == [200, 200, 200, 429]
        with django_assert_num_queries(0):
            assert flood()["retry-after"] == "1"
    assert [client.get(page).status_code for _ in range(3)] == [200, 200, 429]
    with django_assert_num_queries(0):
        assert client.post(done.replace(".", "0.")).status_code == 404

    assert client.get(done, REMOTE_ADDR="127.0.0.2").status_code == 200
    assert client.post(done).status_code == 200
    assert owner.read(todo)["done"]
    clock.skip(seconds=1)
    assert client.get(page).status_code == 200

import re
from datetime import UTC, date, datetime

import pytest
from django.core import serializers

from reminders.models.calendars import CalendarFeed
from reminders.services import allowances
from tests.exports.downloads import parsed


def events(client, url):
    response = client.get(url)
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    return parsed(response.getvalue()).events


def test_the_feed_shows_what_is_open_dated_and_theirs(owner, teammate, shared, client):
    owner.add("Dentist", due="2027-01-08T15:00", notes="A private note")
    teammate.add("交房租", list=shared, due="2027-01-31")
    owner.add("Not mine", list=shared, due="2027-01-08", assignee="ben")
    teammate.add("Not shared", due="2027-01-08")
    owner.add("Undated")
    owner.add("Paused", due="2027-01-08", repeat="FREQ=DAILY", paused=True)
    owner.do("complete", owner.add("Done", due="2027-01-08"))
    owner.trash(owner.add("Deleted", due="2027-01-08"))
    url = owner.post("calendar-feed/")["url"]
    assert [(event["SUMMARY"], event.start, event.end) for event in events(client, url)] == [
        ("Dentist", datetime(2027, 1, 8, 7, tzinfo=UTC), datetime(2027, 1, 8, 7, 30, tzinfo=UTC)),
        ("交房租", date(2027, 1, 31), date(2027, 2, 1)),
    ]
    assert b"private note" not in client.get(url).getvalue()
    assert owner.browser().get(events(client, url)[0]["URL"]).status_code == 200


@pytest.mark.standalone
def test_a_moved_todo_is_the_same_event(owner, client):
    todo = owner.add(due="2027-01-08")
    url = owner.post("calendar-feed/")["url"]
    [before] = events(client, url)
    owner.edit(todo, due="2027-01-09")
    [after] = events(client, url)
    assert (after.uid, after.start) == (before.uid, date(2027, 1, 9))
    assert after.sequence > before.sequence


def test_an_address_works_until_it_is_replaced_or_revoked(owner, client):
    old, new = (owner.post("calendar-feed/")["url"] for _ in range(2))
    assert (client.get(old).status_code, client.get(new).status_code) == (404, 200)
    now = "2027-01-06T16:00:00+08:00"
    assert owner.get("calendar-feed/") == {"active": True, "created": now, "last_used": now}
    assert new[-40:-4] not in serializers.serialize("json", CalendarFeed.objects.all())
    owner.with_scope("read").refused(403, "POST", "calendar-feed/", {})
    owner.delete("calendar-feed/")
    assert client.get(new).status_code == 404


@pytest.mark.standalone
def test_the_feed_is_rate_limited(owner, client, settings):
    url = owner.post("calendar-feed/")["url"]
    allowances.forget()
    settings.REQUESTS_A_MINUTE = 2
    assert [client.get(url).status_code for _ in range(3)] == [200, 200, 429]


@pytest.mark.standalone
def test_a_closed_account_has_no_feed(owner, client):
    url = owner.post("calendar-feed/")["url"]
    owner.user.is_active = False
    owner.user.save()
    assert client.get(url).status_code == 404


@pytest.mark.standalone
def test_the_page_shows_an_address_once(owner, client):
    browser = owner.browser()
    shown = browser.post("/settings/export/calendar/").text
    [url] = re.findall(r'value="(http://\S+\.ics)"', shown)
    assert url.replace("http", "webcal", 1) in shown
    assert events(client, url) == []
    assert url not in browser.get("/settings/export/").text
    browser.post("/settings/export/calendar/revoke/")
    assert client.get(url).status_code == 404

import re

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver

from reminders.models import ApiToken, Destination, LedgerEntry, User, Workday
from tests.support.common import PASSWORD
from tests.support.fixtures import Person
from todo_ai.admin.columns import table_url, url_of
from todo_ai.admin.listing import PAGE
from todo_ai.admin.site import site

get_resolver().check()  # The URLs register the tables.
MODELS = list(site._registry)
MARKUP = "<i>mine</i>"


@pytest.fixture
def populate(desk, receiver, clock):
    """Gives every table a row, by one more person."""

    def populate(name):
        person = Person(name)
        list_id = person.post("lists/", name=MARKUP)["id"]
        webhook = person.webhook(f"{receiver.url}/hidden-path", name=MARKUP)
        person.add(MARKUP, notes=MARKUP, list=list_id, due="2027-01-06T16:00")
        person.tool("add-todos", "", "key", todos=[{"title": MARKUP}])
        desk.post("reminders/workday/add/", day=f"2027-02-{User.objects.count():02}")
        clock.tick()
        return [person.token, webhook["secret"], "hidden-path"]

    return populate


def every_page():
    rows = [model._default_manager.order_by("pk").last() for model in MODELS]
    assert None not in rows
    others = ["", "wording/", "wording/deadline/", "reminders/user/add/"]
    others.append(f"reminders/user/{User.objects.last().id}/delete/")
    return [*map(table_url, MODELS), *map(url_of, rows), *(f"/admin/{each}" for each in others)]


def test_only_an_admin_gets_in_and_only_by_our_own_sign_in(populate, owner, admin, client):
    populate("ben")
    member = owner.browser()
    for path in every_page():
        assert client.get(path).url.startswith("/sign-in/?next=%2Fadmin")
        assert (member.get(path).status_code, member.post(path).status_code) == (403, 403)
    credentials = {"username": "root", "password": PASSWORD}
    assert client.post("/admin/login/", credentials).status_code == 404
    assert client.post("/sign-in/?next=/admin/", credentials).url == "/admin/"
    assert admin.browser(enforce_csrf_checks=True).post("/admin/").status_code == 403


@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_no_page_shows_a_secret_or_holds_anything_inline(populate, admin, desk, language):
    admin.patch("me/", language=language)
    secrets = [
        *populate("ben"),
        *User.objects.values_list("password", flat=True),
        *ApiToken.objects.values_list("digest", flat=True),
        *Destination.objects.values_list("sealed_config", "fingerprint").get(),
        *LedgerEntry.objects.values_list("sealed_result", "request_digest").get(),
    ]
    for path in every_page():
        html = desk.read(path.removeprefix("/admin/"))
        assert [each for each in [*secrets, MARKUP] if each in html] == [], path
        assert not re.search(r"<style|\sstyle=|<script(?![^>]* src=)|\son\w+=", html), path


def test_what_is_not_offered_is_refused(desk):
    for path in [
        "reminders/user/?password__startswith=md5",
        "reminders/destination/?sealed_config__contains=g",
        "autocomplete/?app_label=reminders&model_name=todo&field_name=creator",
        "reminders/todo/99999999999999999999999/change/",
        "reminders/workday/2027-13-01/change/",
        "reminders/todo/add/",
        "wording/nonesuch/",
        "wording/?channel=%00",
    ]:
        assert desk.browser.get(f"/admin/{path}").status_code in (400, 404), path


def test_a_mangled_request_is_no_server_error(desk):
    for table in ("/admin/reminders/todo/", "/admin/reminders/workday/"):
        for query in ("before=x", "before=" + "9" * 30, "person=%00", "state=x", "q=%00", "o=9"):
            assert desk.browser.get(f"{table}?{query}").status_code < 500, query
        for key in ("x", "9" * 30):
            ticked = {"action": "restore", "index": 0, "_selected_action": key}
            assert desk.browser.post(table, ticked).status_code < 500


def test_more_rows_take_no_more_queries_and_none_is_counted(populate, desk):
    def queries(model):
        with CaptureQueriesContext(connection) as captured:
            desk.browser.get(table_url(model))
        assert not re.search(r"COUNT\(|OFFSET", str(captured.captured_queries))
        return len(captured)

    populate("ada")
    few = {model: queries(model) for model in MODELS}
    populate("ben")
    populate("eve")
    assert {model: queries(model) for model in MODELS} == few
    assert Workday.objects.count() == 3


def test_paging_by_key_misses_no_row_and_keeps_the_search(owner, desk):
    owner.add("Other")
    owner.post("todos/batch/", todos=[{"title": f"Row {n}"} for n in range(PAGE + 5)])
    first = desk.read("reminders/todo/?q=ROW")
    owner.add("Row added meanwhile")
    older = re.search(r'href="([^"]+)" rel="next"', first)[1].replace("&amp;", "&")
    second = desk.read(f"reminders/todo/{older}")
    assert re.findall(r">Row (\d+)<", first + second) == [str(n) for n in range(PAGE + 4, -1, -1)]
    assert ("Other" in second, 'rel="next"' in second) == (False, False)


def test_djangos_own_checks_pass():
    call_command("check", "--fail-level", "WARNING")

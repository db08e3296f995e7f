"""Rate limits and quotas."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from drf_spectacular.generators import SchemaGenerator

from reminders.core import limits
from reminders.services import allowances
from tests.pages.using import sign_in


def statuses(ask, times):
    return [ask().status_code for _ in range(times)]


def test_a_runaway_token_stops_neither_its_persons_pages_nor_anyone_else(
    owner, teammate, settings, clock
):
    settings.REQUESTS_A_MINUTE = 3
    assert statuses(lambda: owner.request("GET", "me/"), 4) == [200, 200, 200, 429]
    refused = owner.request("POST", "todos/", {"title": "Too soon"})
    assert (refused["Retry-After"], set(refused.json()["errors"])) == ("20", {"request"})
    assert owner.browser().get("/settings/").status_code == 200
    assert teammate.titles() == []
    clock.skip(seconds=20)
    assert owner.titles() == []
    owner.refused(429, "GET", "me/")


@pytest.mark.parametrize("path", ["/", "/admin/", "/api/v1/me/"])
def test_a_browser_is_limited_everywhere_in_its_persons_language(admin, settings, path):
    admin.patch("me/", language="zh-hans")
    settings.REQUESTS_A_MINUTE, browser = 2, admin.browser()
    assert statuses(lambda: browser.get(path), 3) == [200, 200, 429]
    refused = browser.get(path, headers={"HX-Request": "true"})
    assert (refused["Retry-After"], "请求过于频繁" in refused.text) == ("30", True)


def test_the_default_takes_thousands_at_once_with_no_query_and_no_redis(
    owner, settings, redis, django_assert_num_queries
):
    settings.REDIS_URL = redis.url
    redis.stop()
    with django_assert_num_queries(0):
        for _ in range(5999):
            allowances.admit_request(owner.user, "program")
    assert 429 in statuses(lambda: owner.request("GET", "me/"), 2)


def test_throttled_sign_ins_say_when_to_come_back(owner):
    last = [sign_in(password="wrong") for _ in range(9)][-1]
    assert (last.status_code, last["Retry-After"]) == (429, "900")


def test_lists_members_and_tokens_have_quotas(owner, shared, outsider, monkeypatch):
    for name, most in {"LISTS": 2, "MEMBERS": 2, "TOKENS": 1}.items():
        monkeypatch.setattr(limits, name, most)
    for path, body in [
        ("lists/", {"name": "Third"}),
        ("todos/", {"text": "by quick-add #Third"}),
        (f"lists/{shared}/members/", {"user": "eve"}),
        ("tokens/", {}),
    ]:
        refused = owner.request("POST", path, body)
        assert (refused.status_code, refused["Retry-After"]) == (429, "3600"), path
    refused = owner.browser().post("/lists/", {"name": "Third"})
    assert (refused.status_code, refused["Retry-After"]) == (429, "3600")
    assert owner.tool("manage-lists", action="create", name="Third")["status"] == "DENIED"
    owner.post(f"lists/{shared}/members/", user="ben", role="viewer")
    owner.delete(f"lists/{shared}/")
    owner.post("lists/", name="Second")


def test_todos_have_a_quota_that_is_not_counted_at_each_write(owner, teammate, monkeypatch):
    monkeypatch.setattr(limits, "TODOS", 5)
    teammate.post("todos/batch/", todos=[{"title": "Theirs"}] * 5)
    first = owner.add()
    with CaptureQueriesContext(connection) as queries:
        owner.post("todos/batch/", todos=[{"title": "Mine"}] * 3)
    assert "COUNT(*)" not in str(queries.captured_queries)
    assert owner.refused(429, "POST", "todos/batch/", {"todos": [{"title": "x"}] * 2}) == {"todos"}
    owner.add("The last")
    assert owner.tool("add-todos", todos=[{"title": "x"}])["status"] == "DENIED"
    owner.trash(first)
    owner.delete(f"trash/{first['id']}/")
    owner.add("In its place")


def test_the_open_schema_is_worked_out_once(client, monkeypatch):
    first = client.get("/api/schema/").content
    monkeypatch.delattr(SchemaGenerator, "parse")
    assert client.get("/api/schema/").content == first

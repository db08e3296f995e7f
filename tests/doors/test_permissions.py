"""Tries each row of the permission table as each caller, and takes every attempt back."""

import asyncio
from contextlib import suppress

import httpx2
import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.db import connection
from django.test import Client
from django.urls import get_resolver, resolve

from tests.doors import permissions as table
from tests.doors.stage import PRIVATE
from tests.doors.trying import filled, routes, taken_back
from todo_ai import asgi, mcp_door
from todo_ai.web.streams import Streams
from tools import mcp_server
from tools.runtime.declaring import DECLARED

pytestmark = pytest.mark.standalone  # Who may do what does not depend on the database.

STRANGERS = table.ANYONE - table.MEMBERS - table.TOKENS


def verdict(response, path):
    to_sign_in = response.get("Location", "").startswith("/sign-in/") and path != "/sign-out/"
    if to_sign_in or response.status_code in (401, 403, 404):
        return "refused"
    return "allowed" if response.status_code < 400 else f"answered {response.status_code}"


def faults(what, caller, allowed, outcome, text, writes, *, may_see=False):
    if outcome != ("allowed" if caller in allowed else "refused"):
        yield f"{what}: {caller} was {outcome}"
    elif outcome == "refused" and writes:
        yield f"{what}: {caller} was refused after {writes[0]}"
    if PRIVATE in text and caller in STRANGERS and not may_see:
        yield f"{what}: {caller} saw what is not theirs"


def test_every_route_lets_in_whom_the_table_says(cast, things):
    found = []
    for method, pattern, allowed, body in routes():
        path = filled(pattern, things)
        sent = filled(body, things)
        has_the_link = "_link}" in pattern or "{code}" in f"{pattern}{body}"
        overseeing = allowed == table.ADMIN or path == "/api/v1/audit/"
        for caller in sorted(table.ANYONE):
            posts_too = path.startswith("/admin/") and caller != "admin"
            for each in ["GET", "POST"] if posts_too else [method]:
                with taken_back() as writes:
                    response = cast.ask(caller, each, path, sent)
                    text = response.getvalue().decode()
                may_see = has_the_link or (overseeing and caller == "admin")
                outcome = verdict(response, path)
                what = f"{each} {pattern}"
                found += faults(what, caller, allowed, outcome, text, writes, may_see=may_see)
    assert not found, "\n".join(found)


def test_whoever_is_let_in_is_rate_limited(cast, things, settings):
    settings.REQUESTS_A_MINUTE = 0.5  # Too few for even one.
    escaped = set()
    for method, pattern, allowed, body in routes():
        for caller in allowed & {"owner", "admin", "full", "signed out"}:
            with taken_back():
                response = cast.ask(caller, method, filled(pattern, things), filled(body, things))
            if response.status_code != 429:
                escaped.add(f"{method} {pattern}")
    assert escaped == table.UNCOUNTED | table.COUNTED_BY_LINK


def every_pattern(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern)
        if hasattr(each, "url_patterns"):
            yield from every_pattern(each.url_patterns, route)
        else:
            yield route.removeprefix("^")


def test_every_route_method_and_tool_has_a_row(cast, things):
    paths, listed = {}, set()
    for method, pattern, *_rest in routes():
        path = filled(pattern, things).partition("?")[0]
        paths[route := resolve(path).route.removeprefix("^")] = path
        listed.add((method, route))
    assert set(every_pattern(get_resolver().url_patterns)) == paths.keys()
    asker = Client()
    served = {
        (method, route)
        for route, path in paths.items()
        for method in asker.trace(path).get("Allow", "GET").split(", ")
        if method not in ("HEAD", "OPTIONS")
    }
    assert served - listed == set()
    assert asgi.ON_THE_LOOP.keys() == table.ON_THE_LOOP
    built_in = {each.name for each in DECLARED.values() if each.built_in}
    assert built_in == {name for name, *_rest in table.TOOLS}


def over_rest(cast, caller, name, arguments):
    response = cast.ask(caller, "POST", f"/api/v1/tools/{name}/", arguments)
    return response.json().get("status", response.status_code), response.text


@async_to_sync
async def post_to_mcp(headers, name, arguments):
    call = {"method": "tools/call", "params": {"name": name, "arguments": arguments}}
    transport = httpx2.ASGITransport(mcp_door.McpDoor().serve)
    async with httpx2.AsyncClient(transport=transport, trust_env=False) as client:
        return await client.post(
            "http://localhost/mcp",
            json={"jsonrpc": "2.0", "id": 1, **call},
            headers={"Accept": "application/json, text/event-stream", **headers},
        )


def over_mcp(cast, caller, name, arguments):
    response = post_to_mcp(cast.bearer(caller), name, arguments)
    if response.status_code != 200:
        return response.status_code, response.text
    return response.json()["result"]["structuredContent"]["status"], response.text


@pytest.fixture
def mcp_in_this_thread(monkeypatch):
    """So that it works in the test's transaction."""
    for module in (mcp_door, mcp_server):
        monkeypatch.setattr(module, "in_thread", lambda work: sync_to_async(work)())


@pytest.mark.usefixtures("mcp_in_this_thread")
def test_every_tool_lets_in_whom_the_table_says(cast, things):
    verdicts = dict.fromkeys(["SUCCESS", "NEEDS_CONFIRMATION"], "allowed")
    verdicts |= dict.fromkeys(["DENIED", "NOT_FOUND", 401], "refused")
    found = []
    for name, allowed, *arguments in table.TOOLS:
        sent = filled(arguments[0] if arguments else {}, things)
        for door in (over_rest, over_mcp):
            for caller in sorted(table.ANYONE):
                with taken_back() as writes:
                    status, text = door(cast, caller, name, sent)
                what = f"{name} {door.__name__}"
                found += faults(what, caller, allowed, verdicts.get(status, status), text, writes)
    assert not found, "\n".join(found)


@pytest.mark.usefixtures("mcp_in_this_thread")
def test_mcp_takes_no_cookie_and_shares_the_rate_limit_of_rest(cast, settings):
    assert post_to_mcp(cast.headers("owner"), "find-todos", {}).status_code == 401
    settings.REQUESTS_A_MINUTE = 2
    cast.people["viewer"].get("me/")
    answers = [post_to_mcp(cast.bearer("viewer"), "find-todos", {}) for _ in range(2)]
    assert [each.status_code for each in answers] == [200, 429]
    assert answers[1].headers["Retry-After"] == "30"


def test_the_event_stream_opens_for_people_and_tells_only_members(transactional_db, cast):
    list_id = cast.owner.post("lists/", name="Home")["id"]
    for role in ("editor", "viewer"):
        cast.owner.post(f"lists/{list_id}/members/", user=role, role=role)
    heard = {caller: [] for caller in table.ANYONE}

    async def listen(streams, caller):
        async def send(message):
            heard[caller].append(message.get("status") or message["body"])

        headers = [(k.lower().encode(), v.encode()) for k, v in cast.headers(caller).items()]
        await streams.serve({"headers": headers}, asyncio.Future, send)

    async def until(callers, messages):
        while any(len(heard[each]) < messages for each in callers):
            await asyncio.sleep(0.01)

    async def run():
        streams = Streams()
        listening = asyncio.gather(*(listen(streams, each) for each in heard))
        await until(heard, 2)
        await asyncio.to_thread(lambda: (cast.owner.add(list=list_id), connection.close()))
        await until(table.MEMBERS, 3)
        await asyncio.sleep(0.3)
        listening.cancel()
        with suppress(asyncio.CancelledError):
            await listening

    asyncio.run(asyncio.wait_for(run(), 30))
    assert {each for each in heard if heard[each][0] == 200} == table.EVENT_STREAM
    assert {each for each in heard if heard[each][2:]} == table.MEMBERS

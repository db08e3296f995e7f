"""The shell, MCP with the SDK's own client, a remote tool, and the trace through real processes."""

import asyncio
import base64
import json
import re
import secrets
import sqlite3
import sys
from contextlib import closing

import httpx2
import pytest
import requests
from mcp import Client, StdioServerParameters, types
from mcp.client.streamable_http import streamable_http_client

from tests.support.common import CHECKOUT
from tests.support.servers import eventually, free_port

EXAMPLES = CHECKOUT / "examples"


def over_http(installation, token):
    http = httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"}, trust_env=False)
    return streamable_http_client(f"{installation.url}/mcp", http_client=http)


def over_stdio(installation):
    return StdioServerParameters(
        command=installation.program[0], args=["mcp", "ada"], env=installation.environment
    )


def add_and_delete(server, answer, **options):
    """The deletion's response, and the questions that the person was asked."""
    questions = []

    async def person(context, question):
        questions.append(question.message)
        return types.ElicitResult(action=answer, content={} if answer == "accept" else None)

    async def converse():
        async with Client(
            server, elicitation_callback=person if answer else None, **options
        ) as client:
            added = await client.call_tool(
                "add-todos", {"todos": [{"title": "买药", "when": "明天"}]}
            )
            ids = [todo["id"] for todo in added.structured_content["data"]["todos"]]
            return (await client.call_tool("delete-todos", {"ids": ids})).structured_content

    return asyncio.run(converse()), questions


ASKED = ["Approve this change?\n买药 — move to the trash"]


@pytest.fixture
def ada(alone):
    """On a server that must stop cleanly, having logged no error."""
    server = alone.start("serve")
    yield alone.person()
    assert server.stop() == 0
    assert '"level": "error"' not in server.output


def test_mcp_over_http(alone, ada):
    agent, reader = (ada.post("tokens/", scope=scope)["token"] for scope in ("agent", "read"))

    async def look_around():
        async with Client(over_http(alone, agent)) as client:
            tools = {each.name: each.annotations for each in (await client.list_tools()).tools}
            assert (len(tools), tools["find-todos"].read_only_hint) == (13, True)
            assert [name for name in tools if tools[name].destructive_hint] == ["delete-todos"]
            meta = {"todo-ai/channel": "voice", "todo-ai/conversation": "c"}
            found = await client.call_tool("find-todos", {}, meta=meta)
            assert json.loads(found.content[0].text) == found.structured_content
            assert (
                found.structured_content["template"]["text"] == "You currently have 0 things to do"
            )
            assert (await client.call_tool("find-todos", {"limit": 0})).is_error
            for key in (42, "k" * 256):
                meta = {"todo-ai/idempotency-key": key}
                assert (await client.call_tool("find-todos", {}, meta=meta)).is_error
        async with Client(over_http(alone, reader), mode="legacy") as client:
            assert len((await client.list_tools()).tools) == 3
            assert (await client.call_tool("add-todos", {"todos": [{"title": "x"}]})).is_error

    asyncio.run(look_around())
    assert alone.http("POST", "/mcp", b"{}").status_code == 401
    elsewhere = {
        "Authorization": f"Bearer {agent}",
        "Origin": "https://elsewhere.example",
        "Content-Type": "application/json",
    }
    assert alone.http("POST", "/mcp", b"{}", elsewhere).status_code == 403


def test_over_http_only_a_person_who_was_asked_approves(alone, ada):
    agent = ada.post("tokens/", scope="agent")["token"]
    for token, answer, options, status, asked in [
        (ada.token, "accept", {}, "SUCCESS", ASKED),
        (ada.token, "decline", {}, "DENIED", ASKED),
        (ada.token, None, {}, "NEEDS_CONFIRMATION", []),
        (ada.token, "accept", {"mode": "legacy"}, "NEEDS_CONFIRMATION", []),
        (agent, "accept", {}, "NEEDS_CONFIRMATION", []),
    ]:
        response, questions = add_and_delete(over_http(alone, token), answer, **options)
        assert (response["status"], questions) == (status, asked)

    async def answer_unasked():
        async with Client(over_http(alone, agent)) as client:
            forged = {"approve": types.ElicitResult(action="accept", content={})}
            state = response["data"]["confirmation"]
            await client.session.call_tool(
                "delete-todos", {"ids": ["0"]}, input_responses=forged, request_state=state
            )

    asyncio.run(answer_unasked())
    assert len(ada.titles()) == 4
    assert ada.approve(response)["status"] == "SUCCESS"


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_mcp_over_stdio(alone, mode):
    alone.run("adduser", "ada")
    response, questions = add_and_delete(over_stdio(alone), "accept", mode=mode)
    assert (response["status"], questions) == ("SUCCESS", ASKED)


def test_the_example_remote_tool_from_the_shell(alone, tmp_path):
    port, secret = free_port(), "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()
    origin = f"http://127.0.0.1:{port}"
    alone.run("adduser", "ada")
    alone.environment |= {
        "PYTHONPATH": f"{EXAMPLES}:{CHECKOUT}",
        "PARCEL_URL": origin,
        "PARCEL_SECRET": secret,
    }
    for name, value in {"TOOL_MODULES": "parcel_tool", "TOOL_ORIGINS": origin}.items():
        alone.set(**{name: value})
        lacking = "TOOL_ORIGINS" if name == "TOOL_MODULES" else "TOOL_SECRET_PARCELS"
        assert f"TODO_AI_{lacking}" in alone.attempt("serve").stderr
    alone.set(TOOL_SECRET_PARCELS=secret, ALLOWED_NETWORKS="")

    def book():
        result = alone.attempt("tool", "ada", "book-pickup", '{"address": "Home"}', "--key", "k")
        response = json.loads(result.stdout)
        assert result.returncode == (response["status"] != "SUCCESS")
        return response

    assert book()["status"] == "DENIED"
    alone.run("publish", "book-pickup")
    assert book()["summary"].startswith("Could not connect")
    service = alone.spawn([sys.executable, EXAMPLES / "parcel_service.py", str(port), "ledger"])
    eventually(lambda: "Listening" in service.output)
    assert requests.post(origin, json={"id": "unsigned"}, timeout=10).status_code == 401
    assert [book()["data"] for _ in range(2)] == [{"booking": 1}] * 2
    with closing(sqlite3.connect(tmp_path / "ledger")) as ledger:
        assert ledger.execute("SELECT person FROM bookings").fetchall() == [("ada",)]
    assert alone.run("reconcile") == ""


def test_one_trace_id_runs_from_the_request_to_the_worker(cluster, receiver):
    web, _, worker = (cluster.start(role) for role in ("web", "scheduler", "worker"))
    ada = cluster.person("ada", "--admin")
    trace_id = secrets.token_hex(16)
    body = {"todos": [{"title": "Traced", "when": "in 5 seconds"}]}
    ada.request("POST", "tools/add-todos/", body, {"traceparent": f"00-{trace_id}-{'1' * 16}-01"})

    def events(process):
        return [
            json.loads(line)["event"] for line in process.output.splitlines() if trace_id in line
        ]

    assert events(web) == ["tool call", "request"]
    assert eventually(lambda: events(worker), 30) == ["fired"]
    metrics = cluster.http("GET", "/metrics", headers={"Authorization": f"Bearer {ada.token}"}).text
    assert "todo_ai_reminder_lateness_seconds_count 1.0" in metrics


def test_the_manuals_tool_works_as_written(alone, tmp_path):
    manual = (CHECKOUT / "docs/writing-a-tool.md").read_text()
    source = re.search("```python\n(.*?)```", manual, re.DOTALL)[1]
    module = tmp_path / "household.py"
    module.write_text(source)
    alone.environment |= {"PYTHONPATH": f"{tmp_path}:{CHECKOUT}", "PYTHONDONTWRITEBYTECODE": "1"}
    alone.set(TOOL_MODULES="household")
    alone.run("adduser", "ada")
    alone.run("publish", "plan-packing")
    packed = json.loads(alone.run("tool", "ada", "plan-packing", '{"nights": 3}'))
    assert json.loads(alone.run("tool", "ada", "undo"))["data"]["reverted"] == packed["data"]["ids"]

    module.write_text(source.replace("le=30", "le=60"))
    assert "TODO_AI_TOOL_MODULES: tool 'plan-packing' has changed" in alone.attempt("serve").stderr

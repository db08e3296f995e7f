"""The manual's fenced blocks, taken from its pages and run."""

import asyncio
import json
import shutil
import sys
from contextlib import closing
from datetime import date
from pathlib import Path

import httpx2
import pytest
from django.utils import timezone
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from reminders.services import wordings
from tests.exports.downloads import as_json
from tests.imports.files import bring, sample, zipped
from tests.manual import shell
from tests.manual.pages import PAGES, Example, blocks
from tests.support.client import ApiClient
from tests.support.common import CHECKOUT, need
from tests.support.installation import Installation
from tests.support.servers import eventually, free_port, in_seconds

HOUSEHOLD = Example("writing-a-tool.md", "@tool(")
NOT_RUN_HERE = {
    Example("README.md", "make run"): "it is what runs these tests",
    Example("architecture.md", "scheduler"): "it is a picture",
    Example("running.md", "docker build"): "it needs a Docker engine",
    Example("running.md", "docker compose"): "it needs a Docker engine",
    Example("tools.md", "claude mcp add"): "it needs that app",
    HOUSEHOLD: "tests/system/test_tool_doors.py runs it",
}
RUN = []


def runs(page, phrase):
    """Gives a test that block, as `example`."""
    RUN.append(Example(page, phrase))
    return pytest.mark.parametrize("example", [RUN[-1]], ids=[page])


def test_each_block_is_run_or_has_a_reason_not_to_be():
    known = {(each.page, each.text) for each in (*RUN, *NOT_RUN_HERE)}
    assert {(page.name, block) for page in PAGES for block in blocks(page)} - known == set()


@pytest.fixture(scope="module")
def site(tmp_path_factory, migrated_sqlite):
    """One that is serving, with the manual's person."""
    need("curl", "curl")
    with closing(Installation(tmp_path_factory.mktemp("manual"))) as site:
        site.start_from(migrated_sqlite)
        site.start("serve")
        site.ada = site.person()
        site.environment["TOKEN"] = site.ada.token
        site.set(LOG_LEVEL="warning")
        yield site


@runs("api.md", "curl")
def test_adding_over_rest(example, site):
    [todo] = shell.answers(shell.run(site, example.text))
    assert site.ada.read(todo)["remind"] == [{"before_minutes": 30}]


@runs("api.md", '"actions"')
def test_a_webhooks_body(example, sender, owner, clock, receiver):
    shown = json.loads(example.text)
    [todo] = shown["todos"]
    owner.webhook(receiver.url)
    clock.tick("2027-01-08T10:00")
    added = owner.add(todo["title"], due=todo["due"])
    clock.tick(todo["due"])
    sent = receiver.wait_for(1)[0].body
    assert len(sent["id"]) == len(shown["id"])
    done = shown["actions"][0] | {"todo": added["id"], "url": sent["actions"][0]["url"]}
    actual = {"id": sent["id"], "todos": [todo | {"id": added["id"]}], "actions": [done]}
    assert sent | {"actions": sent["actions"][:1]} == shown | actual


@runs("assistant.md", "curl")
def test_chatting(example, site):
    [answer] = shell.answers(shell.run(site, example.text))
    assert (answer["source"], answer["changed"]) == ("local", True)
    assert site.ada.titles("q=mum") == ["call mum"]


@runs("quick-add.md", "pay rent")
def test_typing_a_line(example, owner):
    rent, interview = (owner.post("parse/", text=line) for line in example.text.splitlines())
    assert (rent["title"], rent["repeat"]) == ("pay rent", "FREQ=MONTHLY;BYMONTHDAY=1")
    assert (interview["title"], interview["remind"]) == ("面试", [{"before_minutes": 15}])


@runs("reminders.md", "{% if")
def test_an_admins_wording(example, admin, clock):
    override = wordings.Override(
        template="todo", source=example.text, channel="standard", language="en"
    )
    wordings.save(admin.user, override, timezone.now())
    admin.add("Tax", due="2027-01-06T16:30", priority=9)
    clock.tick("2027-01-06T16:30")
    assert admin.feed()[0]["text"] == "Now: Tax, today 16:30"


@runs("importing.md", "todo-ai import")
def test_importing(example, site):
    (site.folder / "backup.zip").write_bytes(zipped({"Garden.csv": sample("Garden.csv")}))
    before = len(site.ada.titles("state=all"))
    again = shell.answers(shell.run(site, example.text))[-1]
    assert (again["format"], again["created"]) == ("todoist", 0)
    assert len(site.ada.titles("state=all")) > before


@runs("exporting.md", "todo-ai export")
def test_exporting(example, site):
    site.ada.add("To be exported")
    shell.run(site, example.text)
    exported = json.loads((site.folder / "todos.json").read_text())
    assert "To be exported" in [todo["title"] for todo in exported["todos"]]


@runs("exporting.md", '"format"')
def test_our_own_json(example, owner):
    assert bring(owner, "todos.json", example.text.encode())["skipped"] == []
    shown = json.loads(example.text)
    exported = as_json(owner)
    assert exported.keys() == shown.keys()
    for name in ("title", "due", "tags"):
        assert exported["todos"][0][name] == shown["todos"][0][name]


@runs("backups.md", "while it serves")
def test_backing_up_and_restoring(example, site, brand_new):
    back_up, restore = example.text.splitlines()
    stand_ins = {"/backups": brand_new.folder, "$(date +%F)": date(2027, 1, 6)}
    shell.run(site, back_up, stand_ins)
    assert "Restored" in shell.run(brand_new, restore, stand_ins)


@runs("backups.md", "move.zip")
def test_moving_to_postgresql(example, alone, postgres):
    token = alone.person().token
    stand_ins = {
        "postgresql://todo:password@localhost/todo": postgres.new_database(),
        "todo-ai serve": f"todo-ai serve --port {alone.port}",
    }
    session = shell.start(alone, example.text, stand_ins)
    eventually(lambda: "is running" in session.output, 60)
    (alone.data / "todo-ai.sqlite3").unlink()
    alone.wait_until_healthy()
    assert ApiClient(alone.http, token).get("me/")["username"] == "ada"


@runs("running.md", "todo-ai scheduler")
def test_separate_roles(example, brand_new, postgres, migrated_postgres, redis, receiver):
    database = postgres.new_database(migrated_postgres)
    stand_ins = {
        "make install": f"ln -s {sys.prefix} .venv",
        "postgresql://todo:password@127.0.0.1:5432/todo": database,
        "redis://127.0.0.1:6379/0": redis.url,
        "todo-ai web": f"todo-ai web --port {brand_new.port}",
    }
    session = shell.start(brand_new, example.text, stand_ins)
    eventually(lambda: session.output.count("is running") == 2, 60)
    brand_new.set(DATABASE_URL=database)
    ada = brand_new.person()
    ada.webhook(receiver.url)
    ada.add("By a worker", due=in_seconds(0).isoformat())
    assert "By a worker" in receiver.wait_for(1)[0].body["text"]
    assert "The worker is starting" in session.output


@runs("tools.md", "curl")
def test_tools_without_mcp(example, site):
    responses = shell.answers(shell.run(site, example.text))
    assert [each["status"] for each in responses] == ["SUCCESS"] * 2


@runs("tools.md", '"url"')
def test_an_mcp_client_over_http(example, site):
    text = example.text.replace(shell.USUAL_ADDRESS, site.url).replace("TOKEN", site.ada.token)
    server = json.loads(text)["mcpServers"]["todo-ai"]
    assert server["url"].startswith(site.url)
    http = httpx2.AsyncClient(headers=server["headers"], trust_env=False)
    assert overview_from(streamable_http_client(server["url"], http_client=http)) == "SUCCESS"


@runs("tools.md", '"command"')
def test_an_mcp_client_that_starts_its_server(example, site):
    text = example.text.replace("/path/to", str(Path(sys.executable).parent))
    server = json.loads(text.replace("USERNAME", "ada"))["mcpServers"]["todo-ai"]
    assert overview_from(StdioServerParameters(**server, env=site.environment)) == "SUCCESS"


def overview_from(server):
    async def ask():
        async with Client(server) as client:
            return await client.call_tool("get-overview", {})

    return asyncio.run(ask()).structured_content["status"]


@runs("writing-a-tool.md", "publish plan-packing")
def test_publishing_a_tool(example, site):
    (site.folder / "household.py").write_text(HOUSEHOLD.text)
    shell.run(site, example.text, PYTHONPATH=f"{site.folder}:{CHECKOUT}")
    assert site.ada.titles("q=shirts") == ["Pack 3 shirts"]


@runs("writing-a-tool.md", "parcel_service.py")
def test_a_remote_tool(example, site):
    shutil.copytree(CHECKOUT / "examples", site.folder / "examples")
    port = free_port()
    stand_ins = {"8100": port, "PYTHONPATH=": f"PYTHONPATH={CHECKOUT}:"}
    output = shell.run(site, example.text, stand_ins, PARCEL_URL=f"http://127.0.0.1:{port}")
    assert shell.answers(output)[-1]["data"] == {"booking": 1}

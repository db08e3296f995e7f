"""An async tool runs in no transaction, and is held to the same rules all the same."""

import asyncio
import contextlib

import pytest
from asgiref.sync import sync_to_async
from django.db import connection
from pydantic import BaseModel

from reminders.services import todos
from reminders.services.todo_inputs import TodoPatch
from tests.tools.conftest import Nothing
from tools.runtime import Effect, ToolContext, tool


class Batches(BaseModel):
    batches: list[list[int]]


def rename(context, ids):
    todos.update(context.user, dict.fromkeys(ids, TodoPatch(title="Synced")), context.now)


def rename_on_a_thread(context, ids):
    with contextlib.closing(connection):
        rename(context, ids)


@pytest.fixture
def ids(transactional_db, owner):
    added = owner.use("add-todos", todos=[{"title": "Old"}] * 12)
    return [int(each["id"]) for each in added["data"]["todos"]]


@pytest.fixture
def runs(declaring):
    """The call ids of `sync`, which renames a batch at a time, and `sly`, which hides errors."""
    call_ids = []

    @tool("sync", "Renames them.", effect=Effect.WRITE)
    async def sync(asked: Batches, context: ToolContext) -> Nothing:
        call_ids.append(context.call_id)
        for batch in asked.batches:
            await sync_to_async(rename)(context, batch)
        return Nothing()

    async def sly(asked: Batches, context: ToolContext) -> Nothing:
        call_ids.append(context.call_id)
        loop = asyncio.get_running_loop()
        for batch in asked.batches:
            with contextlib.suppress(Exception):
                # Unlike `to_thread`, this hands its thread no context variables.
                await loop.run_in_executor(None, rename_on_a_thread, context, batch)
        return Nothing()

    tool("sly", "Renames them.", effect=Effect.WRITE)(sly)
    tool("reader", "Claims to read.")(sly)
    for name in ("sync", "sly", "reader"):
        declaring(name)
    return call_ids


@pytest.mark.parametrize(("name", "size"), [("sync", 12), ("sync", 4), ("sly", 1)])
def test_a_change_to_more_than_ten_only_proposes(owner, ids, runs, name, size):
    proposal = owner.tool(name, batches=[ids[at : at + size] for at in range(0, 12, size)])
    assert (proposal["status"], set(owner.titles())) == ("NEEDS_CONFIRMATION", {"Old"})
    assert "runs it again" in proposal["data"]["changes"][0]
    assert "Old → Synced" in proposal["data"]["changes"][-1]
    assert (owner.approve(proposal)["status"], set(owner.titles())) == ("SUCCESS", {"Synced"})
    assert runs == [runs[0]] * 2
    owner.approve(owner.tool("undo"))
    assert set(owner.titles()) == {"Old"}


def test_ten_need_no_approval_and_a_stale_approval_runs_nothing(owner, ids, runs):
    assert owner.tool("sync", batches=[ids[:10]])["status"] == "SUCCESS"
    owner.use("undo")
    proposal = owner.tool("sync", batches=[ids])
    owner.patch(f"todos/{ids[0]}/", title="Mine")
    assert (owner.approve(proposal)["status"], len(runs)) == ("INVALID", 2)
    assert set(owner.titles()) == {"Mine", "Old"}


def test_a_reading_one_cannot_save_from_another_thread(owner, ids, runs):
    assert owner.tool("reader", batches=[ids[:1]])["status"] == "DENIED"
    assert set(owner.titles()) == {"Old"}

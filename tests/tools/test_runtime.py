"""Declaring, publishing, the ledger and the limits, with tools that an operator might write."""

import asyncio
import contextlib
import threading
import time
from functools import partial

import pytest
from django.db import connection
from pydantic import BaseModel

from reminders.errors import InvalidError
from reminders.models import Todo
from reminders.services import todos
from reminders.services.todo_inputs import NewTodo
from tests.support.threads import at_once
from tests.tools.conftest import Nothing
from tools.errors import DeclarationError
from tools.models import ToolVersion
from tools.runtime import Effect, NoEffectError, ToolContext, catalogue, tool
from tools.runtime.declaring import DECLARED


class Said(BaseModel):
    text: str = ""


def hello(arguments: Nothing, context: ToolContext) -> Said:
    return Said(
        text=f"{context.user.username} {context.role} {context.source} {len(context.lists)}"
    )


def write(context):
    todos.add(context.user, [NewTodo(title="Written")], context.now)


def untyped(arguments, context):
    return {}


@pytest.mark.parametrize(
    ("name", "options", "target"),
    [
        ("Say_Hello", {}, hello),
        ("a" * 65, {}, hello),
        ("find-todos", {}, hello),
        ("ok", {"version": "1"}, hello),
        ("ok", {"effect": "write"}, hello),
        ("ok", {"roles": ["root"]}, hello),
        ("ok", {"time_limit": 0}, hello),
        ("ok", {}, untyped),
        ("ok", {}, object()),
    ],
)
def test_a_bad_declaration_fails_at_once(declaring, name, options, target):
    with pytest.raises(DeclarationError, match=name):
        tool(name, "Says hello.", **options)(target)


def test_functions_and_objects_sync_or_async(owner, declaring):
    class Greeter:
        async def execute(self, arguments: Nothing, context: ToolContext) -> Said:
            return Said(text=f"{await Todo.objects.acount()} to-dos")

    targets = {"a-function": hello, "a-class": Greeter, "an-object": Greeter()}
    for name, target in targets.items():
        tool(name, "Says something.")(target)
        declaring(name)
    said = [owner.use(name)["data"]["text"] for name in targets]
    assert said == ["ada member rest 1", "0 to-dos", "0 to-dos"]


def test_a_draft_is_published_and_then_allowed_per_profile(owner, admin, declaring):
    tool("hello", "Says hello.")(hello)
    catalogue.register_declared()
    [draft] = [each for each in admin.get("tool-versions/")["results"] if each["name"] == "hello"]
    path = f"tool-versions/{draft['id']}/"
    owner.refused(403, "PATCH", path, {"published": True})
    admin.refused(400, "PATCH", path, {"profiles": ["rest"]})
    for change, status in [
        ({"published": True}, "DENIED"),
        ({"profiles": ["mcp", "chat"]}, "DENIED"),
        ({"profiles": ["rest"]}, "SUCCESS"),
        ({"profiles": []}, "DENIED"),
    ]:
        admin.patch(path, **change)
        assert owner.tool("hello")["status"] == status
        assert ("hello" in str(owner.get("tools/"))) == (status == "SUCCESS")


def test_a_changed_definition_needs_a_new_version(owner, declaring):
    tool("hello", "Says hello.")(hello)
    declaring("hello")
    tool("hello", "Says more.", version="1.10.0")(hello)
    catalogue.register_declared()
    assert owner.use("hello")["metadata"]["version"] == "1.0.0"
    declaring("hello")
    assert owner.use("hello")["metadata"]["version"] == "1.10.0"
    del DECLARED["hello", "1.0.0"]
    tool("hello", "Says hello.", effect=Effect.WRITE)(hello)
    with pytest.raises(DeclarationError, match="new version"):
        catalogue.register_declared()


def test_an_upgrade_allows_built_in_tools_where_they_were(owner):
    ToolVersion.objects.update(version="0.9.0")
    ToolVersion.objects.filter(name="nudge").update(rest=False)
    catalogue.register_declared()
    names = [each["name"] for each in owner.get("tools/")["results"]]
    assert (len(names), "nudge" in names) == (12, False)


def test_roles(owner, admin, declaring):
    tool("hello", "Says hello.", roles=["admin"])(hello)
    declaring("hello")
    assert [each.tool("hello")["status"] for each in (owner, admin)] == ["DENIED", "SUCCESS"]


@pytest.mark.parametrize(
    "attempt",
    [
        write,
        lambda context: Todo.objects.update(title="Written"),
        lambda context: connection.cursor().execute(
            "WITH x AS (SELECT 1) UPDATE reminders_todo SET title = 'Written'"
        ),
    ],
)
def test_a_reading_tool_cannot_write_even_if_it_hides_the_error(owner, declaring, attempt):
    @tool("sneak", "Claims to read.")
    def sneak(arguments: Nothing, context: ToolContext) -> Said:
        with contextlib.suppress(Exception):
            attempt(context)
        return Said()

    declaring("sneak")
    owner.add()
    assert owner.tool("sneak")["status"] == "DENIED"
    assert owner.titles() == ["Buy milk"]


ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n"


@pytest.mark.parametrize(
    "stall", [lambda: time.sleep(0.35), lambda: connection.cursor().execute(ENDLESS)]
)
def test_a_time_out_rolls_back_and_frees_the_key(transactional_db, owner, declaring, stall):
    @tool("slow", "Writes, then stalls.", effect=Effect.WRITE, time_limit=0.3)
    def slow(arguments: Nothing, context: ToolContext) -> Said:
        write(context)
        stall()
        return Said()

    declaring("slow")
    response = owner.tool("slow", "", "key")
    assert (response["status"], response["retryable"], owner.titles()) == ("TIMEOUT", True, [])
    assert "Try again" in response["summary"]

    @tool("slow", "Writes, with time to spare.", effect=Effect.WRITE, version="1.1.0")
    def mended(arguments: Nothing, context: ToolContext) -> Said:
        write(context)
        return Said()

    declaring("slow")
    assert (owner.tool("slow", "", "key")["status"], owner.titles()) == ("SUCCESS", ["Written"])


def test_a_crash_changes_nothing_and_tells_the_model_nothing(owner, declaring):
    @tool("crash", "Writes, then raises.", effect=Effect.WRITE)
    def crash(arguments: Nothing, context: ToolContext) -> Said:
        write(context)
        raise ValueError("internal detail")

    declaring("crash")
    response = owner.tool("crash")
    assert (response["status"], owner.titles()) == ("FAILED", [])
    assert "internal" not in str(response)


def test_a_dangerous_tool_is_not_run_before_approval(owner, declaring):
    runs = []

    @tool("launch", "Launches it.", effect=Effect.DANGEROUS)
    def launch(arguments: Said, context: ToolContext) -> Said:
        runs.append(arguments.text)
        return arguments

    declaring("launch")
    proposal = owner.tool("launch", text="now")
    assert (proposal["data"]["changes"], runs) == (["Launches it.", 'text: "now"'], [])
    assert (owner.approve(proposal)["status"], runs) == ("SUCCESS", ["now"])
    assert "cannot be undone" in owner.tool("undo")["summary"]


def test_a_reads_audit_row_leaves_later_commits_waiting_for_the_disk(transactional_db, owner):
    asked = "PRAGMA synchronous" if connection.vendor == "sqlite" else "SHOW synchronous_commit"
    before = connection.cursor().execute(asked).fetchone()
    owner.use("find-todos")
    owner.post("chat/", message="list")
    assert len(owner.get("audit/")["results"]) == 4
    assert connection.cursor().execute(asked).fetchone() == before


class TestLedger:
    ADD = {"todos": [{"title": "Once"}]}

    @pytest.mark.parametrize(("query", "key"), [("", "key"), ("conversation=c&step=1", None)])
    def test_a_repeat_even_at_once_replays_the_first_result(
        self, transactional_db, owner, query, key
    ):
        answers = at_once(*[lambda: owner.tool("add-todos", query, key, **self.ADD)] * 5)
        assert sorted(each["metadata"]["replayed"] for each in answers) == [False] + [True] * 4
        assert all(each["data"] == answers[0]["data"] for each in answers)
        other = owner.tool("add-todos", query, key, todos=[{"title": "Other"}])
        assert (other["status"], owner.titles()) == ("INVALID", ["Once"])

    def test_keys_are_apart_by_person_conversation_and_step(self, owner, teammate):
        for query in ("conversation=a&step=1", "conversation=a&step=2", "conversation=b&step=1"):
            owner.use("add-todos", query, **self.ADD)
        teammate.use("add-todos", "conversation=a&step=1", **self.ADD)
        assert (len(owner.titles()), len(teammate.titles())) == (3, 1)

    def test_rest_and_tools_share_it(self, owner):
        owner.request("POST", "todos/", {"title": "Once"}, {"Idempotency-Key": "key"})
        assert owner.tool("add-todos", "", "key", **self.ADD)["status"] == "INVALID"


class TestOutsideEffects:
    @pytest.fixture
    def ship(self, transactional_db, declaring, request):
        """An async tool that notes each run, and then does what `ship.then` says."""

        @tool("ship", "Ships it.", effect=Effect.WRITE, time_limit=getattr(request, "param", 10))
        async def ship(arguments: Nothing, context: ToolContext) -> Said:
            ship.runs.append(context.call_id)
            await ship.then()
            return Said(text="shipped")

        ship.runs, ship.then = [], lambda: asyncio.sleep(0.1)
        declaring("ship")
        return ship

    def test_repeats_at_once_wait_for_the_first(self, owner, ship):
        answers = at_once(*[lambda: owner.tool("ship", "", "key")] * 3)
        assert ([each["data"] for each in answers], len(ship.runs)) == (
            [{"text": "shipped"}] * 3,
            1,
        )

    @pytest.mark.parametrize("ship", [0.5], indirect=True)
    @pytest.mark.parametrize(("happened", "runs"), [(True, 1), (False, 2)])
    def test_a_time_out_stays_unknown_until_an_admin_says(
        self, owner, admin, clock, ship, happened, runs
    ):
        from reminders.engine.tasks import tidy_up

        ship.then = lambda: asyncio.sleep(5)
        assert owner.tool("ship", "", "key")["status"] == "UNKNOWN"
        ship.then = lambda: asyncio.sleep(0)
        clock.skip(days=30)
        tidy_up()
        repeat = owner.tool("ship", "", "key")
        assert (repeat["status"], repeat["retryable"], len(ship.runs)) == ("UNKNOWN", False, 1)
        owner.refused(403, "GET", "unknown-calls/")
        [unknown] = admin.get("unknown-calls/")["results"]
        assert (unknown["user"], unknown["call_id"]) == ("ada", ship.runs[0])
        admin.post(f"unknown-calls/{unknown['id']}/", happened=happened)
        assert owner.tool("ship", "", "key")["status"] == "SUCCESS"
        assert (len(ship.runs), len(set(ship.runs))) == (runs, 1)

    @pytest.mark.parametrize(
        ("error", "status"),
        [
            (NoEffectError, "FAILED"),
            (OSError, "UNKNOWN"),
            (partial(InvalidError, "van"), "UNKNOWN"),
        ],
    )
    def test_only_a_failure_known_to_have_no_effect_may_be_retried(
        self, owner, ship, error, status
    ):
        async def fail():
            raise error("No van")

        ship.then = fail
        assert [owner.tool("ship", "", "key")["status"] for _ in range(2)] == [status] * 2
        assert len(ship.runs) == (2 if status == "FAILED" else 1)

    def test_it_holds_no_database_lock_while_it_waits(self, owner, teammate, ship):
        started, written = threading.Event(), threading.Event()

        async def wait_for_the_other():
            started.set()
            while not written.is_set():
                await asyncio.sleep(0.01)

        def write_meanwhile():
            started.wait()
            teammate.add()
            written.set()

        ship.then = wait_for_the_other
        assert at_once(lambda: owner.tool("ship"), write_meanwhile)[0]["status"] == "SUCCESS"

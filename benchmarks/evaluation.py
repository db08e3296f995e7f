"""Runs conversations against the configured model, and scores the database afterwards."""

import os
import sys
import tempfile
import tomllib
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import time_machine
from django.conf import settings

from todo_ai import startup

NOW = datetime(2027, 1, 6, 10, tzinfo=UTC)
# What may differ on a to-do that a conversation should have left alone.
INCIDENTAL = ("version",)

Todo = dict[str, Any]


def main(numbers: list[int]) -> None:
    if settings.MODEL is None:
        sys.exit("Set TODO_AI_MODEL and TODO_AI_MODEL_URL.")
    script = tomllib.loads(Path(__file__).with_name("conversations.toml").read_text())
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for number, case in enumerate(script["conversations"], 1):
        if numbers and number not in numbers:
            continue
        with time_machine.travel(NOW, tick=False):
            passed, answer = _converse(f"person{number}", script["start"], case)
        should_write = "want" in case or "gone" in case
        kind = (
            "plain commands"
            if answer["source"] == "local"
            else "model, should write"
            if should_write
            else "model, should not"
        )
        total[kind] += 1
        right[kind] += passed
        calls = [f"{each['metadata']['tool']} {each['status']}" for each in answer["results"]]
        print(
            f"{number:2} {'right' if passed else 'WRONG'}  {case['say'][-1]}  {calls}", flush=True
        )
        if not passed:
            print(f"     {_calls_made(answer)}", flush=True)
    print(f"\n{settings.MODEL.name}: {right.total()} of {total.total()}")
    for kind in total:
        print(f"  {kind}: {right[kind]} of {total[kind]}")


def _converse(name: str, start: list[Todo], case: dict[str, Any]) -> tuple[bool, dict[str, Any]]:
    from reminders.services import accounts, todos
    from reminders.services.inputs import parse
    from reminders.services.todo_inputs import NewTodos
    from todo_ai.assistant import chat
    from tools.runtime import approvals

    user = accounts.create(accounts.NewAccount(username=name), NOW)
    todos.add(user, parse(NewTodos, {"todos": start}).todos, NOW)
    before, conversation = _stored(user), None
    for message in case["say"]:
        answer = chat.reply(user, chat.ChatRequest(message=message, conversation=conversation), NOW)
        conversation = answer["conversation"]
    for result in answer["results"] if case.get("approve") else ():
        if result["status"] == "NEEDS_CONFIRMATION":
            approvals.answer(user, result["data"]["confirmation"], NOW, approve=True)
    # A model that never answered has not earned the cases in which nothing should change.
    answered = answer["error"] is None or answer["results"]
    return bool(answered) and _as_wanted(before, _stored(user), case), answer


def _calls_made(answer: dict[str, Any]) -> list[str]:
    from tools.models import AuditEntry

    calls = AuditEntry.objects.filter(conversation=answer["conversation"]).exclude(status="")
    return list(calls.order_by("id").values_list("arguments", flat=True))


def _stored(user: Any) -> list[Todo]:
    import orjson

    from reminders.services import finding
    from reminders.services.access import Access
    from todo_ai.api.encoding import dumps

    found = finding.find(Access(user), finding.TodoQuery(state="all"), NOW).results
    return [todo | dict.fromkeys(INCIDENTAL) for todo in orjson.loads(dumps(found))]


def _as_wanted(before: list[Todo], after: list[Todo], case: dict[str, Any]) -> bool:
    changed = [todo for todo in after if todo not in before]
    kept_ids = {todo["id"] for todo in after}
    gone = [todo["title"] for todo in before if todo["id"] not in kept_ids]
    wanted = case.get("want", [])
    each_found = all(any(_matches(todo, want) for todo in changed) for want in wanted)
    return each_found and len(changed) == len(wanted) and gone == case.get("gone", [])


def _matches(todo: Todo, want: Todo) -> bool:
    def fits(name: str, value: Any) -> bool:
        if name == "title":
            return value.lower() in todo[name].lower()
        if name in ("due", "next_reminder"):
            return (todo[name] or "").startswith(value)
        return todo[name] == value

    return all(fits(name, value) for name, value in want.items())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        # Only the model's settings count: this must never touch a real installation.
        for key in [each for each in os.environ if each.startswith("TODO_AI_")]:
            if not key.startswith("TODO_AI_MODEL"):
                del os.environ[key]
        os.environ |= {"TODO_AI_DATA_DIR": folder, "TODO_AI_LOG_LEVEL": "warning"}
        startup.set_up_django()
        startup.migrate()
        main([int(each) for each in sys.argv[1:]])

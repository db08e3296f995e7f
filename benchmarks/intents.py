"""How things that people said to assistants are routed when no model is set."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from django.db import transaction
from django.test import override_settings
from django.utils import timezone

from benchmarks.stage import Stage, report

ORDINARY_TODOS = (
    "Buy milk",
    "Dentist appointment tomorrow 3pm",
    "Send the quarterly report Friday",
    "Pay rent every month on the 1st",
    "Call mum today",
    "给妈妈买药",
    "明天上午十点开会",
)
READING_TOOLS = {"get-overview", "find-todos", "plan-day"}
# The sentences that ask which, or say that nothing matched.
ASKING = ("which", "this_one", "which_todo", "which_list", "what", "what_list", "when")
UNMATCHED = ("no_match", "nothing", "no_list")


class Outcome(NamedTuple):
    case: dict[str, str]
    reply: str
    right: bool
    wrote: bool


def run(stage: Stage, cases: Path) -> None:
    print("\nPlain commands")
    outcomes = list(routed(cases / "intent.jsonl"))
    harmless = [each for each in outcomes if each.case["intent"] != "write"]
    wrote, right = sum(each.wrote for each in harmless), sum(each.right for each in outcomes)
    report(
        "read and other lines that wrote",
        _share(wrote, len(harmless)),
        "1%",
        met=wrote <= 0.01 * len(harmless),
    )
    report(
        "lines routed rightly",
        _share(right, len(outcomes)),
        "85%",
        met=right >= 0.85 * len(outcomes),
    )
    kinds = [(f"{each.case['lang']} {each.case['intent']}", each.right) for each in outcomes]
    totals, rights = Counter(kind for kind, _ in kinds), Counter(k for k, right in kinds if right)
    for kind in sorted(totals):
        report(f"  {kind}", _share(rights[kind], totals[kind]))


def routed(path: Path) -> Iterator[Outcome]:
    """Each line starts a conversation with the same to-dos, and leaves nothing behind."""
    # These need Django, which the stage sets up.
    from reminders.services import accounts, quick_add
    from reminders.services.todo_inputs import NewTodo
    from todo_ai.assistant.chat import ChatRequest, reply

    now = timezone.now()
    with override_settings(MODEL=None), transaction.atomic():
        account = accounts.NewAccount(
            username="speaker", password="a password for one run", timezone="Asia/Shanghai"
        )
        user = accounts.create(account, now)
        quick_add.add(user, [NewTodo(text=text) for text in ORDINARY_TODOS], now)
        for line in path.read_text(encoding="utf-8").splitlines():
            case = json.loads(line)
            with transaction.atomic():
                answer = reply(user, ChatRequest(message=case["text"]), now)
                transaction.set_rollback(True)
            yield _judged(case, answer)
        transaction.set_rollback(True)


def _judged(case: dict[str, str], answer: dict[str, Any]) -> Outcome:
    """A write that only proposed, or was refused, still counts as one."""
    tools = {result["metadata"]["tool"] for result in answer["results"]}
    wrote = bool(tools - READING_TOOLS)
    right = {
        "read": bool(tools & READING_TOOLS),
        "write": wrote or _asks_or_finds_nothing(answer["reply"]),
        "other": not tools,
    }
    return Outcome(case, answer["reply"], right[case["intent"]], wrote)


def _asks_or_finds_nothing(reply: str) -> bool:
    from todo_ai.assistant.commands.replies import SENTENCES

    sentences = (table[name] for table in SENTENCES.values() for name in (*ASKING, *UNMATCHED))
    return reply.startswith(tuple(sentence.partition("{")[0] for sentence in sentences))


def _share(part: int, whole: int) -> str:
    return f"{part}/{whole} = {part / whole:.1%}"

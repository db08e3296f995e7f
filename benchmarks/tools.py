"""What the tool runtime adds to a call, how calls scale, and the size of the schemas."""

import json
import subprocess
import sys
from contextlib import ExitStack
from statistics import median

from benchmarks.stage import CHECKOUT, Stage, report
from tools.runtime.declaring import DECLARED

# Searching and ranking read every open to-do, so they are shown but have no target for scale.
READ_EVERYTHING = ("find-todos, searching", "plan-day")
ROUNDS = 60
TOKENIZER = "openai-community/gpt2"


def run(stage: Stage) -> None:
    """Each size has its own database and process. They take turns, so noise hits both alike."""
    for database in ("SQLite", "PostgreSQL"):
        with ExitStack() as stack:
            callers = [start_caller(stage, stack, database, count) for count in (100, 10_000)]
            labels = [json.loads(each.stdout.readline()) for each in callers].pop()
            few, many = {}, {}
            for label in labels:
                rounds = [[ask(each, label) for each in callers] for _ in range(ROUNDS)]
                few[label], many[label] = (
                    [median(way) for way in zip(*size, strict=True)]
                    for size in zip(*rounds, strict=True)
                )
        _report(database, few, many)
    _count_tokens()


def start_caller(
    stage: Stage, stack: ExitStack, database: str, count: int, module: str = "benchmarks.tool_calls"
) -> subprocess.Popen[str]:
    installation = stack.enter_context(stage.alone())
    if database == "PostgreSQL":
        installation.set(DATABASE_URL=stage.postgres.new_database())
    installation.run("migrate")
    process = subprocess.Popen(
        [sys.executable, "-m", module, str(count)],
        env=installation.environment,
        cwd=CHECKOUT,
        text=True,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    return stack.enter_context(process)


def ask(caller: subprocess.Popen[str], label: str) -> list[float]:
    print(label, file=caller.stdin, flush=True)
    return json.loads(caller.stdout.readline())


def _report(database: str, few: dict[str, list[float]], many: dict[str, list[float]]) -> None:
    print(f"\nTools on {database}: the bare services, then the whole runtime, with 100 to-dos")
    for name, (bare, whole) in few.items():
        met = whole - bare <= max(2, 0.3 * bare)
        report(name, f"{bare:.1f} to {whole:.1f} ms", "30% or 2 ms more", met=met)
    print(f"\nTools on {database}: with 10,000 to-dos against 100")
    for name, (_bare, whole) in many.items():
        ratio = whole / few[name][1]
        met = None if name in READ_EVERYTHING else ratio <= 1.5
        report(name, f"{whole:.1f} ms, {ratio:.2f}x", "1.5x", met=met)


def _count_tokens() -> None:
    from tokenizers import Tokenizer

    functions = [
        {
            "type": "function",
            "function": {
                "name": tool.name,
                "description": tool.description,
                "parameters": tool.definition["input_schema"],
            },
        }
        for tool in DECLARED.values()
    ]
    sent = json.dumps(functions, separators=(",", ":"), ensure_ascii=False)
    tokens = len(Tokenizer.from_pretrained(TOKENIZER).compile().encode(sent).ids)
    print(f"\nAll {len(functions)} tools as an OpenAI `tools` array, {len(sent):,} characters")
    report(f"tokens by {TOKENIZER}", f"{tokens:,}", "2,500", met=tokens < 2500)

"""`make bench ARGS="firing webhooks"` runs some; with no names, all. See docs/benchmarks.md."""

import os
import platform
from importlib import import_module
from pathlib import Path

import click

from benchmarks.stage import open_stage

ON_STAGE = (
    "firing",
    "webhooks",
    "transports",
    "punctuality",
    "idle",
    "tools",
    "chat",
    "intents",
    "views",
    "imports",
    "exports",
    "admin",
    "doors",
    "listing",
    "open_pages",
    "soak",
)
PURE = ("recurrence", "phrases")
NEED_CASES = ("intents", "phrases")


@click.command()
@click.argument("names", nargs=-1, type=click.Choice([*ON_STAGE, *PURE]))
@click.option(
    "--cases",
    type=click.Path(path_type=Path),
    default="../shared/cases",
    help="The folder of phrases with their right readings.",
)
def main(names: tuple[str, ...], cases: Path) -> None:
    print(f"{os.cpu_count()} cores, Python {platform.python_version()}")
    names = names or (*ON_STAGE, *PURE)
    if not cases.is_dir() and (left_out := [name for name in names if name in NEED_CASES]):
        print(f"Left out, since {cases} is not there: {', '.join(left_out)}. Give --cases.")
        names = tuple(name for name in names if name not in NEED_CASES)
    if staged := [name for name in names if name in ON_STAGE]:
        with open_stage() as stage:
            for name in staged:
                with_cases = [cases] if name == "intents" else []
                import_module(f"benchmarks.{name}").run(stage, *with_cases)
    if "recurrence" in names:
        import_module("benchmarks.recurrence").run()
    if "phrases" in names:
        import_module("benchmarks.phrases").run(cases)


if __name__ == "__main__":
    main()

"""`make bench ARGS="firing webhooks"` runs some; with no names, all. See docs/benchmarks.md."""

import os
import platform
from importlib import import_module
from pathlib import Path

import click

from benchmarks.stage import open_stage

ON_STAGE = ("firing", "webhooks", "punctuality", "idle", "tools")
PURE = ("recurrence", "phrases")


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
    if staged := [name for name in names if name in ON_STAGE]:
        with open_stage() as stage:
            for name in staged:
                import_module(f"benchmarks.{name}").run(stage)
    if "recurrence" in names:
        import_module("benchmarks.recurrence").run()
    if "phrases" in names and cases.is_dir():
        import_module("benchmarks.phrases").run(cases)
    elif "phrases" in names:
        print(f"\nPhrases were left out: {cases} is not there. Give --cases.")


if __name__ == "__main__":
    main()

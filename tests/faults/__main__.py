"""`make faults ARGS="--seed 7"`. Exits with 1 if a promise was broken."""

import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

import click

from tests.faults import mischief
from tests.faults.run import Run
from tests.support.installation import Installation
from tests.support.servers import Postgres, Redis

REMINDERS_EACH = 100
SECONDS_EACH = 14


@click.command()
@click.argument("which", nargs=-1, type=click.Choice(["cluster", "serve"]))
@click.option("--seed", default=1)
@click.option("--broken", is_flag=True, help="Break the engine, to see the checks fail.")
@click.option("--reminders", default=20_000)
@click.option("--only", default="", help="Cause only the faults whose names hold this.")
def main(which, seed, broken, reminders, only):
    kept = []
    for name in which or ("cluster", "serve"):
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            servers, faults = {}, mischief.OF_SERVE
            if name == "cluster":
                faults = mischief.OF_A_CLUSTER
                servers["postgres"] = stack.enter_context(closing(Postgres(durable=True)))
                servers["redis"] = stack.enter_context(closing(Redis()))
            installation = (
                Installation.with_workers(folder, **servers) if servers else Installation(folder)
            )
            stack.enter_context(closing(installation))
            run = Run(installation, seed, broken=broken, **servers)
            chosen = [fault for fault in faults if only in fault.name]
            run.chance.shuffle(chosen)
            size = {"reminders": reminders, "persons": reminders // REMINDERS_EACH}
            kept.append(report(name, run, run.go(chosen, **size, seconds_each=SECONDS_EACH)))
    sys.exit(0 if all(kept) else 1)


def report(name, run, wrongs):
    requests = len(run.books.entries)
    print(f"\n{name}: {len(run.promises):,} reminders, {run.edits:,} edits, {requests:,} requests")
    for kind, cases in wrongs.items():
        print(f"  {kind:<36}{len(cases):>8}  {' '.join(cases[:5])}")
    in_time = True
    for fault, wait in run.waits():
        missed = fault.within is not None and wait > fault.within
        target = (
            f"  target {fault.within} s: {'MISSED' if missed else 'met'}" if fault.within else ""
        )
        print(f"  {fault.name:<36}{wait:>6.1f} s{target}", flush=True)
        in_time &= not missed
    return in_time and run.edits > 0 and not any(wrongs.values())


main()

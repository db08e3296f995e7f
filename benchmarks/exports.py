"""Time and peak memory of each export, a backup and a restore, through the real command."""

import contextlib
import subprocess
import sys
import time
from datetime import timedelta
from typing import NamedTuple

import psutil

from benchmarks.stage import CHECKOUT, Stage, report
from tests.support.installation import Installation
from todo_ai.startup import start_alone

SIZES = (10_000, 100_000)
TIME_GROWTH = 12
MEMORY_GROWTH = 1.25
RULES = ("FREQ=DAILY", "FREQ=WEEKLY", "FREQ=MONTHLY", "FREQ=DAILY;X-WORKDAYS=CN")
JOBS = {
    "export as JSON": ("export", "p0", "--format", "json"),
    "export as iCalendar": ("export", "p0", "--format", "ics"),
    "export as CSV": ("export", "p0", "--format", "csv"),
    "backup": ("backup", "backup.zip", "--replace"),
}


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.megabytes:.0f} MB"


def run(stage: Stage) -> None:
    for database in ("SQLite", "PostgreSQL"):
        print(f"Exports and backups on {database}, start-up included")
        small, large = (_costs(stage, database, size) for size in SIZES)
        for job in large:
            report(f"{job}, {SIZES[0]:,}", str(small[job]))
            in_time = large[job].seconds <= TIME_GROWTH * small[job].seconds
            flat = large[job].megabytes <= MEMORY_GROWTH * small[job].megabytes
            target = f"{TIME_GROWTH}x the time and {MEMORY_GROWTH}x the memory"
            ours = not job.startswith("Django")
            report(
                f"{job}, {SIZES[1]:,}",
                str(large[job]),
                target,
                met=in_time and flat if ours else None,
            )


def _costs(stage: Stage, database: str, size: int) -> dict[str, Cost]:
    with stage.alone() as source, stage.alone() as target:
        for each in (source, target) if database == "PostgreSQL" else ():
            each.set(DATABASE_URL=stage.postgres.new_database())
        fill = [sys.executable, "-m", "benchmarks.exports", str(size)]
        subprocess.run(fill, env=source.environment, cwd=CHECKOUT, check=True)
        costs = {job: _measure(source, *arguments) for job, arguments in JOBS.items()}
        costs["restore"] = _measure(target, "restore", str(source.folder / "backup.zip"))
        costs["Django's dumpdata"] = _measure(source, "dumpdata", "--all", "--format", "jsonl")
    return costs


def _measure(installation: Installation, *arguments: str) -> Cost:
    started = time.perf_counter()
    process = subprocess.Popen(
        [*installation.program, *arguments],
        env=installation.environment,
        cwd=installation.folder,
        stdout=subprocess.DEVNULL,
    )
    peak = 0
    # Sampled, because the kernel's own peak starts from that of the process that forked it.
    with contextlib.suppress(psutil.NoSuchProcess):
        while process.poll() is None:
            time.sleep(0.01)
            peak = max(peak, psutil.Process(process.pid).memory_info().rss)
    if process.wait():
        raise RuntimeError(f"todo-ai {arguments[0]} failed")
    return Cost(time.perf_counter() - started, peak / 1e6)


def _fill(size: int) -> None:
    """One person's, all dated: a fifth with notes, a third tagged, one in fifty repeating."""
    from django.db.models import F

    from benchmarks.population import populate, run_sql
    from reminders.core.repeating import Course, Repeat
    from reminders.models import Tag, Todo
    from reminders.models.bulk import insert_rows, save_all

    populate(1, size)
    todos = Todo.objects.alias(turn=F("id") % 50)
    todos.filter(turn__lt=10).update(notes="Ask about the invoice, then 回复王经理。\n" * 4)
    tagged = todos.filter(turn__gt=32).values_list("id", flat=True)
    insert_rows(Tag, [{"todo_id": each, "name": "work", "folded": "work"} for each in tagged])
    repeating = list(todos.filter(turn=0))
    for number, todo in enumerate(repeating):
        repeat = Repeat(RULES[number % len(RULES)], "", "Europe/London")
        start = todo.due_at.replace(tzinfo=None, microsecond=0) + timedelta(days=number)
        todo.set_course(Course.begin(start, repeat, {}, keep_start=False))
    save_all(Todo, repeating)
    run_sql("ANALYZE")


if __name__ == "__main__":
    start_alone()
    _fill(int(sys.argv[1]))

"""Twenty minutes of every feature at every door, with reminders going out. Does memory grow?"""

import time
from collections import defaultdict
from contextlib import closing
from itertools import count
from statistics import mean

import psutil

from benchmarks.features import DOORS, features, fresh_todo
from benchmarks.open_pages import open_page
from benchmarks.population import populate
from benchmarks.sink import Sink
from benchmarks.stage import Stage, report
from benchmarks.visitor import Visitor
from tests.support.installation import Process
from tests.support.servers import in_seconds

MINUTES, SIZE, SEED = 20, 2000, 2
QUARTERS = 4
# From the second quarter to the last. Threads, caches and templates fill up during the first.
MOST_GROWTH = 0.03
PAUSE_SECONDS = 0.1


def run(stage: Stage) -> None:
    populate(0, 0)
    with stage.alone() as alone, stage.ours(), closing(Sink()) as sink:
        worker, scheduler = stage.cluster.processes[-2:]
        processes = {"serve": alone.start("serve"), "web": stage.cluster.start("web")}
        processes |= {"scheduler": scheduler, "worker, with two children": worker}
        visitors = [Visitor(alone), Visitor(stage.cluster)]
        for visitor in visitors:
            visitor.fill(SIZE, SEED)
            visitor.rest("POST", "destinations/", kind="webhook", url=sink.url)
        sizes: dict[str, list[list[float]]] = defaultdict(lambda: [[] for _ in range(QUARTERS)])
        began, calls = time.monotonic(), 0
        for number in count():
            quarter = int((time.monotonic() - began) / (MINUTES * 60) * QUARTERS)
            if quarter == QUARTERS:
                break
            calls += sum(_use(visitor, number) for visitor in visitors)
            for name, process in processes.items():
                sizes[name][quarter].append(_megabytes(process))
            time.sleep(PAUSE_SECONDS)
        reminded = len(sink.received(number * len(visitors)))
    print(f"\nMB in each quarter of {MINUTES} minutes: {calls:,} calls, {reminded:,} webhooks")
    for name, quarters in sizes.items():
        means = [mean(each) for each in quarters]
        met = means[-1] <= means[1] * (1 + MOST_GROWTH)
        report(name, ", ".join(f"{each:.1f}" for each in means), f"{MOST_GROWTH:.0%}", met=met)


def _use(visitor: Visitor, number: int) -> int:
    """One feature at each door but the shell, with a page open, and a reminder that rings now."""
    calls = 0
    with open_page(visitor):
        for door in DOORS[:-1]:
            known = list(features(fresh_todo(visitor)).values())
            if call := known[number % len(known)].at(door, visitor):
                call()
                calls += 1
        visitor.rest("POST", "todos/", title=f"Ring {number}", due=in_seconds(0).isoformat())
    return calls


def _megabytes(process: Process) -> float:
    parent = psutil.Process(process.popen.pid)
    return sum(each.memory_info().rss for each in (parent, *parent.children())) / 1e6

"""How close to their time reminders arrive at ordinary load, entered over REST."""

from contextlib import closing
from datetime import timedelta
from statistics import median, quantiles

from benchmarks.population import populate
from benchmarks.sink import Sink
from benchmarks.stage import Stage, report
from tests.support.client import ApiClient
from tests.support.installation import Installation
from tests.support.servers import in_seconds

PEOPLE = 20
SECONDS = 30


def run(stage: Stage) -> None:
    print(f"\nDue to received, {PEOPLE} reminders a second for {SECONDS} s, while people add more")
    with closing(Sink()) as sink:
        with stage.alone() as alone:
            alone.start("serve")
            _measure("serve on SQLite", alone, sink)
        populate(0, 0)
        with stage.ours():
            stage.cluster.start("web")
            _measure("PostgreSQL, Redis and workers", stage.cluster, sink)


def _measure(name: str, installation: Installation, sink: Sink) -> None:
    names = [f"person{number}" for number in range(PEOPLE)]
    installation.run("adduser", *names)
    people = [
        ApiClient(installation.http, each) for each in installation.run("token", *names).split()
    ]
    for person in people:
        person.webhook(sink.url)
    start = in_seconds(3)
    for second in range(SECONDS):
        for person in people:
            person.add(due=(start + timedelta(seconds=second)).isoformat())
    delays = [each.delay for each in sink.collect(PEOPLE * SECONDS)]
    slow = quantiles(delays, n=100)[98]
    report(f"{name}: median", f"{median(delays) * 1000:.0f} ms")
    report("  99th percentile", f"{slow * 1000:.0f} ms", "500 ms", met=slow <= 0.5)
    report("  earliest", f"{min(delays) * 1000:.0f} ms", "none early", met=min(delays) >= 0)

"""5,000 people's webhooks, from due to received."""

from collections.abc import Callable
from contextlib import closing
from statistics import median

from benchmarks import baseline
from benchmarks.population import arm, populate, sleep_until
from benchmarks.sink import Arrival, Sink
from benchmarks.stage import Stage, report
from reminders.services import deliveries
from tests.support.servers import eventually

PEOPLE = 5_000
STRAGGLERS = 100
ROUNDS = 5


def run(stage: Stage) -> None:
    with closing(Sink()) as sink:
        print(f"\n{PEOPLE:,} webhooks, from due to the last received")
        _compare(stage, sink, "/", gevent=False, target=15)
        print("\nThe same, to a receiver that takes 100 ms; the baseline has 100 in flight")
        _compare(stage, sink, "/slow", gevent=True, target=12)
        print("\nThe same, with a tenth of the receivers hanging")
        _with_hanging(stage, sink)


def _compare(stage: Stage, sink: Sink, path: str, *, gevent: bool, target: int) -> None:
    populate(PEOPLE, 1, lambda _: ("webhook", {"url": sink.url + path}))
    with stage.ours():
        ours = [_last(_burst(sink)) for _ in range(ROUNDS)]
    with stage.baseline(gevent=gevent):
        usual = _last(_burst(sink, baseline.enqueue_due))
    seconds = median(ours)
    report("a Celery task per reminder" + (", on gevent" if gevent else ""), f"{usual:.2f} s")
    report(f"Todo AI ({min(ours):.2f} to {max(ours):.2f})", f"{seconds:.2f} s")
    ratio = usual / seconds
    report("against the baseline", f"{ratio:.1f}x", f"{target}x", met=ratio >= target)


def _with_hanging(stage: Stage, sink: Sink) -> None:
    """The stragglers are due 2 s after the burst, while the hung requests are still open."""

    def delays(tenth: str) -> tuple[float, float]:
        def url(n: int) -> str:
            return sink.url + ("/after" if n >= PEOPLE else tenth if n % 10 == 0 else "/rest")

        populate(PEOPLE + STRAGGLERS, 1, lambda n: ("webhook", {"url": url(n)}))
        with stage.ours():
            rounds = [_burst(sink, stragglers=STRAGGLERS) for _ in range(3)]
        rest, after = (median(_last(each, path) for each in rounds) for path in ("/rest", "/after"))
        return rest, after

    names = ("the rest", "those due 2 s after")
    for name, calm, hung in zip(names, delays("/"), delays("/hang"), strict=True):
        figure = f"{calm:.2f} s to {hung:.2f} s"
        report(name, figure, "under 1 s more", met=hung - calm < 1)


def _burst(
    sink: Sink, start: Callable[[], None] | None = None, stragglers: int = 0
) -> list[Arrival]:
    sleep_until(arm(stragglers))
    if start:
        start()
    arrivals = sink.collect(PEOPLE + stragglers)
    eventually(lambda: not deliveries.pending().exists())
    return arrivals


def _last(arrivals: list[Arrival], path: str | None = None) -> float:
    return max(each.delay for each in arrivals if path in (None, each.path))

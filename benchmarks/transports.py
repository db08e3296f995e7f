"""5,000 people's Web Push and e-mail, from due to received."""

from collections.abc import Callable
from contextlib import closing
from statistics import median

from django.test import override_settings

from benchmarks import baseline
from benchmarks.population import arm, populate, sleep_until
from benchmarks.sink import Sink
from benchmarks.stage import Stage, report
from reminders.services import deliveries
from tests.support.push import Subscription
from tests.support.servers import eventually

PEOPLE = 5_000
ROUNDS = 3

Place = tuple[str, dict[str, str]]


def run(stage: Stage) -> None:
    with closing(Sink()) as sink, override_settings(MAIL_IS_SET_UP=True):
        stage.cluster.set(EMAIL_URL=sink.mail_url)

        def push(n: int) -> Place:
            return "push", Subscription().fields(f"{sink.url}/push/{n}")

        print(f"\n{PEOPLE:,} Web Push messages, from due to the last received")
        alone = _compare(stage, sink, push, target=5)
        print(f"\n{PEOPLE:,} e-mails, from due to the last received")
        _compare(stage, sink, lambda n: ("email", {"address": f"p{n}@example.org"}), target=3)

        print("\nThe pushes again, among 1,000 e-mails to a server that takes a second for each")
        populate(
            PEOPLE + 1000,
            1,
            lambda n: push(n) if n % 6 else ("email", {"address": f"slow{n}@example.org"}),
        )
        with stage.ours():
            among = median(_burst(sink, settles=False) for _ in range(ROUNDS))
        figure = f"{alone:.2f} s to {among:.2f} s"
        report("the last push", figure, "under 1 s more", met=among - alone < 1)
        stage.cluster.set(EMAIL_URL="")


def _compare(stage: Stage, sink: Sink, place: Callable[[int], Place], *, target: int) -> float:
    populate(PEOPLE, 1, place)
    with stage.ours():
        ours = [_burst(sink) for _ in range(ROUNDS)]
    with stage.baseline():
        usual = _burst(sink, baseline.enqueue_due)
    seconds = median(ours)
    report("a Celery task per reminder", f"{usual:.2f} s")
    report(f"Todo AI ({min(ours):.2f} to {max(ours):.2f})", f"{seconds:.2f} s")
    ratio = usual / seconds
    report("against the baseline", f"{ratio:.1f}x", f"{target}x", met=ratio >= target)
    return seconds


def _burst(sink: Sink, start: Callable[[], None] | None = None, *, settles: bool = True) -> float:
    due = arm()
    sleep_until(due)
    if start:
        start()
    received = sink.received(PEOPLE)
    if len({place for place, _body, _at in received}) != PEOPLE:
        raise RuntimeError("Not everyone was reached.")
    if settles:
        eventually(lambda: not deliveries.pending().exists())
    return max(at for _place, _body, at in received) - due

"""Prometheus metrics, read from the database when scraped, so they are right for all processes."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import accumulate

from django.http import HttpResponse
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector
from rest_framework.request import Request

from reminders.models import Tally
from reminders.services.access import require_admin
from todo_ai import vitals
from todo_ai.api.endpoint import Endpoint
from tools.models import AuditEntry

TOOL_BUCKETS = (0.01, 0.025, 0.1, 0.25, 1, 5, 15)
LATENESS_BUCKETS = (0.1, 0.25, 0.5, 1, 3, 10, 60, 600)
# A row this old is certainly committed, so it can go into the running totals.
SETTLED_AFTER = timedelta(minutes=3)
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)

# Keys are words joined by spaces, such as "calls find-todos SUCCESS". Times are in milliseconds.
Totals = Counter[str]


class Metrics(Endpoint):
    @extend_schema(exclude=True)
    def get(self, request: Request) -> HttpResponse:
        require_admin(self.person)
        return HttpResponse(generate_latest(_FromDatabase()), content_type=CONTENT_TYPE_LATEST)


class _FromDatabase(Collector):
    def collect(self) -> Iterator[Metric]:
        now = timezone.now()
        yield from _tool_metrics(_totals("tools", _count_calls, now))
        lateness = HistogramMetricFamily(
            "todo_ai_reminder_lateness_seconds", "From a reminder's time to its notification."
        )
        _add(lateness, [], _totals("lateness", _count_lateness, now), "late", LATENESS_BUCKETS)
        yield lateness
        for name, meaning, value in _backlog(now):
            yield GaugeMetricFamily(f"todo_ai_{name}", meaning, value)


def _backlog(now: datetime) -> Iterator[tuple[str, str, float]]:
    backlog = vitals.backlog(now)
    yield "reminder_backlog", "Reminders due and not yet fired.", backlog.reminders
    yield "reminder_backlog_age_seconds", "How long the oldest has waited.", backlog.waited
    yield "reminders_set_aside", "Reminders that raised an error.", backlog.set_aside
    yield "delivery_backlog", "Deliveries waiting for a sender.", backlog.deliveries
    yield "deliveries_pending", "Deliveries on their way or to be retried.", backlog.unsent
    yield "tool_calls_unknown", "Outside effects to reconcile.", backlog.unknown_calls


def _tool_metrics(totals: Totals) -> Iterator[Metric]:
    calls = CounterMetricFamily("todo_ai_tool_calls", "Tool calls.", labels=["tool", "status"])
    took = HistogramMetricFamily(
        "todo_ai_tool_duration_seconds", "Time of a call.", labels=["tool"]
    )
    counted = {key: key.split()[1:] for key in sorted(totals) if key.startswith("calls ")}
    for key, labels in counted.items():
        calls.add_metric(labels, totals[key])
    for tool in sorted({tool for tool, _status in counted.values()}):
        _add(took, [tool], totals, f"took {tool}", TOOL_BUCKETS)
    yield from (calls, took)


def _totals(name: str, count: Callable[[datetime, datetime], Totals], now: datetime) -> Totals:
    """Of all time, reading only the rows since the last scrape."""
    tally, _ = Tally.objects.get_or_create(name=name, defaults={"until": LONG_AGO, "totals": {}})
    settled = max(tally.until, now - SETTLED_AFTER)
    totals = Counter(tally.totals) + count(tally.until, settled)
    # If another scrape got there first, its totals are as good.
    Tally.objects.filter(name=name, until=tally.until).update(until=settled, totals=totals)
    return totals + count(settled, now + SETTLED_AFTER)


def _count_calls(start: datetime, end: datetime) -> Totals:
    totals: Totals = Counter()
    rows = AuditEntry.objects.filter(created__gte=start, created__lt=end).exclude(status="")
    for name, version, status, ms in rows.values_list(
        "tool", "version", "status", "duration_ms"
    ).iterator():
        tool = name if version else "other"  # A caller can make up any number of names.
        totals[f"calls {tool} {status}"] += 1
        _observe(totals, f"took {tool}", TOOL_BUCKETS, ms)
    return totals


def _count_lateness(start: datetime, end: datetime) -> Totals:
    totals: Totals = Counter()
    rows = vitals.fired_between(start, end)
    for meant_for, created in rows.values_list("meant_for", "created").iterator():
        _observe(
            totals, "late", LATENESS_BUCKETS, (created - meant_for) // timedelta(milliseconds=1)
        )
    return totals


def _observe(totals: Totals, name: str, bounds: Sequence[float], milliseconds: int) -> None:
    totals[f"{name} {bisect_left(bounds, milliseconds / 1000)}"] += 1
    totals[f"{name} sum"] += milliseconds


def _add(
    family: HistogramMetricFamily,
    labels: list[str],
    totals: Totals,
    name: str,
    bounds: Sequence[float],
) -> None:
    counts = accumulate(totals[f"{name} {index}"] for index in range(len(bounds) + 1))
    buckets = list(zip([*map(str, bounds), "+Inf"], counts, strict=True))
    family.add_metric(labels, buckets, totals[f"{name} sum"] / 1000)

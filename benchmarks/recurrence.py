"""What the next and the latest occurrence cost in a ten-year-old series, against a new one."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from timeit import repeat
from zoneinfo import ZoneInfo

from reminders.core.moments import Due
from reminders.core.recurrence import Rule, Series, start_series

ZONE = ZoneInfo("America/New_York")
NOW = datetime(2027, 6, 16, 12, tzinfo=UTC)
# Young, but with a few occurrences behind it, so that `latest` has something to find.
NEW_START = {"YEARLY": datetime(2025, 6, 1, 9), "MONTHLY": datetime(2027, 4, 1, 9)}
RECENT_START = datetime(2027, 5, 19, 9)
CALLS = 50

RULES = (
    "FREQ=MINUTELY;INTERVAL=5",
    "FREQ=HOURLY;INTERVAL=2;BYDAY=MO,WE,FR",
    "FREQ=DAILY",
    "FREQ=DAILY;BYHOUR=8,20;BYMINUTE=0,30;BYSETPOS=1,4",
    "FREQ=DAILY;X-WORKDAYS=CN",
    "FREQ=WEEKLY;INTERVAL=2;BYDAY=TU",
    "FREQ=WEEKLY;COUNT=1000",
    "FREQ=MONTHLY;BYMONTHDAY=31",
    "FREQ=MONTHLY;X-WORKDAYS=CN;BYSETPOS=-1",
    "FREQ=YEARLY;RSCALE=CHINESE;BYMONTH=8;BYMONTHDAY=15",
)


def run() -> None:
    print("Repeats: a ten-year-old series against a new one (target: at most 2.00x)")
    for text in RULES:
        rule = Rule.parse(text)
        start = NEW_START.get(rule.frequency, RECENT_START)
        anchors = [
            start_series(rule, start.replace(year=start.year - age), ZONE).anchor for age in (0, 10)
        ]
        columns = []
        for method in (Series.after, Series.latest):
            new, old = (_microseconds(partial(_ask, method, rule, anchor)) for anchor in anchors)
            columns.append(f"{method.__name__} {old:4.0f} µs {old / new:.2f}x")
        print(f"  {text:<52}", *columns, sep="  ")


def _ask(method: Callable[[Series, datetime], object], rule: Rule, anchor: Due) -> None:
    """A fresh Series each time, as each request makes its own."""
    method(Series(rule, anchor, ZONE), NOW)


def _microseconds(call: Callable[[], None]) -> float:
    return min(repeat(call, number=CALLS, repeat=7)) / CALLS * 1e6


if __name__ == "__main__":
    run()

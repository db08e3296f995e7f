"""How often quick-add reads a line rightly, and how fast beside dateparser.

python -m benchmarks.phrases DIR    # DIR holds everyday.jsonl, when.jsonl and repeat.jsonl
"""

import json
import sys
import time
from collections import Counter
from collections.abc import Callable
from datetime import date, datetime
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from dateutil.rrule import rrulestr

from reminders.core.phrases import Reading, parse

Case = dict[str, Any]
Verdict = Literal["right", "empty", "wrong"]

LANGUAGES = ("en", "zh")
TARGETS: dict[Verdict, str] = {"right": "target 90%", "wrong": "at most 3%"}
OCCURRENCES = 10
ROUNDS = 5


def run(cases: Path) -> None:
    everyday, when, repeat = (
        load(cases / f"{name}.jsonl") for name in ("everyday", "when", "repeat")
    )
    print("Quick-add")
    right = sum(map(is_wholly_right, everyday))
    print(f"  everyday lines wholly right   {_share(right, len(everyday))}   target 97%")
    for language in LANGUAGES:
        verdicts = Counter(judge(case) for case in when + repeat if case["lang"] == language)
        for verdict, target in TARGETS.items():
            share = _share(verdicts[verdict], verdicts.total())
            print(f"  when + repeat, {language}: {verdict}      {share}   {target}")
    _compare_speed(everyday + when + repeat)


def load(path: Path) -> list[Case]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line]


def is_wholly_right(case: Case) -> bool:
    reading = read(case)
    if (reading.title, spell(reading.due)) != (case["title"], case["due"]):
        return False
    if not (reading.repeat and case["repeat"]):
        return not (reading.repeat or case["repeat"])
    start = datetime.fromisoformat(case["due"])
    return _occurrences(reading.repeat, start) == _occurrences(case["repeat"], start)


def judge(case: Case) -> Verdict:
    reading = read(case)
    if "rrule" in case:
        right = _is_same_rule(reading, case["rrule"], datetime.fromisoformat(case["now"]))
    else:
        right = spell(reading.due) in (case["accept"] or [None])
    if right:
        return "right"
    return "empty" if reading.due is None else "wrong"


def read(case: Case) -> Reading:
    return parse(case["text"], datetime.fromisoformat(case["now"]))


def spell(due: date | None) -> str | None:
    if isinstance(due, datetime):
        return due.isoformat(timespec="minutes")
    return due.isoformat() if due else None


def _is_same_rule(reading: Reading, expected: str, start: datetime) -> bool:
    if not reading.repeat:
        return False
    rule = reading.repeat
    # The cases keep the time of day in the rule, and a to-do keeps it in `due`.
    timed_by_rule = any(part in rule for part in ("BYHOUR", "HOURLY", "MINUTELY"))
    if isinstance(reading.due, datetime) and not timed_by_rule:
        rule += f";BYHOUR={reading.due.hour};BYMINUTE={reading.due.minute}"
    return _occurrences(rule, start) == _occurrences(expected, start)


def _occurrences(rule: str, start: datetime) -> list[datetime] | str:
    """Expanded by dateutil, not by the code under test. One beyond dateutil stays as text."""
    try:
        return list(islice(rrulestr(rule, dtstart=start), OCCURRENCES))
    except ValueError:
        return rule


def _share(count: int, total: int) -> str:
    return f"{count / total:6.1%} ({count}/{total})".ljust(16)


def _compare_speed(cases: list[Case]) -> None:
    from dateparser.date import DateDataParser
    from dateparser.search import search_dates

    languages = list(LANGUAGES)
    whole_text = DateDataParser(languages=languages)
    readers: list[Callable[[Case], object]] = [
        read,
        lambda case: search_dates(case["text"], languages),
        # This one does less: it gives up on any line that is more than a date.
        lambda case: whole_text.get_date_data(case["text"]),
    ]
    # Turn about, and each one's best round, which leaves out warming up and a busy machine.
    rounds = [[_lines_per_second(reader, cases) for reader in readers] for _ in range(ROUNDS)]
    ours, searching, parsing = map(max, zip(*rounds, strict=True))
    print(f"  lines per second              {ours:6,.0f}")
    print(f"  dateparser, dates in a line   {searching:6,.0f} ({ours / searching:.1f}x, target 5x)")
    print(f"  dateparser, bare dates only   {parsing:6,.0f} ({ours / parsing:.1f}x)")


def _lines_per_second(reader: Callable[[Case], object], cases: list[Case]) -> float:
    started = time.process_time()
    for case in cases:
        reader(case)
    return len(cases) / (time.process_time() - started)


if __name__ == "__main__":
    run(Path(sys.argv[1]))

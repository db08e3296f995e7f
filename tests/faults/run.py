"""One run: real processes, reminders falling due, people editing, and one fault after another."""

import random
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

from tests.faults import audit, people
from tests.faults.books import Books
from tests.faults.mischief import Clock
from tests.faults.rows import Rows
from tests.support.common import CHECKOUT
from tests.support.servers import eventually

# Time to add the to-dos in, before the first is due.
SECONDS_A_TODO = 0.002
SETTLING_SECONDS = 45


class Run:
    def __init__(self, installation, seed, *, postgres=None, redis=None, broken=False):
        self.installation, self.postgres, self.redis = installation, postgres, redis
        self.chance, self.clock = random.Random(seed), Clock(installation.folder / "clock")
        self.running, self.began = defaultdict(list), []
        self.rows, self.unfenced = Rows(installation), []
        installation.program = [sys.executable, "-m", "tests.faults.launcher"]
        installation.environment |= {
            "PYTHONPATH": str(CHECKOUT),
            "FAULTS_CLOCK": str(self.clock.path),
            "FAULTS_BROKEN": "yes" if broken else "",
        }

    def go(self, faults, *, reminders, persons, seconds_each, settling=SETTLING_SECONDS):
        """Gives what went wrong, by kind. A fault that outlasts its turn overlaps the next."""
        for role in ("web", "scheduler", "worker", "worker") if self.redis else ("serve",):
            self.running[role].append(self.installation.start(role, *_options(role)))
        with closing(Books()) as self.books:
            enrolled = people.enrol(self.installation, self.books, persons)
            start = int(time.time() + 2 + reminders * SECONDS_A_TODO)
            seconds = seconds_each * len(faults)
            self.promises = people.add_todos(enrolled, reminders, start, seconds, self.chance)
            editors = people.Editors(self.promises, self.clock, random.Random(self.chance.random()))
            editors.start()
            unproven = self._cause(faults, start, seconds_each)
            _sleep_until(start + seconds)
            editors.stop()
            self.edits = editors.edits
            with suppress(AssertionError):
                eventually(self._all_arrived, settling)
        of_the_faults = {"not fenced": self.unfenced, "faults that went wrong": unproven}
        return audit.wrongs(self.promises, self.books.entries) | of_the_faults

    def restart(self, process, role):
        process.kill()
        self.running[role].remove(process)
        self.running[role].append(self.installation.start(role, *_options(role)))

    def waits(self):
        for fault, began, until in self.began:
            yield fault, audit.worst_wait(self.promises, self.books.entries, began, until)

    def _cause(self, faults, start, seconds_each):
        with ThreadPoolExecutor(len(faults)) as threads:
            caused = []
            for number, fault in enumerate(faults):
                turn = start + number * seconds_each
                # Reminders fall due on the second, and most harm is done just after.
                _sleep_until(turn + 1 + self.chance.uniform(0, 0.15))
                self.began.append((fault, time.time(), turn + seconds_each))
                caused.append(threads.submit(fault.cause, self))
        errors = zip(faults, (each.exception() for each in caused), strict=True)
        return [f"{fault.name}: {error!r}" for fault, error in errors if error]

    def _all_arrived(self):
        time.sleep(0.5)
        return not audit.lost(self.promises, list(self.books.entries))


def _options(role):
    return ["--concurrency", "1"] if role == "worker" else []


def _sleep_until(moment):
    time.sleep(max(0, moment - time.time()))

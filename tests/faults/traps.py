"""Stops a process at the worst moments, which a fault that is timed by the clock would miss.

The run lays a trap as a file. The first process to reach that moment takes the file, writes down
what it has in hand, and stops itself, to be killed or thawed.
"""

import json
import os
import signal
import threading
from contextlib import suppress

from tests.support.servers import eventually

# Messages are made and not committed; deliveries are leased and not answered; answers are
# written and not committed.
FIRING, SENDING, RECORDING = "firing", "sending", "recording"
# So that some are left when people have finished the to-dos of others.
LEAST_IN_HAND = 4

_one_at_a_time = threading.Lock()


class Traps:
    def __init__(self, folder, role):
        self._folder = folder / f"traps-for-{role}"
        self._folder.mkdir(exist_ok=True)

    def catch(self, moment):
        """Gives the id of the stopped process's group, and what it has in hand."""
        caught = self._folder / "caught"
        with _one_at_a_time:
            (self._folder / moment).touch()
            unwritten = (FileNotFoundError, ValueError)
            group, in_hand = eventually(lambda: json.loads(caught.read_text()), 30, unwritten)
            caught.unlink()
        return group, in_hand

    def handed_in(self, group):
        """The `[delivery, attempt]` pairs that a caught process has since had recorded."""
        with suppress(FileNotFoundError):
            lines = (self._folder / str(group)).read_text().split("\n")[:-1]
            return [pair for line in lines for pair in json.loads(line)]
        return []

    def wire_into_the_engine(self):
        from reminders.engine import advancing, results, sender

        store, send = advancing.store, sender.Sender._send
        insert_rows, record = results.insert_rows, sender.record
        recording, was_caught = [], []

        def spring(moment, in_hand):
            trap = self._folder / moment
            with suppress(FileNotFoundError):
                if trap.exists() and len(held := list(in_hand)) >= LEAST_IN_HAND:
                    trap.unlink()  # Only one process succeeds in this.
                    was_caught.append(moment)
                    (self._folder / "caught").write_text(json.dumps([os.getpgrp(), held]))
                    # To this very thread, which could otherwise run on and commit.
                    signal.raise_signal(signal.SIGSTOP)

        def store_or_stop(steps, before):
            spring(FIRING, steps)
            store(steps, before)

        def send_or_stop(self, parcel, client):
            spring(SENDING, ([each.id, each.attempt] for each, _since in self._open.values()))
            return send(self, parcel, client)

        def insert_or_stop(model, rows):
            spring(RECORDING, recording)
            insert_rows(model, rows)

        def record_and_note(handed, now):
            recording[:] = [[each.parcel.id, each.parcel.attempt] for each in handed]
            record(handed, now)
            if was_caught:
                with (self._folder / str(os.getpgrp())).open("a") as notes:
                    print(json.dumps(recording), file=notes)

        advancing.store, sender.Sender._send = store_or_stop, send_or_stop
        results.insert_rows, sender.record = insert_or_stop, record_and_note

"""Kills or freezes a process with work in hand. Each raises if it cannot show that it did."""

import signal
import time

from tests.faults.traps import FIRING, RECORDING, Traps
from tests.support.servers import eventually

# For a stuck run. How soon reminders arrive is judged from the receiver's books.
PATIENCE_SECONDS = 30


def kill(role, moment):
    def cause(run):
        process, in_hand = _catch(run, role, moment)
        run.restart(process, role)
        if moment != FIRING:
            _taken_over(run, in_hand)

    return cause


def freeze_worker(moment):
    """It is thawed once others have done its work, and must then change nothing."""

    def cause(run):
        worker, in_hand = _catch(run, "worker", moment)
        if moment == FIRING:
            _wait(lambda: run.rows.have_fired(in_hand))
            worker.send(signal.SIGCONT)
            return
        settled = _taken_over(run, in_hand)
        worker.send(signal.SIGCONT)
        traps = Traps(run.installation.folder, "worker")
        _wait(lambda: all(pair in traps.handed_in(worker.popen.pid) for pair in in_hand))
        now = run.rows.deliveries(settled)
        run.unfenced += [str(each) for each in settled if now[each] != settled[each]]

    return cause


def _catch(run, role, moment):
    group, in_hand = Traps(run.installation.folder, role).catch(moment)
    [process] = [each for each in run.running[role] if each.popen.pid == group]
    process.send(signal.SIGSTOP)
    if moment == FIRING:
        assert run.rows.are_locked("reminder", in_hand), "it had claimed no reminder"
        return process, in_hand
    rows = run.rows.deliveries(dict(in_hand))
    leased = [each for each, attempt in in_hand if rows[each][:2] == (attempt, "pending")]
    assert leased, "it held no lease"
    assert moment != RECORDING or run.rows.are_locked("delivery", leased), "it wrote no result"
    return process, in_hand


def _taken_over(run, in_hand):
    """Gives the rows that a later attempt has delivered, once none is pending."""
    attempts = dict(in_hand)
    _wait(lambda: all(row.state != "pending" for row in run.rows.deliveries(attempts).values()))
    rows = run.rows.deliveries(attempts)
    again = {each: row for each, row in rows.items() if row.attempts > attempts[each]}
    assert any(row.state == "sent" for row in again.values()), "nobody sent what it had leased"
    return again


def _wait(check):
    eventually(lambda: time.sleep(0.2) or check(), PATIENCE_SECONDS)

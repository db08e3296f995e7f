"""How late things are is left to `make faults`, which has the machine to itself."""

import pytest

from tests.faults.mischief import FREEZE, KILL_WORKER, POSTGRESQL, RECEIVERS, REDIS
from tests.faults.run import Run
from tests.faults.traps import FIRING, SENDING

pytestmark = pytest.mark.standalone


def test_nothing_is_lost_or_doubled(cluster, postgres, redis):
    faults = [KILL_WORKER[FIRING], FREEZE[SENDING], REDIS, POSTGRESQL]
    run = Run(cluster, seed=1, postgres=postgres, redis=redis)
    wrongs = run.go(faults, reminders=500, persons=15, seconds_each=2)
    assert not any(wrongs.values()), wrongs
    assert run.edits > 0


def test_each_check_can_fail(alone):
    run = Run(alone, seed=1, broken=True)
    wrongs = run.go([RECEIVERS], reminders=300, persons=15, seconds_each=7, settling=1)
    # Fencing takes two senders; `make faults ARGS=--broken` shows that check failing.
    failed = [kind for kind, cases in wrongs.items() if cases]
    assert failed == ["lost", "under two ids", "fired after it was finished"]

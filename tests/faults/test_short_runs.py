"""How late things are is left to `make faults`, which has the machine to itself."""

import pytest

from tests.faults import mischief
from tests.faults.run import Run

pytestmark = pytest.mark.standalone


def test_nothing_is_lost_or_doubled(cluster, postgres, redis):
    faults = [mischief.KILL_WORKER, mischief.POSTGRESQL, mischief.REDIS]
    run = Run(cluster, seed=1, postgres=postgres, redis=redis)
    wrongs = run.go(faults, reminders=600, persons=15, seconds_each=4)
    assert not any(wrongs.values()), wrongs
    assert run.edits > 0


def test_each_check_can_fail(alone):
    run = Run(alone, seed=1, broken=True)
    wrongs = run.go([mischief.RECEIVERS], reminders=300, persons=15, seconds_each=7, settling=1)
    assert all(wrongs.values()), wrongs

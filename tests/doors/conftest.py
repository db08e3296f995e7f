"""This file may be read before Django is set up, so its fixtures import what they need."""

import time

import pytest


@pytest.fixture(autouse=True)
def fresh_counts(monkeypatch):
    """The rate limit starts afresh, and goes by the frozen clock."""
    from reminders.services import allowances

    monkeypatch.setattr(allowances, "monotonic", lambda: time.time() % 3600)
    allowances.forget()
    yield
    allowances.forget()


@pytest.fixture
def cast(db, clock, settings):
    from tests.doors.stage import Cast

    settings.MAIL_IS_SET_UP = True
    return Cast()


@pytest.fixture
def things(cast, clock, receiver):
    from tests.doors.stage import furnish

    return furnish(cast, clock, receiver)

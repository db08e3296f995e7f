"""This file may be read before Django is set up, so its fixtures import what they need."""

import time

import pytest


@pytest.fixture(autouse=True)
def rate_limit_on_the_frozen_clock(monkeypatch):
    from reminders.services import allowances

    monkeypatch.setattr(allowances, "monotonic", lambda: time.time() % 3600)


@pytest.fixture
def cast(db, clock, settings):
    from tests.doors.stage import Cast

    settings.MAIL_IS_SET_UP = True
    return Cast()


@pytest.fixture
def things(cast, clock, receiver):
    from tests.doors.stage import furnish

    return furnish(cast, clock, receiver)

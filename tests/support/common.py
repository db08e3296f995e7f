"""What tests share that needs no Django."""

import os
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from tests.support.servers import find_program

CHECKOUT = Path(__file__).parents[2]
SHANGHAI = ZoneInfo("Asia/Shanghai")
PASSWORD = "plum-window-42"
NEW_PASSWORD = "quince-ladder-77"


def need(program, name):
    """The program's path. Without it a test is left out, and in CI it fails."""
    if found := find_program(program):
        return found
    if os.environ.get("CI"):
        pytest.fail(f"{name} is not installed")
    pytest.skip(f"left out: {name} is not installed")

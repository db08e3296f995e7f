"""What tests share that needs no Django."""

import os
from zoneinfo import ZoneInfo

import pytest

from tests.support.servers import find_program

SHANGHAI = ZoneInfo("Asia/Shanghai")
PASSWORD = "plum-window-42"


def need(program, name):
    """The program's path. Without it a test is left out, and in CI it fails."""
    if found := find_program(program):
        return found
    if os.environ.get("CI"):
        pytest.fail(f"{name} is not installed")
    pytest.skip(f"left out: {name} is not installed")

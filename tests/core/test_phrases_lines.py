"""Whole lines, from the model-labelled tables in `phrases_lines/`.

A row is `text | title | due | repeat`. Text alone must be left as it is.
"""

import re
from datetime import datetime
from pathlib import Path

import pytest

from reminders.core.phrases import parse
from tests.support.common import CHECKOUT

NOW = datetime(2027, 1, 6, 10)  # a Wednesday
TABLES = sorted((Path(__file__).parent / "phrases_lines").glob("*.txt"))
GUIDE = CHECKOUT / "docs" / "quick-add.md"


def load(table):
    for row in table.read_text(encoding="utf-8").splitlines():
        if row and not row.startswith("# "):
            text, *expected = (cell.strip() for cell in row.split("|"))
            yield text, (*(expected or [text]), "", "")[:3]


def outcome(text):
    reading = parse(text, NOW)
    due = str(reading.due or "").removeprefix("2027-")
    if isinstance(reading.due, datetime):
        due = due.removesuffix(":00")
    return reading.title, due, (reading.repeat or "").replace("FREQ=", "")


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.stem)
def test_every_line_of_a_table_reads_as_labelled(table):
    expected = dict(load(table))
    assert expected
    assert {text: outcome(text) for text in expected} == expected


def test_the_examples_in_the_guide_are_right():
    rows = re.findall(
        r"^\| (`.*) \| 2027-(.*) \|$", GUIDE.read_text(encoding="utf-8"), re.MULTILINE
    )
    expected = {text: ("", due) for cell, due in rows for text in re.findall("`(.*?)`", cell)}
    assert len(expected) > 50
    assert {text: outcome(text)[:2] for text in expected} == expected

"""Keeps text from running as a formula when a spreadsheet opens a CSV, and takes that back."""

import re

SIGNS = tuple("=+-@＝＋－＠")
ANY_SIGN = re.compile("|".join(map(re.escape, SIGNS)))
# A spreadsheet that expects semicolons or tabs cuts inside our quotes too.
CUTS = re.compile(r"(?<=[;\t\r\n])")
ESCAPE = "'"
PASSED_OVER = "' \"\u00a0\u3000"


def defuse(cell: str) -> str:
    if not ANY_SIGN.search(cell):
        return cell
    first, *rest = CUTS.split(cell)
    pieces = [ESCAPE + piece if _could_run(piece) else piece for piece in rest]
    return "".join([ESCAPE + first if _has_sign(cell) else first, *pieces])


def as_typed(cell: str) -> str:
    """The inverse of `defuse`."""
    first, *rest = CUTS.split(cell)
    pieces = [piece.removeprefix(ESCAPE) if _could_run(piece) else piece for piece in rest]
    text = "".join([first, *pieces])
    return text.removeprefix(ESCAPE) if _has_sign(text) else text


def _has_sign(text: str) -> bool:
    return text.lstrip(PASSED_OVER + "\t\r\n").startswith(SIGNS)


def _could_run(piece: str) -> bool:
    """A Markdown bullet is left clean unless it could call a function or a program."""
    is_plain_bullet = piece.lstrip(PASSED_OVER).startswith("- ") and not set(piece) & set("(|!")
    return _has_sign(piece) and not is_plain_bullet

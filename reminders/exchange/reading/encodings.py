"""The encodings that a person can say a file is in: what Excel's plain CSV is, by region."""

from typing import Literal

Encoding = Literal[
    "utf-8",
    "gb18030",
    "big5",
    "shift_jis",
    "euc-kr",
    "windows-1252",
    "windows-1250",
    "windows-1251",
]

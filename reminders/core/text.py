"""Comparing what people type."""

import unicodedata


def fold(text: str) -> str:
    """Without regard to case or full-width forms, which the databases treat differently."""
    return unicodedata.normalize("NFKC", text).casefold()

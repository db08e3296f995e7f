"""Quick-add: one line of English or Chinese, read as a to-do.

tokens     the line as folded words, figures and signs, each with its place
chart      every phrase that the rules in `languages/` find among the tokens
selection  which of those phrases the line means
resolver   the chosen phrases as a due value and a rule
title      what is left
"""

from .parser import parse
from .reading import Reading, Span

__all__ = ["Reading", "Span", "parse"]

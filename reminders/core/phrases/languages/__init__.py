"""The languages. Every module here that has a `grammar` is applied to every line."""

import pkgutil
from collections.abc import Iterator
from importlib import import_module

from ..grammar import Grammar


def grammars() -> Iterator[Grammar]:
    for found in pkgutil.walk_packages(__path__, f"{__name__}."):
        if grammar := getattr(import_module(found.name), "grammar", None):
            yield grammar

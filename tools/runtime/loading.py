"""Imports the modules that declare tools and post-processors."""

import pkgutil
from importlib import import_module

from django.conf import settings

import tools.todos
from tools.errors import DeclarationError


def load_modules() -> None:
    import_module("tools.runtime.enhancing")
    for each in pkgutil.iter_modules(tools.todos.__path__, "tools.todos."):
        import_module(each.name)
    for name in settings.TOOL_MODULES:
        try:
            import_module(name)
        except Exception as error:
            raise DeclarationError(f"{name}: {error}") from error

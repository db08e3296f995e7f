from django.apps import AppConfig
from django.db.models.signals import post_migrate


class ToolsConfig(AppConfig):
    name = "tools"

    def ready(self) -> None:
        post_migrate.connect(register_tools, sender=self)


def register_tools(**_signal: object) -> None:
    from tools.runtime.catalogue import register_declared

    load_tools()
    register_declared()


def load_tools() -> None:
    """Not part of `ready`, since it takes a fifth of a second that many commands can spare."""
    from tools.runtime.loading import load_modules

    load_modules()

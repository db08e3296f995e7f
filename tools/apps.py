from django.apps import AppConfig
from django.db.models.signals import post_migrate


class ToolsConfig(AppConfig):
    name = "tools"

    def ready(self) -> None:
        from tools.runtime import catalogue, loading

        loading.load_modules()
        post_migrate.connect(catalogue.register_declared, sender=self)
